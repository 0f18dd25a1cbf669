package link

import (
	"math/rand/v2"
	"time"
)

// reorderHold is longer than a tick at 30 Hz, or there would seldom be a packet
// close enough behind to overtake.
const reorderHold = 50 * time.Millisecond

// path is the model of one direction to one peer. It is pure: the same seed and
// the same calls give the same fates. Times are measured from the link's start.
type path struct {
	random *rand.Rand
	wire   wire
	replay replay

	losing      bool          // whether the last packet was lost
	lastArrival time.Duration // of the packets that keep their order
}

// fate is what becomes of one packet.
type fate struct {
	copies  int // 0 if it is lost, 2 if it is duplicated
	arrival time.Duration
}

func newPath(seed uint64) *path {
	return &path{random: rand.New(rand.NewPCG(seed, 0))}
}

// send decides the fate of a packet that sets out now. c must be valid. Bandwidth
// is of payload, whereas a trace is of IP packets, and so is charged the headers too.
func (l *path) send(c Conditions, now time.Duration, size, headers byteCount) fate {
	if c.TCP {
		return l.sendSurely(c, now, size, headers)
	}
	departure, ok := l.pass(c, now, size, headers)
	// Loss comes after the bottleneck, so a lost packet has still used capacity.
	if !ok || l.lose(c.Loss, c.Burst) {
		return fate{}
	}

	// Real jitter comes from queues, and nothing overtakes in a queue: a slow
	// packet holds up those behind it, and they arrive in a clump.
	l.lastArrival = max(l.lastArrival, departure+l.delay(c.RTT, c.Jitter))

	f := fate{copies: 1, arrival: l.lastArrival}
	if l.chance(c.Reorder) {
		f.arrival += reorderHold
	}
	if l.chance(c.Duplicate) {
		f.copies++
	}
	return f
}

// pass returns when a packet has got through the bottlenecks, or false if a queue is full.
func (l *path) pass(c Conditions, now time.Duration, size, headers byteCount) (time.Duration, bool) {
	departure, ok := l.wire.pass(c.Bandwidth, now, size)
	if !ok {
		return 0, false
	}
	return l.replay.pass(c.Trace, departure, size+headers)
}

const (
	// TCP learns of a loss when a later packet is acknowledged, which in a game is about nextPacket later.
	nextPacket = 33 * time.Millisecond
	// If the repeat is lost too it waits for a timer: of a round trip and minTimeout, doubled each time.
	minTimeout = 200 * time.Millisecond
	maxRepeats = 8
)

// sendSurely is send for [Conditions.TCP]. It leaves out TCP's own congestion control, which a game's few bytes seldom meet.
func (l *path) sendSurely(c Conditions, now time.Duration, size, headers byteCount) fate {
	departure, ok := l.pass(c, now, size, headers)
	for !ok { // it waits with its sender
		now += maxWireWait
		departure, ok = l.pass(c, now, size, headers)
	}
	lost, wait := l.lose(c.Loss, c.Burst), c.RTT+nextPacket
	for repeats := 0; lost && repeats < maxRepeats; repeats++ {
		departure += wait
		lost, wait = l.chance(c.Loss), (c.RTT+minTimeout)<<repeats
	}
	arrival := departure + l.delay(c.RTT, c.Jitter)
	if l.chance(c.Reorder) {
		arrival += reorderHold
	}
	l.lastArrival = max(l.lastArrival, arrival)
	return fate{copies: 1, arrival: l.lastArrival}
}

// lose is Gilbert's model of bursty loss, in which a packet's luck depends on
// that of the one before. If a run of losses ends with chance 1/burst, its mean
// length is burst. Runs must start as often as they end, which fixes the chance
// of starting one: (1 - loss) × start = loss × end.
func (l *path) lose(loss Share, burst float64) bool {
	if burst == 0 || loss == 0 || loss == 1 {
		l.losing = l.chance(loss)
		return l.losing
	}
	odds := loss / (1 - loss)
	end := min(Share(1/burst), 1/odds) // the second keeps start from passing 1
	if l.losing {
		l.losing = !l.chance(end)
	} else {
		l.losing = l.chance(odds * end)
	}
	return l.losing
}

func (l *path) delay(rtt, jitter time.Duration) time.Duration {
	offset := time.Duration(l.random.Int64N(int64(2*jitter)+1)) - jitter
	return max(rtt/2+offset, 0)
}

func (l *path) chance(s Share) bool { return Share(l.random.Float64()) < s }
