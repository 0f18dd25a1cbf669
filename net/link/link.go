package link

import (
	"math/rand/v2"
	"net"
	"sync"
	"time"

	"example.com/headstart/net/pace"
)

// Link is an artificial link and its controls. Its methods may be called from
// any goroutine while traffic flows.
type Link struct {
	start time.Time // time 0 for paths and traces

	mu         sync.Mutex
	conditions Conditions
	clock      *pace.Clock // nil for real time
	cutFrom    time.Time   // by the clock
	cutUntil   time.Time
	seeds      *rand.PCG
}

// New returns a link under conditions c, which it takes as [Link.Set] does. With
// the same seed, the same traffic meets the same luck.
func New(c Conditions, seed uint64) *Link {
	return &Link{start: time.Now(), conditions: c.clamped(), seeds: rand.NewPCG(seed, 0)}
}

// Conditions returns the conditions in force.
func (l *Link) Conditions() Conditions {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.conditions
}

// Set changes the conditions for packets that have yet to set out. A value
// outside its limits becomes the nearest one within them; to refuse it instead,
// call [Conditions.Check] first.
func (l *Link) Set(c Conditions) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conditions = c.clamped()
}

// Cut drops every packet that sets out or would arrive, in either direction,
// during the next d. It replaces any cut in progress, so Cut(0) mends the link.
func (l *Link) Cut(d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.clock.Now()
	if !now.Before(l.cutUntil) {
		l.cutFrom = now
	}
	l.cutUntil = now.Add(d)
}

// CutFor returns how much longer the link stays cut, or 0 if it is whole.
func (l *Link) CutFor() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(l.cutUntil.Sub(l.clock.Now()), 0)
}

// KeepTo has the link keep to a clock: a cut is timed by it, and above real speed packets are hurried.
// Below that speed it is for the ends to hold datagrams back, and to drop them in a cut. A client that has both calls this.
func (l *Link) KeepTo(clock *pace.Clock) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.clock = clock
}

// inRealTime returns the conditions that a packet meets now.
func (l *Link) inRealTime() Conditions {
	l.mu.Lock()
	defer l.mu.Unlock()
	c, hurry := l.conditions, max(l.clock.Running(), 0)
	c.RTT, c.Jitter, c.Bandwidth = c.RTT>>hurry, c.Jitter>>hurry, c.Bandwidth<<hurry
	return c
}

// cutAt reports whether packets are cut off at a real time, which is now or just past.
func (l *Link) cutAt(t time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.clock != nil {
		t = l.clock.Now().Add(time.Until(t))
	}
	return !t.Before(l.cutFrom) && t.Before(l.cutUntil) && l.clock.Running() >= 0
}

// Wrap returns socket as seen through the link, in both directions. Each peer has
// bandwidth, packet order and runs of loss of its own.
//
// The result owns socket: use and close only the result. Its WriteTo never
// blocks, and a packet that cannot be carried is silently lost, as on a real
// path. That includes any over 1,500 bytes, and any that finds 16,384 others in
// flight the same way. Its Close waits about half a second at most, while the
// packets on their way out are delivered.
func (l *Link) Wrap(socket net.PacketConn) net.PacketConn {
	in, out := l.newPipes()
	return newConn(socket, in, out)
}

func (l *Link) newPipes() (in, out *pipe) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return newPipe(l, l.seeds.Uint64()), newPipe(l, l.seeds.Uint64())
}

// WrapServer is [Link.Wrap] for a socket that others dial. If it is on several
// addresses, each peer is answered from the one that it dialled.
func (l *Link) WrapServer(socket net.PacketConn) net.PacketConn {
	return l.Wrap(replyFromDialled(socket))
}
