package wire

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"example.com/headstart/net/lobby"
)

// Reason is a [lobby.Reason].
type Reason struct {
	Code    int64    `msgpack:"code"`
	Name    string   `msgpack:"name,omitempty"`
	Bot     int64    `msgpack:"bot,omitempty"`
	Numbers [3]int64 `msgpack:"numbers"`
}

// NewReason returns r as it is sent, which is nil if it says nothing.
func NewReason(r lobby.Reason) *Reason {
	if r.Code == 0 {
		return nil
	}
	return &Reason{int64(r.Code), lobby.CleanText(r.Name, lobby.MaxChat), int64(r.Bot), r.Numbers}
}

// Value is the opposite of [NewReason].
func (r *Reason) Value() lobby.Reason {
	if r == nil {
		return lobby.Reason{}
	}
	return lobby.Reason{Code: lobby.Code(r.Code), Name: r.Name, Bot: lobby.Bot(r.Bot), Numbers: r.Numbers}
}

func (r *Reason) check() error {
	if r == nil {
		return nil
	}
	return cmp.Or(
		within("reason's code", r.Code, 1, math.MaxUint16), within("reason's bot", r.Bot, 0, math.MaxUint8),
		clean("a reason's name", r.Name, lobby.MaxChat),
	)
}

// firstCloseCode is above the close codes of the transport and of HTTP/3.
const firstCloseCode = 1 << 16

// Closing returns a reason as the close of a connection carries it: an error code,
// and a phrase that holds its three numbers and then its name.
func Closing(r lobby.Reason) (code uint32, phrase string) {
	return firstCloseCode + uint32(r.Code), fmt.Sprintf("%d %d %d %s", r.Numbers[0], r.Numbers[1], r.Numbers[2], r.Name)
}

// ParseClosing is the opposite of [Closing]. It reports whether the close held a reason.
func ParseClosing(code uint32, phrase string) (r lobby.Reason, ok bool) {
	if code <= firstCloseCode || code > firstCloseCode+math.MaxUint16 {
		return lobby.Reason{}, false
	}
	for i := range r.Numbers {
		var word string
		var err error
		word, phrase, _ = strings.Cut(phrase, " ")
		if r.Numbers[i], err = strconv.ParseInt(word, 10, 64); err != nil {
			return lobby.Reason{}, false
		}
	}
	r.Code, r.Name = lobby.Code(code-firstCloseCode), phrase
	return r, true
}
