package measure

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

// exact is the error, in tiles, up to which a standing unit is left out. An
// army at rest would otherwise bury the errors of the few units that move.
const exact = 0.01

// sample is a frame, kept until the host has reached the ticks that it shows.
type sample struct {
	when                time.Time
	ownTick, remoteTick float64
	units               places
	stats               client.Stats
}

func newSample(v *online.View, now time.Time) *sample {
	s := &sample{when: now, ownTick: v.OwnTick, remoteTick: v.RemoteTick, units: make(places, len(v.Units)), stats: v.Stats}
	for i := range v.Units {
		s.units[i] = placed{id: v.Units[i].ID, pos: v.Units[i].Pos}
	}
	return s
}

// tally is the samples of one stretch of a run.
type tally struct {
	ownError, remoteError, lead, remoteAge    histogram
	shownRoundTrip, shownLead, shownRemoteAge histogram
}

func (t *tally) add(s *sample, host *record) {
	if age, ok := compare(s, s.ownTick, true, host, &t.ownError); ok {
		t.lead.add(milliseconds(-age))
	}
	if age, ok := compare(s, s.remoteTick, false, host, &t.remoteError); ok {
		t.remoteAge.add(milliseconds(age))
	}
	t.shownRoundTrip.add(milliseconds(s.stats.RoundTrip))
	t.shownLead.add(milliseconds(s.stats.Lead))
	t.shownRemoteAge.add(milliseconds(s.stats.Delay))
}

// compare holds a sample's own units, or the others, against the host's at the
// fractional tick that they claim to show. It returns how long after that moment they were drawn.
func compare(s *sample, tick float64, own bool, host *record, errors *histogram) (age time.Duration, ok bool) {
	whole, share := math.Modf(tick)
	before, after := host.at(game.Tick(whole)), host.at(game.Tick(whole)+1)
	if before == nil || after == nil {
		return 0, false
	}
	for _, u := range before.units {
		if u.own != own {
			continue
		}
		next, alive := after.units.find(u.id)
		drawn, seen := s.units.find(u.id)
		if !alive || !seen {
			continue
		}
		if off := drawn.Sub(u.pos).Sub(next.Sub(u.pos).Scale(share)).Len(); off > exact || next != u.pos {
			errors.add(off)
		}
	}
	return s.when.Sub(before.when) - time.Duration(share*float64(after.when.Sub(before.when))), true
}

// finalError returns nil before the first tick.
func finalError(last *sample, host *record) *FinalError {
	newest := host.newest()
	if newest == nil {
		return nil
	}
	var farthest float64
	for _, u := range newest.units {
		if drawn, seen := last.units.find(u.id); seen {
			farthest = max(farthest, drawn.Sub(u.pos).Len())
		}
	}
	return &FinalError{Tiles: thousandths(farthest), AtRest: float64(host.lastMove) < min(last.remoteTick, float64(newest.tick))}
}
