package client

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

const (
	// maxReckoning is how long units carry on as they were going when the buffer
	// has run dry. After that they stand, sooner than wander far from the truth.
	maxReckoning = 200 * time.Millisecond
	// maxSamples covers the longest buffer at the highest tick rate.
	maxSamples = 64
)

// interpolation draws units in the past, between the snapshots on either side.
type interpolation struct {
	rules  game.Rules
	buffer *predict.Buffer[[]snapshot.Sighting] // each sorted by ID
	// departed are the units that have died or gone out of sight, and are still in some sample.
	departed []snapshot.Sighting
}

func newInterpolation(rules game.Rules) interpolation {
	return interpolation{rules: rules, buffer: predict.NewBuffer[[]snapshot.Sighting](maxSamples)}
}

// addSightings samples every other unit's key at the tick of the newest snapshot.
func (in *interpolation) addSightings(d *snapshot.Decoder) {
	tick, sightings := d.Tick(), d.Others()
	for _, gone := range d.Departed() {
		gone.Tick = tick // the first sample without it
		in.departed = append(in.departed, gone)
	}
	sample := in.buffer.Put(predict.Tick(tick))
	*sample = append((*sample)[:0], sightings...)
	for i := range *sample {
		s := &(*sample)[i]
		s.Key = s.At(tick, in.rules.TickRate)
	}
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
		}
		if was := earlier.seek(u.ID); was != nil {
			s.Since = was.Since
			if u.Striding() {
				s.Velocity = u.Pos.Sub(was.Pos).Scale(int64(in.rules.TickRate), int64(a.Tick-was.Tick))
			}
		}
		*sample = append(*sample, s)
	}
}

// limit returns the last tick at which there is anything to draw.
func (in *interpolation) limit() game.Tick {
	return game.Tick(in.buffer.Newest().Tick) + in.rules.TickRate.Ticks(maxReckoning)
}

// dry reports whether m lies beyond the newest sample, where all is guesswork.
func (in *interpolation) dry(m predict.Moment) bool {
	return m > predict.Moment(in.buffer.Newest().Tick)
}

// place appends the units as they were at m. A unit appears and goes at its own
// tick, even between two samples, and never slides to or from where it was not.
func (in *interpolation) place(m predict.Moment, units []Unit) []Unit {
	from, to, share := in.buffer.Around(m)
	var reckoned float64 // seconds
	if from == to {
		reckoned = min(max(float64(m-predict.Moment(from.Tick)), 0)/float64(in.rules.TickRate), maxReckoning.Seconds())
	}
	earlier, later, newest := from.State, to.State, cursor(in.buffer.Newest().State)
	for len(earlier) > 0 || len(later) > 0 {
		var a, b *snapshot.Sighting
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
		units = append(units, Unit{
			ID: a.ID, Player: a.Player, Kind: a.Kind, Hull: a.Hull, Shield: a.Shield, Firing: a.Firing, Target: a.Target,
			Pos:    predict.Lerp(tiles(a.Pos), tiles(b.Pos), share).Add(tiles(a.Velocity).Scale(reckoned)),
			Facing: predict.LerpAngle(a.Facing.Radians(), b.Facing.Radians(), share),
			Host:   tiles(last.Pos), HostFacing: last.Facing.Radians(),
		})
	}
	return units
}

// either chooses what to draw at m of a unit that came or went between two
// samples: the earlier sighting, the later, or neither.
func (in *interpolation) either(a, b *snapshot.Sighting, m predict.Moment) *snapshot.Sighting {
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

// died reports whether a unit that is no longer drawn has died, rather than gone out of sight.
func (in *interpolation) died(id game.UnitID) bool {
	gone := in.departure(id)
	return gone != nil && gone.Cause == snapshot.Died
}

// built reports whether a unit that is newly drawn came out of a Core.
func (in *interpolation) built(id game.UnitID) bool {
	newest := cursor(in.buffer.Newest().State)
	s := newest.seek(id)
	return s != nil && s.Cause == snapshot.Built
}

// sample returns the units as they were at a tick, going by the first sample from then on.
func (in *interpolation) sample(tick predict.Tick) []snapshot.Sighting {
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
	in.buffer.Forget(m)
	// Word of a departure can come late, so it is kept until the unit is in no sample.
	oldest, _, _ := in.buffer.Around(m)
	in.departed = slices.DeleteFunc(in.departed, func(s snapshot.Sighting) bool {
		return oldest.Tick >= predict.Tick(s.Tick)
	})
}

// cursor walks a sample in step with another.
type cursor []snapshot.Sighting

// seek returns the sighting of a unit, or nil. IDs must be sought in ascending order.
func (c *cursor) seek(id game.UnitID) *snapshot.Sighting {
	for len(*c) > 0 && (*c)[0].ID < id {
		*c = (*c)[1:]
	}
	if len(*c) == 0 || (*c)[0].ID != id {
		return nil
	}
	return &(*c)[0]
}
