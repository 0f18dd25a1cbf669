package link

import (
	"math/rand/v2"
	"net"
	"net/netip"
	"time"
)

// A generation of lanes ends at whichever of these it reaches first.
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

// peers holds a lane for each peer. Anyone can send from a new address, so it
// must forget: a lane in use moves up to the young generation, and the old one
// is dropped whole, with no sweep to hold up a packet.
type peers struct {
	seeds      *rand.PCG
	young, old map[peerKey]*lane
	born       time.Duration // when the young generation began
}

func newPeers(seed uint64) *peers {
	return &peers{seeds: rand.NewPCG(seed, 0), young: map[peerKey]*lane{}}
}

func (p *peers) lane(key peerKey, now time.Duration) *lane {
	if len(p.young) >= generationSize || now-p.born >= generationAge {
		p.old, p.young, p.born = p.young, map[peerKey]*lane{}, now
	}
	if l, ok := p.young[key]; ok {
		return l
	}
	l, ok := p.old[key]
	if !ok {
		l = newLane(p.seeds.Uint64())
	}
	p.young[key] = l
	return l
}
