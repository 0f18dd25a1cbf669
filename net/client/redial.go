package client

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

const (
	// redialAfter is the silence after which a new connection is tried. QUIC backs
	// off in an outage, so that is soon quicker than waiting for the old one. It is
	// longer than the gaps of a bad mobile link.
	redialAfter = 6 * time.Second
	// searchAfter takes its place if the host stores its rooms, since the silence may then be a death that another host can mend.
	searchAfter = 4 * wire.HeartbeatInterval
	// giveUpAfter is the silence after which the host is taken to be gone. By then
	// it has noticed the silence too, and kept the seat for as long as it promises to.
	giveUpAfter = transport.IdleTimeout + wire.KeepTime
	// redialPause is the least time between two tries, once freeHops have failed to get the client in.
	redialPause = 500 * time.Millisecond
	freeHops    = 3

	// A try dials up to maxDialled hosts, each a stagger after the last, and keeps
	// the first to answer. One that the client has been sent to has a longer start.
	maxDialled    = 4
	stagger       = 300 * time.Millisecond
	referredStart = 1500 * time.Millisecond
	// dialLimit bounds each of those dials, since a host may die in the middle of one, and QUIC would wait long for it.
	dialLimit = 3 * time.Second
	// quietMove is for how long a move that a host has asked for is not shown as a lost connection.
	quietMove = 1500 * time.Millisecond
)

// redial is a client's attempt to get back to its seat, or else to the lobby, from when it is
// cut off or sent on until a host has put it in one or the other. In a fleet that may take several hops.
type redial struct {
	active bool
	broken bool          // the present connection has ended, and is not just silent
	since  time.Duration // when the silence began
	asked  bool          // it began with a host's sending the client on

	restarting bool // the host said that it was stopping

	to      *peer         // where it has been sent, until that has been tried
	then    *wire.Request // what it is going for
	hops    int64         // connections that it has made
	failed  bool          // a try has made none
	passed  []string      // hosts that have been tried in vain, the last one last
	refused []string      // those of them that will not change their minds
	refusal error         // the last that one gave

	dialled chan dialled // non-nil while a try is under way
	cancel  context.CancelFunc
	tried   time.Duration // when the last try ended
}

type dialled struct {
	host target
	conn *transport.Conn
	err  error
}

func (r *redial) end() {
	if r.cancel != nil {
		r.cancel()
	}
	*r = redial{}
}

// shown reports whether the player is to be told that the connection is lost.
func (r *redial) shown(now time.Duration) bool {
	return r.active && (!r.asked || now-r.since > quietMove)
}

// left returns for how much longer it will be tried.
func (r *redial) left(now time.Duration) time.Duration {
	if !r.active {
		return 0
	}
	return max(r.since+giveUpAfter-now, 0)
}

// pass puts a host at the back of those to try.
func (r *redial) pass(address string) {
	r.passed = append(slices.DeleteFunc(r.passed, func(other string) bool { return other == address }), address)
}

// dropped reports whether a connection that has ended with err is worth making again.
func (c *connection) dropped(err error) bool {
	r := &c.redial
	if r.broken {
		return true
	}
	var code lobby.Code
	if closed, ok := errors.AsType[*ClosedError](cause(err)); ok {
		code = closed.Reason.Code
	} else if transport.ClosedWith(err, transport.Incompatible) {
		code = lobby.OtherProtocol
	}
	hopping := r.active && !c.admitted && c.fleet.lasting
	switch {
	case errors.Is(err, transport.ErrSilent), errors.Is(err, transport.ErrRestarted):
		r.broken = c.seated() || c.lobby.Name != "" || hopping
		return r.broken
	case code == lobby.Restarting:
		c.lobby.note(code.With())
		r.restarting = true
	case turnedAway(code):
		return false
	case code == lobby.TryElsewhere && c.fleet.lasting:
	case hopping && (code == 0 || code == lobby.HostFull || code == lobby.AddressFull || code == lobby.Draining || code == lobby.ShuttingDown):
	case hopping: // another may be of the right version, say
		if r.refused, r.refusal = append(r.refused, cmp.Or(c.host.alias, c.host.address)), err; len(c.candidates()) == 0 {
			return false
		}
	default:
		return false
	}
	r.pass(c.host.address)
	r.broken = true
	return true
}

func (c *connection) seated() bool { return c.token != "" && c.playing }

// move does as a host asks, and goes to another.
func (c *connection) move(move *wire.Move) {
	r := &c.redial
	if !r.active {
		r.active, r.asked, r.since = true, true, c.now()
	} else if r.cancel != nil {
		r.cancel()
	}
	r.broken, r.dialled, r.to, r.then = true, nil, c.fleet.meet(move.To), move.Then
	c.fleet.lasting = true
	c.setToken(move.Token)
	c.hangUp("the client has moved to another host")
}

// silence returns for how long the host has not been heard from, if that is long enough to dial again. Only a place in a room is worth hurrying
// for; elsewhere it is left to QUIC to give up. The inbox's time is used, not the last frame's: a client that has stalled has not been cut off.
func (c *connection) silence() time.Duration {
	limit := redialAfter
	switch hopping := c.redial.active && !c.admitted; {
	case c.fleet.lasting && !hopping && (c.token != "" || c.lobby.Room != nil):
		limit = searchAfter
	case !c.seated() && !hopping:
		return 0
	}
	if c.now()-c.inbox.lastHeard() < limit {
		return 0
	}
	return limit
}

