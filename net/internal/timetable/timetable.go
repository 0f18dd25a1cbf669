// Package timetable converts between a host's time, which never stops, and its match's, which stands still in a pause.
//
// Both count from tick 0. A client measures and steers its clocks in the host's time, and converts only what it
// draws. So to its clocks a pause is no event at all, and there is nothing to correct when the match goes on.
package timetable

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// maxPauses is how many are remembered, which is more than a match can have.
const maxPauses = 128

// Table is the pauses of one match.
type Table struct {
	Rate   ruleset.Rate
	pauses []wire.Pause // oldest first
}

// Latest returns the last pause, which may be over or yet to begin. With none, it is zero.
func (t *Table) Latest() wire.Pause {
	if len(t.pauses) == 0 {
		return wire.Pause{}
	}
	return t.pauses[len(t.pauses)-1]
}

// Enter adds a pause, or cuts the latest short. Word of an earlier one, or of a greater length, is stale and changes nothing.
func (t *Table) Enter(p wire.Pause) {
	if n := len(t.pauses); n > 0 {
		last := &t.pauses[n-1]
		if p.Tick == last.Tick {
			last.Length = min(last.Length, p.Length)
		}
		if p.Tick <= last.Tick {
			return
		}
		last.Length = min(last.Length, max(p.Before-last.Before, 0)) // word that it was cut short may have been lost
	}
	t.pauses = append(t.pauses[max(len(t.pauses)+1-maxPauses, 0):], p)
}

// Due returns the host's time at which the match reaches a tick.
func (t *Table) Due(tick predict.Tick) time.Duration {
	return t.Rate.Duration(tick) + t.Rate.Duration(t.pausedBefore(tick))
}

// Leaves returns the host's time at which the match moves on from a tick. That is when it is due, unless it pauses there.
func (t *Table) Leaves(tick predict.Tick) time.Duration {
	return t.Rate.Duration(tick) + t.Rate.Duration(t.pausedBefore(tick+1))
}

// pausedBefore returns the length of all the pauses at earlier ticks.
func (t *Table) pausedBefore(tick predict.Tick) (paused predict.Tick) {
	for _, p := range slices.Backward(t.pauses) {
		if paused = p.Before; p.Tick < tick {
			return p.Before + p.Length
		}
	}
	return paused
}

// Match returns the match's time at some time of the host's.
func (t *Table) Match(host time.Duration) time.Duration {
	var paused time.Duration
	for _, p := range slices.Backward(t.pauses) {
		stop := t.Rate.Duration(p.Tick)
		if paused = t.Rate.Duration(p.Before); host >= stop+paused {
			return max(stop, host-t.Rate.Duration(p.Before+p.Length))
		}
	}
	return host - paused
}

// Moment is Match in ticks. In a pause it is a whole number.
func (t *Table) Moment(host time.Duration) predict.Moment {
	if t.Stopped(host) {
		return predict.Moment(t.Latest().Tick)
	}
	return t.Rate.Moment(t.Match(host))
}

// Stopped reports whether a time of the host's falls in the latest pause.
func (t *Table) Stopped(host time.Duration) bool {
	return host >= t.Due(t.Latest().Tick) && t.Left(host) > 0
}

// Left returns how long after a time of the host's the latest pause ends, or 0 if it is over by then.
func (t *Table) Left(host time.Duration) time.Duration {
	if p := t.Latest(); p.Length > 0 {
		return max(t.Leaves(p.Tick)-host, 0)
	}
	return 0
}
