package client

import (
	"cmp"
	"errors"
	"sync"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// connection is a client's link to its host, which it makes again when it is lost. It knows no game.
type connection struct {
	options    Options
	host       target // the present one
	fleet      fleet
	protocol   int64
	conn       *transport.Conn
	inbox      *inbox
	codec      wire.Codec
	background sync.WaitGroup // whatever would block a frame
	err        error
	redial     redial

	lobby    Lobby
	briefing wire.Briefing
	welcomed bool       // by any host, ever
	admitted bool       // the present connection has been given a lobby or a seat
	playing  bool       // a match is being drawn
	token    wire.Token // of the seat, if there is one
	term     wire.Term  // the latest in which it has had that
	ticket   wire.Token // see [wire.Hello]
}

// setToken remembers the seat's token, where a restarted client will find it.
func (c *connection) setToken(token wire.Token) {
	seatTokens(c.options.Tokens).Replace(c.fleet.home.filedAs(), string(c.token), string(token))
	if c.token != token {
		c.token, c.term = token, 0
	}
}

// Err returns why the connection has ended for good, or nil while it lasts or is
// being made again. After Close it is [ErrClosed], unless the connection had ended
// before. Frames go on showing the last that was known.
func (c *connection) Err() error {
	if c.err == nil || errors.Is(c.err, ErrClosed) {
		return c.err
	}
	if closed, ok := errors.AsType[*ClosedError](cause(c.err)); ok && (closed.Reason.Code == lobby.Removed || closed.Reason.Code == lobby.InviteOver) {
		return closed // nothing was lost
	}
	return fault.Errorf("client.lost_host", "lost the host at %s: %w", c.host.address, cause(c.err))
}

// Briefing returns what the host handed over as the client joined, if [Options.Briefing] asked for that.
// It is as the host sent it, and needs checking. With only, there is no lobby or match to come, so close the client.
func (c *connection) Briefing() (data []byte, only bool) { return c.briefing.Data, c.briefing.Only }

// Close gives up the client's seat and tells the host.
func (c *connection) Close() {
	if c.err == nil && !c.redial.active {
		c.setToken("")
	}
	c.err = cmp.Or(c.err, ErrClosed)
	if c.redial.end(); c.fleet.cancel != nil {
		c.fleet.cancel()
	}
	c.conn.CloseWith(transport.Farewell, "the player left")
	c.inbox.readers.Wait()
	c.background.Wait()
}

// fail ends the connection for good, unless err is nil or it has ended already.
func (c *connection) fail(err error) {
	if c.err == nil && err != nil {
		c.err = err
		c.redial.end()
		c.hangUp("the client gave up: " + err.Error())
	}
}

// hangUp closes the present connection, without waiting.
func (c *connection) hangUp(reason string) {
	conn, inbox := c.conn, c.inbox
	c.background.Go(func() {
		conn.Close(reason)
		inbox.readers.Wait()
	})
}

func (c *connection) now() time.Duration { return c.options.Clock() }
