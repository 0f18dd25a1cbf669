package client

import (
	"fmt"

	"example.com/headstart/net/internal/wire"
)

// maxReplayBytes is more than a host holds of one.
const maxReplayBytes = 64 << 20

// Replay is the record of a match that is over, as the host sends it; see [Options.Replays].
type Replay struct {
	// Match is as in [Frame.Match], or 0 if the client has not drawn that one.
	Match int
	// Data is a file for package record, as far as it has arrived. It is only ever added to.
	Data []byte
	// Whole says that all of it has.
	Whole bool
}

// Replay returns the one that the host began to send last, or nil. It grows with each [Client.Frame].
func (c *Client[S, H, O]) Replay() *Replay { return c.replay }

func (c *Client[S, H, O]) receiveReplay(part *wire.Replay) {
	if part.First {
		if c.replay = new(Replay); c.current != nil && c.current.id == part.Match {
			c.replay.Match = c.current.number
		} else if c.next != nil && c.next.id == part.Match {
			c.replay.Match = c.matches + 1
		}
	}
	if c.replay == nil || len(c.replay.Data)+len(part.Data) > maxReplayBytes {
		c.fail(fmt.Errorf("it sent a replay without its start, or of over %d bytes", maxReplayBytes))
		return
	}
	c.replay.Data, c.replay.Whole = append(c.replay.Data, part.Data...), part.Last
}
