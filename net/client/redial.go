package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

const (
	// redialAfter is the silence after which a new connection is tried. QUIC backs
	// off in an outage, so that is soon quicker than waiting for the old one. It is
	// longer than the gaps of a bad mobile link.
	redialAfter = 6 * time.Second
	// giveUpAfter is the silence after which the host is taken to be gone. By then
	// it has noticed the silence too, and kept the seat for as long as it promises to.
	giveUpAfter = transport.IdleTimeout + wire.KeepTime
	// redialPause is the least time between two tries.
	redialPause = 500 * time.Millisecond
)

// redial is a client's attempt to get back to its seat, or else to the lobby, from
// when it is cut off until the host has put it in one or the other.
type redial struct {
	active bool
	broken bool          // the present connection has ended, and is not just silent
	since  time.Duration // when the silence began

	dialled chan dialled // non-nil while a try is under way
	cancel  context.CancelFunc
	tried   time.Duration // when the last try ended
}

type dialled struct {
	conn *transport.Conn
	err  error
}

func (r *redial) end() {
	if r.cancel != nil {
		r.cancel()
	}
	*r = redial{}
}

// left returns for how much longer it will be tried.
func (r *redial) left(now time.Duration) time.Duration {
	if !r.active {
		return 0
	}
	return max(r.since+giveUpAfter-now, 0)
}

// dropped reports whether a connection that has ended with err is worth making again.
func (c *connection) dropped(err error) bool {
	accident := errors.Is(err, transport.ErrSilent) || errors.Is(err, transport.ErrRestarted)
	c.redial.broken = accident && (c.seated() || c.lobby.Name != "")
	return c.redial.broken
}

func (c *connection) seated() bool { return c.token != "" && c.playing }

// reconnect gets back to the host. The old connection is kept until a new one has
// answered, in case it comes back first. settled says that no match is waiting to move to the present one.
func (c *connection) reconnect(settled bool) (renewed bool) {
	r := &c.redial
	if c.err != nil {
		return false
	}
	// Only a seat is worth hurrying for; elsewhere it is left to QUIC to give up. The
	// inbox's time is used, not the last frame's: a client that has stalled has not been cut off.
	var silence time.Duration
	if c.seated() {
		silence = c.now() - c.inbox.lastHeard()
	}
	if !r.broken && silence < redialAfter {
		if settled {
			r.end()
		}
		return false
	}
	if !r.active {
		r.active, r.since = true, c.now()-min(silence, redialAfter)
	}

	select {
	case d := <-r.dialled:
		r.cancel()
		r.dialled, r.tried = nil, c.now()
		if d.err == nil {
			c.hangUp("the client has dialled again")
			if c.token == "" {
				c.lobby.note(lobby.Reconnected.With())
			}
			c.greet(d.conn)
			r.broken, renewed = false, true
		} else if _, distrusted := errors.AsType[*untrustedKeyError](d.err); distrusted {
			c.fail(d.err)
		}
	default:
		if r.left(c.now()) == 0 {
			c.fail(fmt.Errorf("%w for %v", transport.ErrSilent, giveUpAfter))
		} else if r.dialled == nil && c.now()-r.tried >= redialPause {
			c.try()
		}
	}
	return renewed
}

// try dials in the background.
func (c *connection) try() {
	ctx, cancel := context.WithCancel(context.Background())
	result, host := make(chan dialled), c.host
	c.redial.dialled, c.redial.cancel = result, cancel
	c.background.Go(func() {
		conn, err := c.options.dial(ctx, &host)
		select {
		case result <- dialled{conn, err}:
		case <-ctx.Done():
			if err == nil {
				conn.Close("the client no longer needs this connection")
			}
		}
	})
}
