package wire

import (
	"fmt"
	"math"
	"strings"

	"example.com/headstart/net/lobby"
)

func checkReason(r lobby.Reason) error { return clean("a reason's name", r.Name, lobby.MaxChat) }

// firstCloseCode is above the close codes of the transport and of HTTP/3.
const firstCloseCode = 1 << 16

// Closing returns a reason as the close of a connection carries it: an error code,
// and a phrase that holds its three numbers and then its name.
func Closing(r lobby.Reason) (code uint32, phrase string) {
	return firstCloseCode + uint32(r.Code), fmt.Sprintf("%d %d %d %s", r.Numbers[0], r.Numbers[1], r.Numbers[2], r.Name)
}

// ParseClosing is the opposite of [Closing]. It reports whether the close held a reason.
func ParseClosing(code uint32, phrase string) (r lobby.Reason, ok bool) {
	fields := strings.SplitN(phrase, " ", len(r.Numbers)+1)
	_, err := fmt.Sscanf(phrase, "%d %d %d", &r.Numbers[0], &r.Numbers[1], &r.Numbers[2])
	if err != nil || len(fields) <= len(r.Numbers) || code <= firstCloseCode || code > firstCloseCode+math.MaxUint16 {
		return lobby.Reason{}, false
	}
	r.Code, r.Name = lobby.Code(code-firstCloseCode), fields[len(r.Numbers)]
	return r, true
}
