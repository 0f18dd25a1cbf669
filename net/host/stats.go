package host

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/internal/transport"
)

// Stats is what a host holds now, and has done since it started.
type Stats struct {
	Clients, Rooms int
	Matches        int // being played

	// Ticks are those of all matches, each with its snapshots.
	Ticks Histogram

	BytesSent, BytesReceived int64 // of UDP payload
	LateOrders               int64 // predicted ones that arrived after their tick
	Panics                   int64 // each ended one match
	Refusals                 map[Cause]int64

	Fleet *FleetStats // nil without [Options.Fleet]
}

// counters are written from every goroutine of a host.
type counters struct {
	ticks        *stopwatch
	late, panics atomic.Int64

	mu             sync.Mutex
	conns          map[*transport.Conn]struct{}
	sent, received int64 // by connections that have ended
	refusals       map[Cause]int64
}

func newCounters() *counters {
	c := &counters{conns: map[*transport.Conn]struct{}{}, refusals: map[Cause]int64{}}
	const ms = time.Millisecond
	c.ticks = newStopwatch(ms/10, ms/4, ms/2, ms, 2*ms, 4*ms, 8*ms, 16*ms, 33*ms)
	for _, cause := range causes {
		c.refusals[cause] = 0
	}
	return c
}

func (c *counters) refused(cause Cause) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refusals[cause]++
}

// track counts a connection's bytes until the function that it returns is called.
func (c *counters) track(conn *transport.Conn) (done func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conns[conn] = struct{}{}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		path := conn.Path()
		c.sent, c.received = c.sent+path.Sent, c.received+path.Received
		delete(c.conns, conn)
	}
}

// Stats returns the host's figures. It may be called from any goroutine.
func (h *Host) Stats() Stats {
	c := h.counters
	s := Stats{Ticks: c.ticks.read(), LateOrders: c.late.Load(), Panics: c.panics.Load()}
	if s.Clients, s.Rooms, s.Matches = h.lobby.count(); h.lobby.fleet != nil {
		s.Fleet = h.lobby.fleet.stats()
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	s.BytesSent, s.BytesReceived, s.Refusals = c.sent, c.received, maps.Clone(c.refusals)
	s.Refusals[causeHandshakes] = h.listener.Refused()
	for conn := range c.conns {
		path := conn.Path()
		s.BytesSent, s.BytesReceived = s.BytesSent+path.Sent, s.BytesReceived+path.Received
	}
	return s
}
