package pace

import (
	"hash/maphash"
	"time"
)

// A datagram crosses the link in real time, under QUIC, and meets its delay and its loss
// there. Its receiver then holds it until the clock has run for as long as the crossing
// took. So in slow motion it is as many ticks on its way as ever, and a pause
// catches it in mid-air. Above real speed no holding can help, and the link itself is hurried.

// flights are the latest datagrams to have left either end. Each is
// known by a hash, as it carries no time of its own and no two are alike.
type flights struct {
	seed maphash.Seed
	ring [1024]flight
	n    int // so far
}

type flight struct {
	hash     uint64
	real, at time.Time // when it left
	hurried  Speed     // by how much the link was
}

func newFlights() flights { return flights{seed: maphash.MakeSeed()} }

// Depart notes that a datagram is being sent. It is for the transport.
func (c *Clock) Depart(datagram []byte) {
	hurried := max(c.Running(), 0)
	c.mu.Lock()
	defer c.mu.Unlock()
	f, now := &c.flights, time.Now()
	f.ring[f.n%len(f.ring)] = flight{maphash.Bytes(f.seed, datagram), now, c.read(now), hurried}
	f.n++
}

// Arrival returns the time by the clock at which a datagram that has just come is to
// be read. For one whose sender keeps to another clock, that is now. It is for the transport.
func (c *Clock) Arrival(datagram []byte) time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	f, now := &c.flights, time.Now()
	hash := maphash.Bytes(f.seed, datagram)
	for i := f.n - 1; i >= max(f.n-len(f.ring), 0); i-- {
		if left := &f.ring[i%len(f.ring)]; left.hash == hash {
			return left.at.Add(scale(now.Sub(left.real), left.hurried))
		}
	}
	return c.read(now)
}
