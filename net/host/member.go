package host

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// rateWarningInterval is how often a client is told that it is giving orders too fast.
const rateWarningInterval = 5 * time.Second

// member is a client that has been let in.
type member struct {
	conn  *transport.Conn
	from  netip.Prefix
	since time.Time
	stale transport.Signal // its lobby has changed, and is to be sent again soon

	gone   chan struct{} // is closed when its connection has ended
	posted atomic.Bool   // it has been sent a datagram since the last heartbeat was due

	ticket wire.Token // see [wire.Hello]

	invited    bool // it came by an invite
	guest      bool // and without the host's password
	ownsTokens bool // see [wire.Hello]

	replays  bool         // it has asked for them
	handouts chan handout // the next to send it

	seatMu   sync.Mutex // also keeps the loss of a seat apart from word sent to it
	seat     seatHandle // while it is in a match
	unseated func()     // if set, is called when it loses that

	// These belong to the lobby, under its lock.
	name    string
	looks   skeleton // its name's
	room    *room
	tokens  []wire.Token // that it has shown
	token   wire.Token   // of its place in its room, if it has one
	trips   []wire.Trip
	page    int    // of rooms
	shown   []byte // the lobby, as it was last sent
	offered bool   // a seat, when it was last shown the lobby
	ping    time.Duration
	call    call // the latest
	chat    *rate.Limiter
	renames *rate.Limiter
	starts  *rate.Limiter
}

func newMember(conn *transport.Conn, from netip.Prefix) *member {
	return &member{conn: conn, from: from, since: time.Now(), stale: transport.NewSignal(), gone: make(chan struct{}), chat: chatLimit.limiter(), starts: startLimit.limiter(), renames: renameLimit.limiter()}
}

// notify queues a message, and never blocks.
func (m *member) notify(n *wire.Notice) { m.send(new(wire.Codec).Encode(n)) }

func (m *member) send(notice []byte) {
	_ = m.conn.Send(notice) // if this fails the connection has ended, and its readers will say why
}

// post sends datagrams, and never blocks.
func (m *member) post(datagrams ...[]byte) {
	m.posted.Store(true)
	m.conn.Post(datagrams...)
}

// notifyAt is notify for word from a match, which is dropped if the member has left
// seat s. The match may not have heard of that yet, and its word must not follow the lobby's.
func (m *member) notifyAt(s seatHandle, n *wire.Notice) {
	notice := new(wire.Codec).Encode(n)
	m.seatMu.Lock()
	defer m.seatMu.Unlock()
	if m.seat == s {
		m.send(notice)
	}
}

// seated returns the member's seat, or nil.
func (m *member) seated() seatHandle {
	m.seatMu.Lock()
	defer m.seatMu.Unlock()
	return m.seat
}

func (m *member) swapSeat(s seatHandle) (old seatHandle) {
	m.seatMu.Lock()
	defer m.seatMu.Unlock()
	if m.unseated != nil {
		m.unseated()
	}
	old, m.seat, m.unseated = m.seat, s, nil
	return old
}

// untilUnseated has stop called when the member loses seat s, or reports that it has already.
func (m *member) untilUnseated(s seatHandle, stop func()) (seated bool) {
	m.seatMu.Lock()
	defer m.seatMu.Unlock()
	if seated = m.seat == s; seated {
		m.unseated = stop
	}
	return seated
}

// leaveSeat takes the member out of its match, from which it hears no more.
func (m *member) leaveSeat(forGood bool) { m.swapSeat(nil).leave(forGood) }

// playing reports whether the member is in a match, and not as a spectator. It needs the lobby's lock.
func (m *member) playing() bool { return m.seated() != nil && m.room.slotOf(m) != nil }

// serve reads from a member until its connection ends or it oversteps.
func (h *Host) serve(ctx context.Context, m *member) error {
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.Go(func() error { return h.readInputs(ctx, m) })
	tasks.Go(func() error { return h.readRequests(ctx, m) })
	if m.replays || h.lobby.options.SpectatorDelay > 0 && h.lobby.options.Spectators {
		tasks.Go(func() error { return m.sendReplays(ctx) })
	}
	if h.lobby.options.Lobby {
		tasks.Go(func() error { h.lobby.sendUpdates(ctx, m); return nil })
	}
	return tasks.Wait()
}

func (h *Host) readInputs(ctx context.Context, m *member) error {
	var codec wire.Codec
	var input wire.Input
	datagrams, orders, warning := datagramLimit.limiter(), orderLimit.limiter(), rate.Sometimes{Interval: rateWarningInterval}
	for {
		datagram, err := m.conn.ReceiveDatagram(ctx)
		if err != nil {
			return err
		}
		arrived := h.lobby.options.Pace.Now()
		if !datagrams.AllowN(arrived, 1) {
			return refuse(causeRate, lobby.DatagramsTooFast, int(datagramLimit.perSecond))
		}
		if err := codec.Decode(datagram, &input); err != nil {
			return malformed(err)
		}
		s := m.seated()
		if s == nil {
			continue
		}
		tooFast, err := s.file(&input, arrived, orders)
		if err != nil {
			return malformed(err)
		}
		if tooFast {
			warning.Do(func() {
				h.lobby.refuse(m, refuse(causeRate, lobby.OrdersTooFast, int(orderLimit.perSecond)))
			})
		}
	}
}

func (h *Host) readRequests(ctx context.Context, m *member) error {
	var codec wire.Codec
	var request wire.Request
	requests := requestLimit.limiter()
	for {
		message, err := m.conn.Receive(ctx)
		if err != nil {
			return err
		}
		if !requests.Allow() {
			return refuse(causeRate, lobby.RequestsTooFast, int(requestLimit.perSecond))
		}
		if err := codec.Decode(message, &request); err != nil {
			return malformed(err)
		}
		if request.Action == wire.Report {
			if s := m.seated(); s != nil {
				s.fileReport(request.Drawn)
			}
		} else if r := h.lobby.vet(ctx, m.from, &request); r != nil {
			h.lobby.refuse(m, r)
		} else if r := h.lobby.handle(m, &request); r != nil {
			h.lobby.refuse(m, r)
		}
	}
}
