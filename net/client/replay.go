package client

import (
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/wire"
)

// Replay is the record of a match, as the host sends it: once the match is over, to a client that
// has set [Options.Replays], and as it goes on, to a spectator that the host keeps behind.
type Replay struct {
	// Match is as in [Frame.Match], or 0 if the client has not drawn that one.
	Match int
	// Data is a file for package record, as far as it has arrived. It is only ever added to.
	Data []byte
	// Whole says that all of it has.
	Whole bool
	// Watching says that the client is such a spectator, and so has this in place of frames. Until
	// the match is older than Delay, Data has only a header. It is cleared when the client leaves the match.
	Watching bool
	Delay    time.Duration
	// Age is how long the match had gone on when the host began to send this.
	Age time.Duration
}

// Replay returns the one that the host began to send last, or nil. It grows with each [Client.Frame].
func (c *Client[S, H, O]) Replay() *Replay { return c.replay }

func (c *Client[S, H, O]) receiveReplay(part *wire.Replay) {
	if part.First {
		c.replay = &Replay{Match: c.numberOf(part.Match), Watching: part.Delay > 0, Delay: part.Delay, Age: part.Age}
	}
	if c.replay == nil || len(c.replay.Data)+len(part.Data) > wire.MaxReplayBytes {
		c.fail(fault.Errorf("client.bad_replay", "it sent a replay without its start, or of over %d bytes", wire.MaxReplayBytes))
		return
	}
	c.replay.Data, c.replay.Whole = append(c.replay.Data, part.Data...), part.Last
}

// numberOf returns the [Frame.Match] of a match of the present host, or 0 if the client does not draw it.
func (c *Client[S, H, O]) numberOf(id wire.MatchID) int {
	switch now, next := c.current, c.next; {
	case now != nil && now.conn == c.conn && now.id == id:
		return now.number
	case next == nil || next.id != id:
		return 0
	case now != nil && now.viewer == next.viewer && now.start.UID == next.start.UID: // it has moved
		return now.number
	default:
		return c.matches + 1
	}
}
