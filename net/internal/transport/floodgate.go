package transport

import (
	"net"
	"sync"
	"time"
)

// maxUnverified is how many handshakes a second begin on trust.
const maxUnverified = 128

// A floodGate decides when a newcomer must first prove its address, by echoing
// a QUIC Retry. The proof costs a player one round trip, so it is asked only in
// a rush; but without it, each forged packet would cost the host a signature
// and the memory of a connection.
type floodGate struct {
	mu    sync.Mutex
	since time.Time
	count int
}

func (g *floodGate) mustVerify(net.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); now.Sub(g.since) >= time.Second {
		g.since, g.count = now, 0
	}
	g.count++
	return g.count > maxUnverified
}