// reconnect gets back to the host, or to another of its fleet. The old connection is kept until a new one has
// answered, in case it comes back first. settled says that no match is waiting to move to the present one.
func (c *connection) reconnect(settled bool) (renewed bool) {
	r := &c.redial
	if c.err != nil {
		return false
	}
	silence := c.silence()
	if !r.broken && silence == 0 {
		if settled && c.admitted {
			r.end()
		}
		return false
	}
	if !r.active {
		r.active, r.since = true, c.now()-silence
		if room := c.lobby.Room; room != nil && c.token == "" && (c.fleet.lasting || c.options.Invite != "") {
			r.then = &wire.Request{Action: wire.Watch, Room: room.ID, Invite: room.Invite}
		}
	}

	select {
	case d := <-r.dialled:
		r.cancel()
		r.dialled, r.tried = nil, c.now()
		return c.arrive(d)
	default:
		if r.left(c.now()) == 0 {
			c.fail(cmp.Or(r.refusal, fault.Errorf("transport.silent_for", "%w for %v", transport.ErrSilent, giveUpAfter)))
		} else if r.dialled == nil && (r.hops < freeHops && !r.failed || c.now()-r.tried >= redialPause) {
			c.try()
		}
		return false
	}
}

// arrive takes up the connection that a try has made, and reports whether it made one.
func (c *connection) arrive(d dialled) bool {
	r := &c.redial
	if r.to != nil && (d.err != nil || d.host.alias != r.to.name) {
		c.fleet.note(r.to.name, 0, c.now())
	}
	if r.to = nil; d.err != nil {
		r.failed = true
		if _, distrusted := errors.AsType[*untrustedKeyError](d.err); distrusted && len(c.fleet.peers) < 2 {
			c.fail(d.err)
		}
		return false
	}
	c.hangUp("the client has dialled again")
	if c.token == "" && !r.asked && c.admitted {
		c.lobby.note(lobby.Reconnected.With())
	}
	c.host, r.broken, r.hops = d.host, false, r.hops+1
	c.greet(d.conn)
	return true
}

// candidates returns the hosts to try, the likeliest first.
func (c *connection) candidates() []target {
	r := &c.redial
	var room lobby.RoomID
	if c.lobby.Room != nil {
		room = c.lobby.Room.ID
	}
	hosts := []target{c.host}
	if p := c.fleet.peer(c.host.alias); p != nil {
		hosts = c.fleet.ways(p) // which have its latest key
	}
	for _, p := range c.fleet.nearest(uint64(room)) {
		if p.name != c.host.alias {
			hosts = append(hosts, c.fleet.ways(p)...)
		}
	}
	rank := func(t target) int {
		if r.to != nil && t.alias == r.to.name {
			return -2
		}
		return slices.Index(r.passed, t.address)
	}
	slices.SortStableFunc(hosts, func(a, b target) int { return cmp.Compare(rank(a), rank(b)) })
	return slices.DeleteFunc(hosts, func(t target) bool { return slices.Contains(r.refused, cmp.Or(t.alias, t.address)) })
}

// try dials in the background.
func (c *connection) try() {
	r := &c.redial
	hosts := c.candidates()
	hosts = hosts[:min(len(hosts), maxDialled)]
	for i := range hosts {
		hosts[i] = c.ready(hosts[i])
	}
	lead, limit := stagger, joinTimeout
	if c.fleet.lasting {
		limit = dialLimit
	}
	if r.to != nil {
		lead = referredStart
	}
	if len(hosts) == maxDialled {
		for _, host := range hosts { // so that the next try has others
			r.pass(host.address)
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan dialled)
	r.dialled, r.cancel = result, cancel
	c.background.Go(func() {
		d := c.options.race(ctx, hosts, lead, limit)
		select {
		case result <- d:
		case <-ctx.Done():
			d.close()
		}
	})
}

func (d dialled) close() {
	if d.conn != nil {
		d.conn.Close("the client no longer needs this connection")
	}
}

// race returns a connection to whichever host answers first, or else the error of the first host, which has a start on the rest.
func (o *Options) race(ctx context.Context, hosts []target, lead, limit time.Duration) dialled {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := make([]dialled, len(hosts))
	var dials sync.WaitGroup
	for i, host := range hosts {
		var wait time.Duration
		if i > 0 {
			wait = lead + time.Duration(i-1)*stagger
		}
		dials.Go(func() {
			select {
			case <-time.After(wait):
			case <-ctx.Done():
				results[i].err = ctx.Err()
				return
			}
			bounded, stop := context.WithTimeout(ctx, limit)
			defer stop()
			conn, err := o.dial(bounded, &host)
			if results[i] = (dialled{host, conn, err}); err == nil {
				cancel()
			}
		})
	}
	dials.Wait()
	best := dialled{err: transport.ErrSilent}
	for _, d := range slices.Backward(results) {
		if d.err == nil || best.err != nil {
			best.close()
			best = d
		}
	}
	return best
}
