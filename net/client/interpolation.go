package client

import (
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
}

func newInterpolation(rules game.Rules) interpolation {
	return interpolation{rules, predict.NewBuffer[[]snapshot.Sighting](maxSamples)}
}

// addSightings samples every unit's key at the tick of a snapshot.
func (in *interpolation) addSightings(tick game.Tick, sightings []snapshot.Sighting) {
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
		key := snapshot.Key{Tick: a.Tick, Pos: u.Pos, Facing: u.Facing, Walking: u.Walking()}
		if was := earlier.seek(u.ID); was != nil && u.Walking() {
			key.Velocity = u.Pos.Sub(was.Pos).Scale(int64(in.rules.TickRate), int64(a.Tick-was.Tick))
		}
		*sample = append(*sample, snapshot.Sighting{ID: u.ID, Player: u.Player, Kind: u.Kind, Hull: u.Hull, Key: key})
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

// place appends the units as they were at m.
func (in *interpolation) place(m predict.Moment, units []Unit) []Unit {
	from, to, share := in.buffer.Around(m)
	later, newest := cursor(to.State), cursor(in.buffer.Newest().State)
	var reckoned float64 // seconds
	if from == to {
		reckoned = min(max(float64(m-predict.Moment(from.Tick)), 0)/float64(in.rules.TickRate), maxReckoning.Seconds())
	}
	for i := range from.State {
		a := &from.State[i]
		b := later.seek(a.ID)
		if b == nil {
			b = a
		}
		u := Unit{
			ID: a.ID, Player: a.Player, Kind: a.Kind, Hull: a.Hull,
			Pos:    predict.Lerp(tiles(a.Pos), tiles(b.Pos), share).Add(tiles(a.Velocity).Scale(reckoned)),
			Facing: predict.LerpAngle(a.Facing.Radians(), b.Facing.Radians(), share),
			Host:   tiles(b.Pos),
		}
		if last := newest.seek(a.ID); last != nil {
			u.Host = tiles(last.Pos)
		}
		units = append(units, u)
	}
	return units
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
