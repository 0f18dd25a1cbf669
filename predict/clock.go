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
}

// Observe adds a round trip. They must come in the order of Received.
func (c *Clock) Observe(e Exchange) {
	c.up.add(e.Received, e.Arrived-e.Sent)
	c.down.add(e.Received, e.Received-e.Answered)
}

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
