package link

import (
	"net"
	"sync"
	"time"
)

// mtu is the largest datagram that the link carries, in bytes. QUIC stays under it.
const mtu = 1500

// packet is a datagram in flight.
type packet struct {
	due  time.Time
	peer net.Addr
	data []byte
}

var packets = sync.Pool{New: func() any { return &packet{data: make([]byte, 0, mtu)} }}

// newPacket copies data, since the caller will reuse it long before it is due.
func newPacket(data []byte, peer net.Addr, due time.Time) *packet {
	p := packets.Get().(*packet)
	*p = packet{due: due, peer: peer, data: append(p.data[:0], data...)}
	return p
}

// release recycles p, which must not be used again.
func (p *packet) release() { packets.Put(p) }
