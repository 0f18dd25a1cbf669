package host

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

const (
	// lobbyInterval is the least time between two updates of one client's lobby.
	// However busy the lobby is, each client is sent only its latest state.
	lobbyInterval = 150 * time.Millisecond
	// pingInterval is how often the pings in a room are brought up to date.
	pingInterval = 2 * time.Second
	// scoldInterval is how often a client is told that it is giving orders too fast.
	scoldInterval = 5 * time.Second
)

// member is a client that has been let in.
type member struct {
	conn  *transport.Conn
	seat  atomic.Pointer[seat] // while it is in a match
	stale chan struct{}        // its lobby has changed

	// These belong to the lobby, under its lock.
	name   string
	room   *room
	tokens []wire.Token // that it has shown
	ping   int64
	chat   *rate.Limiter
	starts *rate.Limiter
}

func newMember(conn *transport.Conn) *member {
	return &member{conn: conn, stale: make(chan struct{}, 1), chat: chatPace.limiter(), starts: startPace.limiter()}
}

// notify queues a message, and never blocks.
func (m *member) notify(n *wire.Notice) {
	// If this fails the connection has ended, and its readers will say why.
	_ = m.conn.Send(new(wire.Codec).Encode(n))
}

// refresh has the member's lobby sent again soon.
func (m *member) refresh() {
	select {
	case m.stale <- struct{}{}:
	default:
	}
}

// serve attends to a member until its connection ends or it oversteps.
func (h *Host) serve(ctx context.Context, m *member) error {
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.Go(func() error { return h.readInputs(ctx, m) })
	tasks.Go(func() error { return h.readRequests(ctx, m) })
	if h.lobby.fixed == nil {
		tasks.Go(func() error { h.showLobby(ctx, m); return nil })
	}
	return tasks.Wait()
}

func (h *Host) readInputs(ctx context.Context, m *member) error {
	var codec wire.Codec
	var input wire.Input
	datagrams, orders, scold := datagramPace.limiter(), orderPace.limiter(), rate.Sometimes{Interval: scoldInterval}
	for {
		datagram, err := m.conn.ReceiveDatagram(ctx)
		if err != nil {
			return err
		}
		arrived := time.Now()
		if !datagrams.AllowN(arrived, 1) {
			return refuseAt(causeRate, "more than %d datagrams a second", int(datagramPace.perSecond))
		}
		if err := codec.Decode(datagram, &input); err != nil {
			return malformed(err)
		}
		s := m.seat.Load()
		if s == nil {
			continue
		}
		tooFast, err := s.inbox.file(&input, s.player, arrived, orders)
		if err != nil {
			return malformed(err)
		}
		if tooFast {
			scold.Do(func() {
				h.refuse(m, refuseAt(causeRate, "more than %d orders a second: the rest must wait", int(orderPace.perSecond)))
			})
		}
	}
}

func (h *Host) readRequests(ctx context.Context, m *member) error {
	var codec wire.Codec
	var request wire.Request
	requests := requestPace.limiter()
	for {
		message, err := m.conn.Receive(ctx)
		if err != nil {
			return err
		}
		if !requests.Allow() {
			return refuseAt(causeRate, "more than %d requests a second", int(requestPace.perSecond))
		}
		if err := codec.Decode(message, &request); err != nil {
			return malformed(err)
		}
		if r := h.lobby.handle(m, &request); r != nil {
			h.refuse(m, r)
		}
	}
}

// refuse tells a member no, and keeps its connection.
func (h *Host) refuse(m *member, r *refusal) {
	h.counters.refused(r.cause)
	m.notify(&wire.Notice{Refusal: wire.CleanText(r.text, wire.MaxChat)})
}

func (h *Host) showLobby(ctx context.Context, m *member) {
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	for {
		select {
		case <-m.stale:
			h.lobby.show(m)
			pause(ctx, lobbyInterval)
		case <-pings.C:
			h.lobby.measure(m)
		case <-ctx.Done():
			return
		}
	}
}
