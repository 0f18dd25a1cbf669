package link

import (
	"net"
	"net/netip"
	"time"
)

// A generation of peers ends at whichever of these it reaches first.
const (
	generationSize = 4096
	generationAge  = time.Minute
)

// peerKey is an address that can key a map. A UDP address makes one without allocating.
type peerKey struct {
	udp   netip.AddrPort
	other string
}

func keyOf(addr net.Addr) peerKey {
	if udp, ok := addr.(*net.UDPAddr); ok {
		p := udp.AddrPort()
		return peerKey{udp: netip.AddrPortFrom(p.Addr().Unmap(), p.Port())}
	}
	return peerKey{other: addr.String()}
}

// headers returns what IP and UDP add to each packet for the peer.
func (k peerKey) headers() byteCount {
	const udp, ip4, ip6 = 8, 20, 40
	if k.udp.Addr().Is6() {
		return ip6 + udp
	}
	return ip4 + udp
}

// peers holds something for each peer. Anyone can send from a new address, so it
// must forget: an entry in use moves up to the young generation, and the old one
// is dropped whole, with no sweep to hold up a packet.
type peers[T any] struct {
	create     func() *T
	young, old map[peerKey]*T
	born       time.Duration // when the young generation began
}

func newPeers[T any](create func() *T) *peers[T] {
	return &peers[T]{create: create, young: map[peerKey]*T{}}
}

func (p *peers[T]) get(key peerKey, now time.Duration) *T {
	if len(p.young) >= generationSize || now-p.born >= generationAge {
		p.old, p.young, p.born = p.young, map[peerKey]*T{}, now
	}
	if entry, ok := p.young[key]; ok {
		return entry
	}
	entry, ok := p.old[key]
	if !ok {
		entry = p.create()
	}
	p.young[key] = entry
	return entry
}
