package client

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

// Following is a way to draw units that are not predicted.
type Following uint8

// The ways of following. The first three interpolate, and differ only when
// snapshots are far apart.
const (
	// Linear draws a unit in the past, on a straight line between two known places.
	Linear Following = iota
	// Spline does so on a curve that matches its velocity at both.
	Spline
	// Route does so along the way that it must have walked, round the walls.
	Route
	// Reckon draws it in the present, by dead reckoning from the newest known place.
	Reckon
)

// patience returns for how long past the newest snapshot units carry on as they
// were going. After that they stand, sooner than wander far from the truth.
func (f Following) patience() time.Duration {
	if f == Reckon {
		return time.Second
	}
	return 200 * time.Millisecond
}

func (in *interpolation) choose(c choices) {
	in.reckoning.mending = c.mending
	if in.following != c.following {
		in.following, in.reckoning.units = c.following, in.reckoning.units[:0]
		in.reckon()
	}
	// Coming from dead reckoning, the drawn time takes a while to fall back among
	// the samples. Until it has, less patience would pull every unit backward.
	if in.patience < in.following.patience() || in.drawn <= predict.Moment(in.buffer.Newest().Tick) {
		in.patience = in.following.patience()
	}
}

// follow sets u's place at m, given its sightings on either side. They are one
// and the same where there is only one.
func (in *interpolation) follow(u *Unit, a, b *sighting, m predict.Moment) {
	rate := in.rules.TickRate
	from, to := a.Key, b.Key
	// A key point between the two samples takes the place of one of them.
	via := func(k snapshot.Key) {
		switch {
		case k.Tick <= from.Tick || k.Tick >= to.Tick:
		case predict.Moment(k.Tick) <= m:
			from = k
		default:
			to = k
		}
	}
	via(b.origin)
	if leap := in.act(u, m); u.Doing == game.Leaping {
		return
	} else if leap != nil {
		via(snapshot.Key{Tick: leap.Since - 1, Pos: leap.From, Facing: from.Facing})
		via(snapshot.Key{Tick: leap.Lands(&in.rules), Pos: leap.To, Facing: to.Facing})
		if a == b && predict.Moment(leap.Lands(&in.rules)) <= m && a.Tick <= leap.Lands(&in.rules) {
			u.Pos = tiles(leap.To)
			return
		}
	}

	if from.Tick == to.Tick {
		u.Pos = in.extrapolate(&from, m)
		return
	}
	share := min(max(float64(m-predict.Moment(from.Tick))/float64(to.Tick-from.Tick), 0), 1)
	u.Facing = predict.LerpAngle(from.Facing.Radians(), to.Facing.Radians(), share)
	switch {
	case in.following == Spline:
		u.Pos = predict.Spline(fixOf(&from, rate), fixOf(&to, rate), timeOf(m, rate))
	case in.following == Route && from.Pos != to.Pos:
		in.corners, in.path = in.rules.Terrain.Way(in.corners[:0], from.Pos, to.Pos), in.path[:0]
		for _, corner := range in.corners {
			in.path = append(in.path, tiles(corner))
		}
		u.Pos = predict.Along(in.path, share)
	default:
		u.Pos = predict.Lerp(tiles(from.Pos), tiles(to.Pos), share)
	}
}

// extrapolate carries a unit on from its last key when the buffer has run dry.
func (in *interpolation) extrapolate(k *snapshot.Key, m predict.Moment) predict.Vec {
	ahead := min(max(timeOf(m-predict.Moment(k.Tick), in.rules.TickRate), 0), in.patience)
	pos := tiles(k.Pos).Add(tiles(k.Velocity).Scale(ahead.Seconds()))
	if terrain := in.rules.Terrain; in.following == Route && ahead > 0 && k.Velocity != (game.Vec{}) {
		for range 4 { // back off from a wall, by halves
			if at := game.At(pos.X, pos.Y); !terrain.Contains(at) || !terrain.Sees(k.Pos, at) {
				pos = predict.Lerp(tiles(k.Pos), pos, 0.5)
			}
		}
	}
	return pos
}

func fixOf(k *snapshot.Key, rate game.TickRate) predict.Fix {
	return predict.Fix{At: rate.Duration(k.Tick), Pos: tiles(k.Pos), Velocity: tiles(k.Velocity)}
}

// act shows the dash or the leap that u is in at m, and returns any leap of its
// that is near in time. A leap is known whole from its take-off, so its arc is
// exact however few snapshots fall in it.
func (in *interpolation) act(u *Unit, m predict.Moment) (leap *game.Spell) {
	for i := range in.moves {
		s := &in.moves[i]
		if s.Caster != u.ID {
			continue
		}
		start, end := predict.Moment(s.Since-1), predict.Moment(s.Lands(&in.rules))
		during := start <= m && m < end
		if in.rules.Kinds.Ability(s.Kind).Effect == game.Dash {
			if during && u.Doing == game.Nothing {
				u.Doing = game.Dashing
			}
			continue
		}
		if leap = s; during {
			u.Doing, u.Height = game.Leaping, leapHeight(in.rules.Kinds.Ability(s.Kind), s.Since, m, in.rules.TickRate)
			u.Pos, u.Facing = predict.Lerp(tiles(s.From), tiles(s.To), float64((m-start)/(end-start))), s.To.Sub(s.From).Angle().Radians()
		}
	}
	return leap
}

// leapHeight returns the height at m of a leap that began in the step of since.
func leapHeight(leap *game.Ability, since game.Tick, m predict.Moment, rate game.TickRate) float64 {
	share := float64(m-predict.Moment(since-1)) / float64(rate.Ticks(leap.Lasts))
	return max(4*share*(1-share), 0)
}

// keepOutOfWalls holds [Route] to its promise even while a correction, which
// runs straight, is being worked off.
func (v *viewer) keepOutOfWalls() {
	if v.view.Following != Route {
		return
	}
	for i := range v.view.Units {
		u := &v.view.Units[i]
		if at := game.At(u.Pos.X, u.Pos.Y); u.Doing != game.Leaping && !v.rules.Terrain.Fits(at) {
			u.Pos = tiles(v.rules.Terrain.Nearest(at))
		}
	}
}
