package link

import "time"

// A bottleneck turns too much traffic first into delay, as its queue fills, and
// then into loss. Neither kind below stores a packet: to know the queue it is
// enough to know where its tail is.

const (
	maxWireWait = 250 * time.Millisecond

	// A trace's queue is bounded in bytes and not in time, because a cellular
	// link holds packets through a gap of seconds and then delivers them all.
	maxTraceBacklog = 64 * slotSize
)

// wire is a bottleneck with a steady rate.
type wire struct {
	busyUntil time.Duration
}

// pass returns when the last byte of a packet gets through, or false if the
// queue is full.
func (w *wire) pass(rate BitRate, now time.Duration, size byteCount) (time.Duration, bool) {
	if rate == 0 {
		return now, true
	}
	if w.busyUntil-now > maxWireWait {
		return 0, false
	}
	w.busyUntil = max(w.busyUntil, now) + rate.timeFor(size)
	return w.busyUntil, true
}

// replay is a bottleneck that follows a [Trace].
type replay struct {
	trace *Trace
	spent byteCount // of the trace's capacity since time 0, whether used or wasted
}

// pass is like [wire.pass].
func (r *replay) pass(trace *Trace, now time.Duration, size byteCount) (time.Duration, bool) {
	if trace != r.trace {
		*r = replay{trace: trace}
	}
	if trace == nil {
		return now, true
	}
	offered := trace.offered(now)
	if r.spent-offered >= maxTraceBacklog {
		return 0, false
	}
	// Capacity that went unused is gone.
	r.spent = max(r.spent, offered) + size
	return trace.reaches(r.spent), true
}
