// Package dial steps the artificial link's conditions by key.
package dial

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
)

// Outage is how long the cut key cuts the link: long enough for a walking unit
// to get a hard correction, and far too short to end the connection.
const Outage = 2 * time.Second

const ms = time.Millisecond

// The stops of each dial are close where a small change can be felt.
var (
	roundTrips = []time.Duration{0, 25 * ms, 50 * ms, 100 * ms, 150 * ms, 200 * ms, 300 * ms, 400 * ms, 500 * ms, 750 * ms, 1000 * ms}
	jitters    = []time.Duration{0, 5 * ms, 10 * ms, 20 * ms, 30 * ms, 50 * ms, 75 * ms, 100 * ms}
	losses     = []link.Share{0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5}
)

// Turn returns the conditions after a frame's key presses.
func Turn(c link.Conditions, pressed input.Actions) link.Conditions {
	c.RTT = step(roundTrips, c.RTT, pressed.Has(input.LessRoundTrip), pressed.Has(input.MoreRoundTrip))
	c.Jitter = step(jitters, c.Jitter, pressed.Has(input.LessJitter), pressed.Has(input.MoreJitter))
	c.Loss = step(losses, c.Loss, pressed.Has(input.LessLoss), pressed.Has(input.MoreLoss))
	return c
}

// step returns the next stop below or above a value, which a flag may have put
// between stops or past the last.
func step[T cmp.Ordered](stops []T, value T, down, up bool) T {
	i, onStop := slices.BinarySearch(stops, value)
	switch {
	case down == up:
		return value
	case down:
		i--
	case onStop:
		i++
	}
	if i < 0 || i >= len(stops) {
		return value
	}
	return stops[i]
}
