package predict

import (
	"slices"
	"time"
)

// Exchange is one round trip, as four readings of two clocks. Each clock is
// monotonic and counts from a start of its own, so wall clocks play no part.
type Exchange struct {
	Sent     time.Duration // the client sent a message, by its clock
	Arrived  time.Duration // the host received it, by its clock
	Answered time.Duration // the host sent its answer, by its clock
	Received time.Duration // the client received that, by its clock
}

const (
	// clockWindow is how long a reading counts: long enough to have seen the
	// link's jitter, short enough to follow a change of route or a drifting clock.
	clockWindow = 2 * time.Second
	// clockReadings bounds the work when readings come very fast.
	clockReadings = 256
	// slowShare is the share of messages that the clock allows for.
	slowShare = 0.95
	// maxJitter is the most that it allows over the median. Longer delays are
	// outages, and waiting for those would make all other play sluggish.
	maxJitter = 200 * time.Millisecond

	// holdUp is how much longer than the slow ones a round trip must take to have
	// been held up, and not merely slow.
	holdUp = 100 * time.Millisecond
	// drainTime is how long, besides a round trip, held-up messages keep coming.
	drainTime = 200 * time.Millisecond
)

// Clock estimates the host's clock from round trips. The zero value is ready to
// use, and takes the two clocks to agree until it has observed one.
//
// A reading of the host's clock less one of the client's is the offset between
// them plus or minus a one-way delay, and nobody can tell those two apart.
// [Clock.Host] assumes that the delays are equal. But play needs no such guess:
// when an input will arrive, and how new a snapshot can be, each follow from the
// readings of one direction alone.
type Clock struct {
	up   readings // Arrived - Sent: the uplink's delay plus the offset
	down readings // Received - Answered: the downlink's delay less the offset

	excused bool // whether the latest trip was
	heldUp  bool // whether any has been held up
	// The first and the latest such trip of the last spell of them.
	firstHeld, lastHeld time.Duration
}

// Observe adds a round trip. They must come in the order of Received.
func (c *Clock) Observe(e Exchange) {
	up, down := e.Arrived-e.Sent, e.Received-e.Answered
	if c.excused = c.excuse(e.Received, up+down); !c.excused {
		c.up.add(e.Received, up)
		c.down.add(e.Received, down)
	}
}

// excuse reports whether a round trip was slow by accident. When either end freezes,
// or the link drops out, what was held up then arrives in a rush, and tells nothing
// of the trips to come. Delay that lasts, or soon comes again, is how the link is.
func (c *Clock) excuse(now, trip time.Duration) bool {
	excess := trip - (c.up.slow + c.down.slow)
	if len(c.up.window) > 0 && excess > holdUp {
		if !c.heldUp || now-c.lastHeld > clockWindow {
			c.firstHeld = now
		}
		c.heldUp, c.lastHeld = true, now
	}
	return c.heldUp && excess > 0 && now-c.firstHeld < c.RoundTrip()+drainTime
}

// Settled reports whether the latest round trip counted, and was not one that a
// freeze or an outage had held up.
func (c *Clock) Settled() bool { return !c.excused }

// RoundTrip returns the median time on the link, there and back.
func (c *Clock) RoundTrip() time.Duration { return max(c.up.median+c.down.median, 0) }

// Host returns what the host's clock reads when the client's reads now.
func (c *Clock) Host(now time.Duration) time.Duration { return now + (c.up.median-c.down.median)/2 }

// Arrival returns the host's time by which a message sent now will be there, on
// all but the slowest trips. Predict at least this far ahead, and inputs are on time.
func (c *Clock) Arrival(now time.Duration) time.Duration { return now + c.up.slow }

// Heard returns the host's time up to which its messages are here by now, on
// all but the slowest trips. Interpolate behind this, and the buffer has what it needs.
func (c *Clock) Heard(now time.Duration) time.Duration { return now - c.down.slow }

// readings is a sliding window over one direction of the link.
type readings struct {
	window       []reading // oldest first
	sorted       []time.Duration
	median, slow time.Duration
}

type reading struct{ at, value time.Duration }

func (r *readings) add(at, value time.Duration) {
	// After a silence, the first messages through are the ones that were held
	// up. Keeping some older readings stops those from setting the clock alone.
	const fewest = 21
	for len(r.window) >= clockReadings || len(r.window) >= fewest && at-r.window[0].at > clockWindow {
		i, _ := slices.BinarySearch(r.sorted, r.window[0].value)
		r.sorted, r.window = slices.Delete(r.sorted, i, i+1), slices.Delete(r.window, 0, 1)
	}
	i, _ := slices.BinarySearch(r.sorted, value)
	r.sorted, r.window = slices.Insert(r.sorted, i, value), append(r.window, reading{at, value})

	last := len(r.sorted) - 1
	r.median = r.sorted[last/2]
	r.slow = min(r.sorted[int(float64(last)*slowShare)], r.median+maxJitter)
}
