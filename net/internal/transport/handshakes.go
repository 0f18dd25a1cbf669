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

// A handshakeLimiter bounds the handshakes that are under way.
//
// In a rush, a newcomer must first prove its address by echoing a QUIC Retry. That
// costs a player one round trip; but without it, each forged packet would cost
// the host a signature and the memory of a connection. Only proven addresses are
// counted one by one, so that a forger cannot use up somebody else's share.
type handshakeLimiter struct {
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

func (l *handshakeLimiter) mustVerify(net.Addr) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := time.Now(); now.Sub(l.since) >= time.Second {
		l.since, l.begun = now, 0
	}
	l.begun++
	return l.begun > maxUnverified || l.pending >= maxUnverified
}

// begin counts a handshake until its connection is accepted or ctx ends.
func (l *handshakeLimiter) begin(ctx context.Context, client *quic.ClientInfo) (context.Context, error) {
	var from netip.Prefix // the zero value stands for every address that has no share of its own
	if origin := Origin(client.RemoteAddr); client.AddrVerified && !origin.Addr().IsLoopback() {
		from = origin
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pending >= maxHandshakes || from.IsValid() && l.each[from] >= maxHandshakesEach {
		l.refused++
		return nil, errBusy
	}
	if l.each == nil {
		l.each = map[netip.Prefix]int{}
	}
	l.pending++
	l.each[from]++

	end := sync.OnceFunc(func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.pending--
		if l.each[from]--; l.each[from] == 0 {
			delete(l.each, from)
		}
	})
	context.AfterFunc(ctx, end)
	return context.WithValue(ctx, handshakeEnd{}, end), nil
}

func (*handshakeLimiter) accepted(conn *quic.Conn) { conn.Context().Value(handshakeEnd{}).(func())() }
