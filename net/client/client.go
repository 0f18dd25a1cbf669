// Package client joins a host and turns its snapshots into something to draw.
//
// It ties the rules in [game] to the techniques in [predict]. Own units are
// predicted, and so drawn a little in the future; other units are interpolated,
// a little in the past. The function frame, in play.go, is the whole story.
//
// Apart from the goroutines that stamp and queue what arrives, all work happens
// in the calls of the caller's own loop. None of them blocks.
package client

import (
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// Client is one player's connection to a host. It is not safe for concurrent use.
type Client struct {
	conn    *transport.Conn
	address string
	now     func() time.Duration
	inbox   *inbox
	codec   wire.Codec
	err     error

	choices choices
	seats   [game.MaxPlayers + 1]Seat
	sync    Sync
	matches int
	// current is the match being drawn. next is one that has started, but whose
	// clock has yet to be measured.
	current, next *play
}

// choices are the techniques that the user has switched on.
type choices struct {
	predicting bool
	following  Following
	mending    predict.Mending
	tuning     Tuning
}

// Frame does a frame's work and returns what to draw. Give the frame's orders first.
func (c *Client) Frame() *View {
	c.follow()
	p := c.current
	p.want = c.choices
	p.frame(c.now(), func() { c.receive(p) })
	if c.next == nil {
		p.send(c.now())
		for _, v := range p.viewers {
			v.view.Seats, v.view.Sync = c.seats, c.sync
		}
	}
	return &p.main.view
}

// Order gives an order: it is kept, predicted and sent, all at once. The client
// fills in the player, and keeps no reference to o.Units. Of several units
// told to cast, the nearest that is ready does so.
func (c *Client) Order(o game.Order) error {
	c.current.want = c.choices
	return c.current.order(o, c.now())
}

// SetPrediction turns prediction on or off, from the next frame. With it off,
// own units are drawn like anyone else's, and orders apply as soon as they arrive.
func (c *Client) SetPrediction(on bool) { c.choices.predicting = on }

// SetFollowing chooses how other players' units are drawn, from the next frame.
func (c *Client) SetFollowing(f Following) { c.choices.following = f }

// SetMending chooses how dead reckoning puts a wrong guess right.
func (c *Client) SetMending(m predict.Mending) { c.choices.mending = m }

// Rematch asks for another match, if this one is over. It starts when every
// player has asked, and [View.Match] then changes.
func (c *Client) Rematch() {
	if c.current.main.view.Status.Result.Over() {
		c.tell(&wire.Request{Rematch: c.current.match})
	}
}

// Err returns why the connection has ended, or nil while it lasts. Frames go on
// showing the last that was known.
func (c *Client) Err() error {
	if c.err == nil {
		return nil
	}
	return fmt.Errorf("lost the host at %s: %w", c.address, cause(c.err))
}

// Close leaves the match and tells the host.
func (c *Client) Close() {
	c.conn.Close("the player left")
	c.inbox.readers.Wait()
}

// tell sends a message on the reliable stream.
func (c *Client) tell(m wire.Message) {
	// If this fails the connection has ended, and the inbox will say why.
	_ = c.conn.Send(c.codec.Encode(m))
}

// fail ends the connection, unless err is nil or it has ended already.
func (c *Client) fail(err error) {
	if c.err == nil && err != nil {
		c.err = err
		// The host would otherwise keep the seat for a client that can no longer play.
		c.inbox.readers.Go(func() { c.conn.Close("the client gave up: " + err.Error()) })
	}
}

// follow acts on the host's notices, and moves on to a new match once it can be drawn.
func (c *Client) follow() {
	for range len(c.inbox.notices) {
		notice := <-c.inbox.notices
		for i, seat := range notice.Seats {
			c.seats[i+1] = Seat(seat)
		}
		if s := notice.Sync; s != nil {
			c.sync = Sync{SnapshotRate: int(s.SnapshotRate), Threshold: game.Fixed(s.Threshold), KeyPoints: s.KeyPoints, LagComp: s.LagComp, Trust: s.Trust}
		}
		if notice.Start != nil {
			var err error
			c.next, err = newPlay(c.conn, notice.Start, c.now())
			c.fail(err)
		}
	}
	if c.next == nil && c.current != nil {
		return // the frame will take in the datagrams
	}
	if c.receive(c.next); c.next == nil {
		return
	}
	if !c.next.times.measured {
		c.next.send(c.now())
		return
	}
	c.current, c.next = c.next, nil
	c.matches++
	c.current.begin(c.now(), c.matches, c.choices)
}

// receive gives p every snapshot that has arrived for its match. Once the next
// match has started, only that one is listened to.
func (c *Client) receive(p *play) {
	if c.err != nil || p != c.next && c.next != nil {
		return
	}
	arrivals, err := c.inbox.take()
	for _, a := range arrivals {
		s := &c.inbox.snapshot
		bad := c.codec.Decode(a.datagram, s)
		if bad == nil && p != nil && s.Match == p.match {
			p.times.interval = time.Second / time.Duration(max(c.sync.SnapshotRate, 1))
			bad = p.accept(s, a.at)
		}
		if bad != nil {
			c.fail(fmt.Errorf("it sent a bad snapshot: %w", bad))
			return
		}
	}
	c.fail(err)
}
