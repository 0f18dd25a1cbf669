package host

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/internal/transport"
)

// Stats is what a host holds now, and has done since it started.
type Stats struct {
	Clients, Rooms int
	Matches        int // being played

	Ticks    int64
	TickTime time.Duration // spent in them
	// TicksWithin counts, for each of some durations, the ticks that took no longer.
	TicksWithin map[time.Duration]int64

	BytesSent, BytesReceived int64 // of UDP payload
	LateOrders               int64 // predicted ones that arrived after their tick
	Panics                   int64 // each ended one match
	Refusals                 map[Cause]int64
}

var tickBuckets = [...]time.Duration{
	100 * time.Microsecond, 250 * time.Microsecond, 500 * time.Microsecond,
	time.Millisecond, 2 * time.Millisecond, 4 * time.Millisecond, 8 * time.Millisecond, 16 * time.Millisecond, 33 * time.Millisecond,
}

// counters are written from every goroutine of a host.
type counters struct {
	ticks                  [len(tickBuckets) + 1]atomic.Int64
	tickTime, late, panics atomic.Int64

	mu             sync.Mutex
	conns          map[*transport.Conn]struct{}
	sent, received int64 // by connections that have ended
	refusals       map[Cause]int64
}

func newCounters() *counters {
	c := &counters{conns: map[*transport.Conn]struct{}{}, refusals: map[Cause]int64{}}
	for _, cause := range causes {
		c.refusals[cause] = 0
	}
	return c
}

func (c *counters) tick(took time.Duration) {
	i, _ := slices.BinarySearch(tickBuckets[:], took)
	c.ticks[i].Add(1)
	c.tickTime.Add(int64(took))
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
	s := Stats{
		TickTime: time.Duration(c.tickTime.Load()), TicksWithin: map[time.Duration]int64{},
		LateOrders: c.late.Load(), Panics: c.panics.Load(),
	}
	for i := range c.ticks {
		if s.Ticks += c.ticks[i].Load(); i < len(tickBuckets) {
			s.TicksWithin[tickBuckets[i]] = s.Ticks
		}
	}
	s.Clients, s.Rooms, s.Matches = h.lobby.count()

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
