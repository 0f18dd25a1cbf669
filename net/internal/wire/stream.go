package wire

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/headstart/game"
)

// Messages on the reliable stream are maps with named fields, so that a build of
// any age can read a Hello far enough to say that the protocols differ.
//
// Numbers in all messages are 64 bits wide and are narrowed only after their
// range is checked, because msgpack would cut them down silently.

// MatchID tells one match on a connection from the next, whose datagrams may cross.
type MatchID int64

// Hello is a client's first message.
type Hello struct {
	Protocol int64 `msgpack:"protocol"`
}

func (h *Hello) reset()       { *h = Hello{} }
func (h *Hello) check() error { return nil }

// Request is any later message from a client.
type Request struct {
	// Rematch asks for another match after the one that it names.
	Rematch MatchID `msgpack:"rematch,omitempty"`
}

func (r *Request) reset()       { *r = Request{} }
func (r *Request) check() error { return nil }

// Notice is any message from a host. Each field that is set is a piece of news.
type Notice struct {
	Start *Start `msgpack:"start,omitempty"`
	// Sync comes with every Start, and whenever it changes.
	Sync *Sync `msgpack:"sync,omitempty"`
	// Seats says who plays each side, from player 1 on.
	Seats []Seat `msgpack:"seats,omitempty"`
}

// Sync is how the host keeps its clients in step.
type Sync struct {
	SnapshotRate int64 `msgpack:"snapshot_rate"` // a second
	Threshold    int64 `msgpack:"threshold"`     // a game.Fixed
	KeyPoints    bool  `msgpack:"key_points"`
	LagComp      bool  `msgpack:"lag_comp"`
	Trust        bool  `msgpack:"trust"`
}

// Seat is who plays one side of a match.
type Seat struct {
	Name string `msgpack:"name"`
	Bot  bool   `msgpack:"bot"`
}

// maxNameBytes bounds a seat's name.
const maxNameBytes = 96

func (n *Notice) reset() { *n = Notice{} }

func (n *Notice) check() error {
	err := within("number of seats", int64(len(n.Seats)), 0, int64(game.MaxPlayers))
	for _, seat := range n.Seats {
		if len(seat.Name) > maxNameBytes || !utf8.ValidString(seat.Name) || strings.ContainsFunc(seat.Name, unicode.IsControl) {
			return errors.New("a seat's name is not one short line of text")
		}
	}
	if n.Sync != nil {
		err = errors.Join(err, within("snapshot rate", n.Sync.SnapshotRate, 1, 60), within("threshold", n.Sync.Threshold, 1, math.MaxInt32))
	}
	if n.Start != nil {
		err = errors.Join(err, n.Start.check())
	}
	return err
}

// maxTick is four years at 60 ticks a second. It keeps all arithmetic on ticks,
// durations included, clear of overflow.
const maxTick game.Tick = 1 << 33

func within[N ~int64](name string, n, least, most N) error {
	if n < least || n > most {
		return fmt.Errorf("%s is %d, outside %d to %d", name, n, least, most)
	}
	return nil
}
