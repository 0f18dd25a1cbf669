package online

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Following is a way to draw units that are not predicted.
type Following uint8

// The ways of following. The first three interpolate, and differ only when
// snapshots are far apart.
const (
	// Route, the default, draws a unit in the past, along the way that it must have walked
	// between two known places. It alone never draws one in a wall.
	Route Following = iota
	// Linear does so on a straight line.
	Linear
	// Spline does so on a curve that matches its velocity at both.
	Spline
	// Reckon draws it in the present, by dead reckoning from the newest known place.
	Reckon
)

// Follow implements [client.Presenter]. A leap is known whole from its take-off, so its
// arc is exact however few snapshots fall in it.
func (p *play) Follow(f *client.Figure, from, to *replicate.Pose, m predict.Moment) bool {
	if leap := p.move(game.UnitID(f.ID), game.Leap); leap != nil {
		start, end := predict.Tick(leap.Since-1), predict.Tick(leap.Lands(p.rules))
		switch {
		case p.during(leap, m):
			share := float64(m-predict.Moment(start)) / float64(end-start)
			f.Pos, f.Angle = predict.Lerp(tiles(leap.From), tiles(leap.To), share), leap.To.Sub(leap.From).Angle().Radians()
			return true
		case from.Tick == to.Tick && predict.Moment(end) <= m && from.Tick <= end:
			f.Pos = tiles(leap.To) // the last word is that it is flying, but where it stops is known
			return true
		}
		client.Via(from, to, replicate.Pose{Tick: start, Pos: tiles(leap.From), Angle: from.Angle}, m)
		client.Via(from, to, replicate.Pose{Tick: end, Pos: tiles(leap.To), Angle: to.Angle}, m)
	}
	if p.want.following == Route {
		return p.route(f, from, to, m)
	}
	return false
}

// shortHop is the way, in tiles, that is too short to hold a corner worth a search.
const shortHop = 0.25

// route follows a unit round the walls. It reports false where a straight line will do.
func (p *play) route(f *client.Figure, from, to *replicate.Pose, m predict.Moment) bool {
	terrain, start := p.rules.Terrain, game.At(from.Pos.X, from.Pos.Y)
	if from.Tick == to.Tick {
		const lookAhead = 0.2 // seconds
		ahead := from.Pos.Add(from.Velocity.Scale(lookAhead))
		if end := game.At(ahead.X, ahead.Y); !terrain.Contains(end) || !terrain.Sees(start, end) {
			from.Velocity = predict.Vec{} // it would be carried on into a wall
		}
		return false
	}
	end, way := game.At(to.Pos.X, to.Pos.Y), to.Pos.Sub(from.Pos)
	if way.Dot(way) < shortHop*shortHop || terrain.Clear(start, end) {
		return false
	}
	p.corners, p.path = terrain.Way(p.corners[:0], start, end), p.path[:0]
	for _, corner := range p.corners {
		p.path = append(p.path, tiles(corner))
	}
	share := client.Share(from, to, m)
	f.Pos, f.Angle = predict.Along(p.path, share), predict.LerpAngle(from.Angle, to.Angle, share)
	return true
}

// move returns a unit's latest dash or leap that is near in time, or nil.
func (p *play) move(id game.UnitID, effect game.Effect) *game.Spell {
	for i := range slices.Backward(p.moves) {
		if s := &p.moves[i]; s.Caster == id && p.rules.Kinds.Ability(s.Kind).Effect == effect {
			return s
		}
	}
	return nil
}

func (p *play) during(s *game.Spell, m predict.Moment) bool {
	return predict.Moment(s.Since-1) <= m && m < predict.Moment(s.Lands(p.rules))
}

// act shows the stun, dash or leap that a unit which is not predicted is in at m.
func (p *play) act(u *Unit, stunned bool, m predict.Moment) {
	if leap := p.move(u.ID, game.Leap); leap != nil && p.during(leap, m) {
		u.Doing, u.Height = game.Leaping, leapHeight(p.rules.Kinds.Ability(u.Kind), leap.Since, m, p.rules.TickRate)
	} else if dash := p.move(u.ID, game.Dash); stunned {
		u.Doing = game.Stunned
	} else if dash != nil && p.during(dash, m) {
		u.Doing = game.Dashing
	}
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
