package transport

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

const (
	// maxUnverified is how many handshakes begin on trust in a second, and how
	// many may be under way before none does.
	maxUnverified = 128
	// maxHandshakes may be under way at once, and maxHandshakesEach from one proven address.
	maxHandshakes     = 1024
	maxHandshakesEach = 64
)

// A floodGate bounds the handshakes that are under way.
//
// In a rush, a newcomer must first prove its address by echoing a QUIC Retry. That
// costs a player one round trip; but without it, each forged packet would cost
// the host a signature and the memory of a connection. Only proven addresses are
// counted one by one, so that a forger cannot use up somebody else's share.
type floodGate struct {
	mu      sync.Mutex
	since   time.Time
	begun   int // since then
	pending int
	each    map[netip.Prefix]int
	refused int64
}

// handshakeEnd is the context key of the function that takes a handshake off the count.
type handshakeEnd struct{}

// Origin returns the addresses that count as one with addr. Whoever has one IPv6 address has a /64.
func Origin(addr net.Addr) netip.Prefix {
	udp, _ := addr.(*net.UDPAddr)
	ip := udp.AddrPort().Addr().Unmap().WithZone("")
	bits := ip.BitLen()
	if !ip.IsLoopback() {
		bits = min(bits, 64)
	}
	return netip.PrefixFrom(ip, bits).Masked()
}

func (g *floodGate) mustVerify(net.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); now.Sub(g.since) >= time.Second {
		g.since, g.begun = now, 0
	}
	g.begun++
	return g.begun > maxUnverified || g.pending >= maxUnverified
}

// begin counts a handshake until its connection is accepted or ctx ends.
func (g *floodGate) begin(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	var from netip.Prefix // the zero value stands for every address that has no share of its own
	if origin := Origin(client.RemoteAddr); client.AddrVerified && !origin.Addr().IsLoopback() {
		from = origin
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.pending >= maxHandshakes || from.IsValid() && g.each[from] >= maxHandshakesEach {
		g.refused++
		return nil, errBusy
	}
	if g.each == nil {
		g.each = map[netip.Prefix]int{}
	}
	g.pending++
	g.each[from]++

	end := sync.OnceFunc(func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.pending--
		if g.each[from]--; g.each[from] == 0 {
			delete(g.each, from)
		}
	})
	context.AfterFunc(ctx, end)
	return context.WithValue(ctx, handshakeEnd{}, end), nil
}

func (*floodGate) accepted(conn *quic.Conn) { conn.Context().Value(handshakeEnd{}).(func())() }
