package client

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

// maxSamples covers the longest buffer at the highest snapshot rate.
const maxSamples = 64

// interpolation draws units from the host's word alone, in any way of [Following].
type interpolation struct {
	rules  game.Rules
	buffer *predict.Buffer[[]sighting] // each sorted by ID
	// departed are the units that have died or gone out of sight, and are still in some sample.
	departed []snapshot.Sighting
	// moves are the leaps and dashes that may still be drawn.
	moves []game.Spell

	following Following
	patience  time.Duration  // for which units carry on past the newest sample
	drawn     predict.Moment // the last that was placed
	corners   []game.Vec
	path      []predict.Vec
	reckoning reckoning
}

func newInterpolation(rules game.Rules) interpolation {
	return interpolation{rules: rules, buffer: predict.NewBuffer[[]sighting](maxSamples)}
}

// addSightings samples every other unit's key at the tick of the newest snapshot.
func (in *interpolation) addSightings(d *snapshot.Decoder) {
	tick := d.Tick()
	for _, gone := range d.Departed() {
		gone.Tick = tick // the first sample without it
		in.departed = append(in.departed, gone)
	}
	sample := in.buffer.Put(predict.Tick(tick))
	*sample = (*sample)[:0]
	for _, s := range d.Others() {
		origin := s.Key
		s.Key = s.At(tick, in.rules.TickRate)
		*sample = append(*sample, sighting{s, origin})
	}
	in.reckon()
}

// addArmy samples own units, for drawing them like anyone else's.
func (in *interpolation) addArmy(a *snapshot.Army) {
	previous := in.buffer.Newest()
	var earlier cursor
	if previous != nil {
		earlier = previous.State
	}
	sample := in.buffer.Put(predict.Tick(a.Tick))
	*sample = (*sample)[:0]
	for i := range a.Units {
		u := &a.Units[i]
		key := snapshot.Key{Tick: a.Tick, Pos: u.Pos, Facing: u.Facing, Walking: u.Striding()}
		s := snapshot.Sighting{
			ID: u.ID, Player: u.Player, Kind: u.Kind, Key: key,
			Hull: u.Hull, Shield: u.Shield, Firing: u.Firing, Target: u.Target, Since: a.Tick,
			Stunned: u.Act.Doing == game.Stunned,
		}
		if was := earlier.seek(u.ID); was != nil && u.Blinked > was.Tick {
			s.Since = u.Blinked
		} else if was != nil {
			s.Since = was.Since
			if u.Striding() || u.Act.Doing != game.Nothing {
				s.Velocity = u.Pos.Sub(was.Pos).Scale(int64(in.rules.TickRate), int64(a.Tick-was.Tick))
			}
		}
		*sample = append(*sample, sighting{s, s.Key})
	}
	in.reckon()
}

// limit returns the last tick at which there is anything to draw.
func (in *interpolation) limit() game.Tick {
	return game.Tick(in.buffer.Newest().Tick) + in.rules.TickRate.Ticks(in.patience)
}

// dry reports whether m lies beyond the newest sample, where all is guesswork.
// Dead reckoning is always there, and mends its own errors.
func (in *interpolation) dry(m predict.Moment) bool {
	return in.following != Reckon && m > predict.Moment(in.buffer.Newest().Tick)
}

// place appends the units as they were at m. A unit appears and goes at its own
// tick, even between two samples, and never slides to or from where it was not.
func (in *interpolation) place(m predict.Moment, units []Unit) []Unit {
	if in.drawn = m; in.following == Reckon {
		return in.placeReckoned(m, units)
	}
	from, to, _ := in.buffer.Around(m)
	earlier, later, newest := from.State, to.State, cursor(in.buffer.Newest().State)
	for len(earlier) > 0 || len(later) > 0 {
		var a, b *sighting
		if len(later) == 0 || len(earlier) > 0 && earlier[0].ID <= later[0].ID {
			a, earlier = &earlier[0], earlier[1:]
		}
		if len(later) > 0 && (a == nil || a.ID == later[0].ID) {
			b, later = &later[0], later[1:]
		}
		if a == nil || b == nil || a.Since != b.Since {
			if a = in.either(a, b, m); a == nil {
				continue
			}
			b = a
		}
		last := newest.seek(a.ID)
		if last == nil {
			last = b
		}
		u := a.unit()
		u.Host, u.HostFacing = tiles(last.Pos), last.Facing.Radians()
		in.follow(&u, a, b, m)
		units = append(units, u)
	}
	return units
}

// either chooses what to draw at m of a unit that came or went between two
// samples: the earlier sighting, the later, or neither.
func (in *interpolation) either(a, b *sighting, m predict.Moment) *sighting {
	if b != nil && predict.Moment(b.Since) <= m {
		return b
	}
	if a != nil {
		if gone := in.departure(a.ID); gone != nil && gone.Since > a.Since && predict.Moment(gone.Since) <= m {
			return nil
		}
	}
	return a
}

// departure returns the latest departure of a unit that is still remembered, or nil.
func (in *interpolation) departure(id game.UnitID) *snapshot.Sighting {
	for i := range slices.Backward(in.departed) {
		if in.departed[i].ID == id {
			return &in.departed[i]
		}
	}
	return nil
}

// left returns why a unit that is no longer drawn has gone.
func (in *interpolation) left(id game.UnitID) snapshot.Cause {
	if gone := in.departure(id); gone != nil {
		return gone.Cause
	}
	return snapshot.Fog
}

// came returns why a unit that is newly drawn has appeared.
func (in *interpolation) came(id game.UnitID) snapshot.Cause {
	newest := cursor(in.buffer.Newest().State)
	if s := newest.seek(id); s != nil {
		return s.Cause
	}
	return snapshot.Fog
}

// sample returns the units as they were at a tick, going by the first sample from then on.
func (in *interpolation) sample(tick predict.Tick) []sighting {
	from, to, _ := in.buffer.Around(predict.Moment(tick))
	switch {
	case from.Tick == tick:
		return from.State
	case to.Tick > tick:
		return to.State
	default:
		return nil // the host has not spoken of that tick
	}
}

// forget lets go of what no moment from m on will need.
func (in *interpolation) forget(m predict.Moment) {
	// Dead reckoning draws the present, but shots and departures are shown as they are heard of.
	m = min(m, predict.Moment(in.buffer.Newest().Tick))
	in.buffer.Forget(m)
	// Word of a departure can come late, so it is kept until the unit is in no sample.
	oldest, _, _ := in.buffer.Around(m)
	in.departed = slices.DeleteFunc(in.departed, func(s snapshot.Sighting) bool {
		return oldest.Tick >= predict.Tick(s.Tick)
	})
	in.moves = slices.DeleteFunc(in.moves, func(s game.Spell) bool { return oldest.Tick > predict.Tick(s.Lands(&in.rules)) })
}
