package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// preview shows what a unit's ability would do if it were cast at the cursor. It asks
// the rules where the cast would go, so it cannot promise what they would not do.
func (p *Painter) preview(u *online.Unit) {
	v, ability := p.scene.View, p.kinds.Ability(u.Kind)
	terrain, colour := v.Rules.Terrain, palette.Own(v.Predicting)
	if u.Cooldown > 0 || u.Doing == game.Stunned || u.Doing == game.Leaping {
		colour = palette.Muted
	}
	origin := terrain.Nearest(fixed(u.Pos))
	aim := terrain.Aim(ability, origin, fixed(p.scene.Cursor))
	from, to := p.screen(u.Pos), p.screen(camera.Tiles(aim))
	if reach := ability.Range.Tiles() * p.tile; reach > 0 {
		p.batch.Band(from, reach-0.7*p.tile, reach, palette.Color{}, colour.Light(0.07))
		p.batch.Arc(from, reach, 0, 2*math.Pi, 1.2*p.hair, colour.Fade(0.4))
	}
	p.batch.Sprite(&p.atlas.Ring, from, p.ringRadius(u.Kind)*p.tile, 0, colour)

	switch ability.Effect {
	case game.Dash:
		p.course = terrain.Way(p.course[:0], origin, aim)
		p.previewDash(u.Kind, from, p.course, colour)
	case game.Rail:
		p.previewRail(from, terrain.Beam(ability, origin, aim), colour)
	case game.Barrage:
		p.dotted(p.lob(from, to, barrageRise), colour)
		p.previewBlast(camera.Tiles(aim), ability.Radius, colour)
		p.batch.Sprite(&p.atlas.Reticle, to, 0.3*p.legible(), 0, colour)
	case game.Slam:
		p.previewBlast(u.Pos, ability.Radius, colour)
		p.spokes(from, (ability.Radius.Tiles()-0.6+0.35*math.Mod(1.5*p.clock, 1))*p.tile, 0, colour.Fade(0.8))
	case game.Leap:
		p.batch.Line(from, to, p.hair, colour.Fade(0.1), colour.Fade(0.3))
		p.dotted(p.lob(from, to, leapRise), colour)
		p.standIn(u.Kind, to, bearing(from, to), colour)
	case game.Blink:
		p.previewRecall(from, colour)
	case game.NoEffect:
	}
}

func (p *Painter) previewDash(kind game.Kind, from pixel.Point, way []game.Vec, colour palette.Color) {
	pitch := 0.7 * p.legible()
	next, angle := (1+math.Mod(4*p.clock, 1))*pitch, 0.0
	for _, corner := range way {
		to := p.screen(camera.Tiles(corner))
		length := to.Sub(from).Len()
		angle = bearing(from, to)
		p.batch.Line(from, to, 0.3*p.tile, colour.Light(0.22), colour.Light(0.22))
		for ; next < length; next += pitch {
			p.batch.Sprite(&p.atlas.Chevron, along(from, angle, next), 0.2*pitch, angle, colour.Fade(0.9))
		}
		from, next = to, next-length
	}
	p.standIn(kind, from, angle, colour)
}

// standIn is a unit's outline where it would end up.
func (p *Painter) standIn(kind game.Kind, at pixel.Point, facing float64, colour palette.Color) {
	p.batch.Sprite(&p.atlas.Glow, at, 0.9*p.tile, 0, colour.Light(0.25))
	p.batch.Sprite(&p.figures[kind].Outline, at, p.tile, facing, colour)
	p.batch.Sprite(&p.atlas.Selection, at, 1.2*p.ringRadius(kind)*p.tile, p.clock, colour)
}

// struck returns the enemy that a beam would hit first, as units are drawn, or nil.
func struck(v *online.View, beam game.Beam) (victim *online.Unit, distance game.Fixed) {
	for i := range v.Units {
		u := &v.Units[i]
		if d, hit := beam.Strikes(fixed(u.Pos), v.Rules.Kinds.Stats(u.Kind).Radius); hit && v.Rules.Hostile(v.Player, u.Player) && (victim == nil || d < distance) {
			victim, distance = u, d
		}
	}
	return victim, distance
}

func (p *Painter) previewRail(from pixel.Point, beam game.Beam, colour palette.Color) {
	end := p.screen(camera.Tiles(beam.End()))
	angle, stop := bearing(from, end), end
	if victim, distance := struck(p.scene.View, beam); victim != nil {
		stop = along(from, angle, distance.Tiles()*p.tile)
		p.batch.Line(stop, end, p.hair, colour.Fade(0.25), colour.Fade(0.25))
		p.batch.Sprite(&p.atlas.Glow, p.screen(victim.Pos), 1.6*p.ringRadius(victim.Kind)*p.tile, 0, palette.Hostile.Light(0.45))
		p.batch.Sprite(&p.atlas.Reticle, p.screen(victim.Pos), 1.6*p.ringRadius(victim.Kind)*p.tile, 2*p.clock, hot(palette.Hostile))
	}
	p.batch.Line(from, stop, 0.22*p.tile, colour.Light(0.15), colour.Light(0.3))
	p.batch.Line(from, stop, 1.4*p.hair, colour.Fade(0.5), colour)
	across := along(pixel.Point{}, angle+math.Pi/2, 0.25*p.legible())
	p.batch.Line(end.Sub(across), end.Add(across), 2*p.hair, colour, colour)
}

// caught reports whether a blast of the player's would hit a unit where it is drawn.
func caught(v *online.View, u *online.Unit, centre game.Vec, radius game.Fixed) bool {
	at := fixed(u.Pos)
	return v.Rules.Hostile(v.Player, u.Player) && u.Doing != game.Leaping &&
		at.Within(radius+v.Rules.Kinds.Stats(u.Kind).Radius, centre) && v.Rules.Terrain.Sees(centre, at)
}

func (p *Painter) previewBlast(centre predict.Vec, radius game.Fixed, colour palette.Color) {
	at := p.screen(centre)
	p.softBlast(at, radius.Tiles(), colour.Light(0.16))
	p.batch.Arc(at, radius.Tiles()*p.tile, 0, 2*math.Pi, 1.6*p.hair, colour.Fade(0.9))
	for _, f := range p.visible {
		if caught(p.scene.View, f.Unit, fixed(centre), radius) {
			p.batch.Sprite(&p.atlas.Selection, f.at, p.ringRadius(f.Kind)*p.tile, 0, hot(palette.Hostile))
		}
	}
}

// previewRecall ties each unit that would come to the Core.
func (p *Painter) previewRecall(core pixel.Point, colour palette.Color) {
	p.dashed(core, 3*p.tile, 1.6*p.hair, colour)
	p.spokes(core, (2.8-0.5*math.Mod(1.5*p.clock, 1))*p.tile, math.Pi, colour.Fade(0.8))
	selected := p.scene.Selection.Units()
	for i := 0; i < len(selected); i += len(selected)/mostRoutes + 1 {
		if u := p.scene.View.Find(selected[i]); u != nil && u.Doing != game.Stunned && u.Doing != game.Leaping {
			p.stretch(p.screen(u.Pos), core, 1.2*p.hair, colour.Fade(0.6), colour.Fade(0.05))
		}
	}
}

// spokes draws a circle of chevrons, each turned by an angle from pointing outward.
func (p *Painter) spokes(at pixel.Point, radius, turn float64, colour palette.Color) {
	const count = 8
	for i := range count {
		angle := 2 * math.Pi * (float64(i) + 0.5) / count
		p.batch.Sprite(&p.atlas.Chevron, along(at, angle, radius), 0.17*p.tile, angle+turn, colour)
	}
}
