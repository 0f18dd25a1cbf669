// Package client joins a host, and turns its snapshots into something to draw.
//
// A player's own entities are predicted, and so drawn a little in the future; others are
// interpolated, a little in the past. A game's loop gives its input and asks for a frame:
//
//	c.Hold(keys)
//	if frame := c.Frame(); frame != nil {
//		for ship, at := range client.Figures(frame, ships) {
//			draw(ship, at.Pos, at.Angle)
//		}
//	}
//
// Rollback, smoothing and interpolation all happen in that call; the function frame, in
// match.go, is the whole story. Apart from the goroutines that stamp and queue what
// arrives, all work happens in the calls of the caller's own loop. None of them blocks.
package client

import (
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/predict"
)

// Client is one player's connection to a host, for a [sim.Game] of the same types. It is not safe for concurrent use.
type Client[S, H, O any] struct {
	connection
	game         *ruleset.Game[S, H, O]
	newPresenter func(*Match[S, H, O]) Presenter[S]

	tuning  Tuning
	held    []byte // as it is sent; nil before the first
	seats   []Seat
	pauses  [lobby.MaxPlayers + 1]int // that each player has left
	sync    Sync
	matches int
	replay  *Replay
	journal journal[H, O]
	// current is the match being drawn. next is one that has started, but whose
	// clock has yet to be measured.
	current, next *Match[S, H, O]
}

// Seat is who plays one side of a match.
type Seat struct {
	Name string // empty if the match has no such player, or nobody plays it
	Bot  bool   // no person is playing it now
	Ping time.Duration
	// Lagging says that its person's link is very slow or has gone quiet, and Away
	// that they have been cut off and the seat is being kept for them.
	Lagging, Away bool
}

// Frame does a frame's work and returns what to draw, or nil if the client is in
// no match. Call it in the lobby too. Give the frame's input first.
func (c *Client[S, H, O]) Frame() *Frame[S] {
	if c.reconnect(c.current == nil || c.current.conn == c.conn) {
		c.next = nil
	}
	c.follow()
	c.survey()
	c.lobby.frame(c.now(), &c.redial)
	m := c.current
	if m == nil {
		return nil
	}
	m.tuning = c.tuning
	m.catchUp(c.now())
	c.sendHeld()
	if m.frame(c.now(), func() { c.receive(m) }); !c.fleet.lasting {
		c.journal.settle(m.confirmed())
	}
	for _, v := range m.viewers {
		if v.frame.Redialling = c.lobby.Redialling; c.next == nil {
			v.frame.Seats, v.frame.Sync, v.frame.PausesLeft = c.seats, c.sync, c.pauses[ruleset.Owner(m.viewer)]
			v.frame.Sync.TickRate = int(m.rules.Rate)
		}
	}
	if c.next == nil {
		m.reportDrawn(c.now())
		m.send(c.now())
	}
	return &m.main.frame
}

// acting returns the match that the player can give input to, or nil.
func (c *Client[S, H, O]) acting() *Match[S, H, O] {
	if c.current == nil || c.current.viewer.Watching {
		return nil
	}
	c.current.tuning = c.tuning
	return c.current
}

// Hold sets the player's held input, which lasts until the next call, from one match to the
// next too. Call it before every frame: only a change is sent, and one in floats alone, such as an
// aim, once a tick. A step has one value, so a press that must not be missed is better an order.
// Hold fails only for a value that cannot be sent, such as a string that is too long or a float that is not finite.
func (c *Client[S, H, O]) Hold(held H) error {
	data, err := c.game.Held.Encode(&held)
	if sent := (wire.Order{Data: data}); err == nil && sent.MaxSize() > maxOrderBytes {
		err = ErrOrderTooLarge
	} else if err == nil {
		_, err = c.game.Held.Decode(data)
	}
	if err == nil {
		c.held = data
		c.sendHeld()
	}
	return err
}

func (c *Client[S, H, O]) sendHeld() {
	if m := c.acting(); m != nil {
		m.hold(c.held, c.now())
	}
}

// Order gives an order: it is kept, predicted and sent, all at once, and the host
// applies it exactly once. Outside a match, and for a spectator, it does nothing.
func (c *Client[S, H, O]) Order(order O) error {
	_, err := c.Give(order, OrderOptions{})
	return err
}

// Aim is Order for one that is aimed at what was last drawn, such as a shot. The
// host can then test it against that, with [sim.Step.Seen].
func (c *Client[S, H, O]) Aim(order O) error {
	_, err := c.Give(order, OrderOptions{Aim: ByFrames})
	return err
}

// Give is Order with every choice. It returns the number by which [Match.Answers] will speak of the order.
func (c *Client[S, H, O]) Give(order O, options OrderOptions) (predict.Seq, error) {
	if m := c.acting(); m != nil {
		return m.give(&order, options, c.now())
	}
	return 0, nil
}

// OrderTick returns the tick whose step an order given now is predicted in, or 0 if none can be given.
func (c *Client[S, H, O]) OrderTick() predict.Tick {
	if m := c.acting(); m != nil {
		return m.orderTick(c.now())
	}
	return 0
}

// Tuning returns the tuning that the next frame will have.
func (c *Client[S, H, O]) Tuning() Tuning { return c.tuning }

// SetTuning changes the tuning, from the next frame.
func (c *Client[S, H, O]) SetTuning(t Tuning) { c.tuning = t }

// Match returns the match that is being drawn, or nil.
func (c *Client[S, H, O]) Match() *Match[S, H, O] { return c.current }

// Presenter returns that match's presenter, or nil.
func (c *Client[S, H, O]) Presenter() Presenter[S] {
	if c.current == nil {
		return nil
	}
	return c.current.presenter
}

// Rematch asks for another match, if this one is over. It starts when every
// player has asked, and [Frame.Match] then changes.
func (c *Client[S, H, O]) Rematch() {
	if c.current != nil {
		c.journal.rematch = true
		c.lobby.ask(wire.Request{Action: wire.Rematch, Value: int64(c.current.id)})
	}
}

// Resign gives the match up, as [sim.Seat.Resigned] tells the game, and stays for the
// result. To leave it instead, see [Lobby.LeaveRoom].
func (c *Client[S, H, O]) Resign() {
	c.journal.resigned = true
	c.lobby.ask(wire.Request{Action: wire.Resign})
}
