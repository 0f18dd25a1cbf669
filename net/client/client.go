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
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// Client is one player's connection to a host. It is not safe for concurrent use.
type Client struct {
	options Options
	host    target
	conn    *transport.Conn
	inbox   *inbox
	codec   wire.Codec
	chores  sync.WaitGroup // whatever would block a frame
	err     error
	redial  redial

	choices choices
	lobby   Lobby
	seats   [game.MaxPlayers + 1]Seat
	sync    Sync
	token   wire.Token // of the seat, if there is one
	tokens  seatTokens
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

// Frame does a frame's work and returns what to draw, or nil if the client is in
// no match. Call it in the lobby too. Give the frame's orders first.
func (c *Client) Frame() *View {
	c.reconnect()
	c.follow()
	c.lobby.frame(c.now(), &c.redial)
	p := c.current
	if p == nil {
		return nil
	}
	p.want = c.choices
	p.frame(c.now(), func() { c.receive(p) })
	for _, v := range p.viewers {
		v.view.Redialling = c.redial.active
		if c.next == nil {
			v.view.Seats, v.view.Sync = c.seats, c.sync
		}
	}
	if c.next == nil {
		p.send(c.now())
	}
	return &p.main.view
}

// Order gives an order: it is kept, predicted and sent, all at once. The client
// fills in the player, and keeps no reference to o.Units. Of several units
// told to cast, the nearest that is ready does so. A spectator's orders do nothing.
func (c *Client) Order(o game.Order) error {
	if c.current == nil || c.current.main.view.Watching {
		return nil
	}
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
	if c.current != nil && c.current.main.view.Status.Result.Over() {
		c.tell(&wire.Request{Action: wire.Rematch, Value: int64(c.current.match)})
	}
}

// Resign gives the match up. It is lost once every person on the team has asked,
// and the client stays for the result. To leave it to a bot instead, see [Lobby.LeaveRoom].
func (c *Client) Resign() { c.tell(&wire.Request{Action: wire.Resign}) }

// Err returns why the connection has ended for good, or nil while it lasts or is
// being made again. Frames go on showing the last that was known.
func (c *Client) Err() error {
	if c.err == nil {
		return nil
	}
	return fmt.Errorf("lost the host at %s: %w", c.host.address, cause(c.err))
}

// Close gives up the client's seat and tells the host.
func (c *Client) Close() {
	if c.err == nil && !c.redial.active {
		c.setToken("")
	}
	c.redial.end()
	c.conn.CloseWith(transport.Farewell, "the player left")
	c.inbox.readers.Wait()
	c.chores.Wait()
}

// tell sends a message on the reliable stream.
func (c *Client) tell(m wire.Message) {
	// If this fails the connection has ended, and the inbox will say why.
	_ = c.conn.Send(c.codec.Encode(m))
}

// fail ends the connection for good, unless err is nil or it has ended already.
func (c *Client) fail(err error) {
	if c.err == nil && err != nil {
		c.err = err
		c.redial.end()
		c.hangUp("the client gave up: " + err.Error())
	}
}

// hangUp closes the present connection, without waiting.
func (c *Client) hangUp(reason string) {
	conn, inbox := c.conn, c.inbox
	c.chores.Go(func() {
		conn.Close(reason)
		inbox.readers.Wait()
	})
}

func (c *Client) now() time.Duration { return c.options.Clock() }
