package transport

import (
	"cmp"
	"slices"
	"time"
)

// TCP takes whatever it is given, and delivers all of it, in order, however late. A sender that
// outran it would fill the buffers on the way with snapshots that are seconds old. So each end of a tunnel
// acknowledges what it has read, and a sender keeps only a window of bytes on their way. That window follows
// delay, since TCP hides loss: it shrinks when even the quickest recent round trip is longer than the path's own.

const (
	minWindow, firstWindow, maxWindow = 2 * packetSize, 10 * packetSize, 256 << 10
	// maxQueueing is how much longer that may be before the window shrinks.
	maxQueueing = 60 * time.Millisecond
	// The quickest round trip in a recentSpan is taken for the present one, and that in one or two of baseSpan for the path's own.
	recentSpan, baseSpan = 400 * time.Millisecond, 5 * time.Second
	// stallMargin is added to the time in which TCP mends one loss. If nothing is acknowledged for longer, it is stuck.
	stallMargin = 200 * time.Millisecond
)

// flight is the bytes that one end of a tunnel has sent, and that the other has yet to read. It does no I/O.
type flight struct {
	sent, acked int64
	departures  []departed // oldest first
	window      int
	slowed      bool // the window has had to shrink, so it now grows gently
	filled      bool // it has been half full in this recentSpan

	rtt, jitter time.Duration
	recent      minimum
	base        [2]minimum // the present span, and the one before
}

type departed struct {
	end int64 // in the count of bytes sent
	at  time.Time
}

// minimum is the least round trip since a time. It is zero before the first.
type minimum struct {
	trip  time.Duration
	since time.Time
}

func (m *minimum) add(trip time.Duration, now time.Time) {
	if m.trip == 0 {
		*m = minimum{trip, now}
	}
	m.trip = min(m.trip, trip)
}

func (f *flight) bytes() int { return int(f.sent - f.acked) }

func (f *flight) depart(bytes int, now time.Time) {
	f.sent += int64(bytes)
	f.departures = append(f.departures, departed{f.sent, now})
	f.filled = f.filled || f.bytes() >= f.window/2
}

func (f *flight) baseTrip() time.Duration {
	return min(f.base[0].trip, cmp.Or(f.base[1].trip, time.Hour))
}

// admits reports whether more may be sent, by something that may fill only a share of the window.
func (f *flight) admits(share float64, now time.Time) bool {
	if len(f.departures) == 0 {
		return true
	}
	stuck := f.rtt != 0 && now.Sub(f.departures[0].at) > f.baseTrip()*5/2+stallMargin
	return !stuck && float64(f.bytes()) < share*float64(f.window)
}

// acknowledge takes word that the other end has read so many bytes in all, and had the last for some time before it said so.
func (f *flight) acknowledge(total int64, held time.Duration, now time.Time) (possible bool) {
	last := slices.IndexFunc(f.departures, func(d departed) bool { return d.end == total })
	if last < 0 {
		return total == f.acked
	}
	trip, fresh := max(now.Sub(f.departures[last].at)-min(held, ackDelay), time.Microsecond), int(total-f.acked)
	f.acked, f.departures = total, slices.Delete(f.departures, 0, last+1)

	if f.rtt == 0 { // as in RFC 6298
		f.rtt, f.jitter = trip, trip/2
	}
	f.jitter += ((trip - f.rtt).Abs() - f.jitter) / 4
	f.rtt += (trip - f.rtt) / 8
	if f.base[0].trip != 0 && now.Sub(f.base[0].since) > baseSpan {
		f.base = [2]minimum{{}, f.base[0]}
	}
	f.base[0].add(trip, now)
	f.recent.add(trip, now)

	base := f.baseTrip()
	if f.filled && trip <= base+maxQueueing {
		if f.slowed {
			fresh /= 8
		}
		f.window = min(f.window+fresh/2, maxWindow)
	}
	if now.Sub(f.recent.since) >= max(recentSpan, f.rtt) {
		if f.recent.trip > base+maxQueueing { // shrink by enough to empty the queue, or it would come to pass for the path's own delay
			f.window, f.slowed = max(int(0.9*float64(f.window)*float64(base+ackDelay)/float64(f.recent.trip)), minWindow), true
		}
		f.recent, f.filled = minimum{}, false
	}
	return true
}
