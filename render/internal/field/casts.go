package field

import (
	"math"

	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// nearness returns how much of the time from a cast's start to its landing has passed.
func (p *Painter) nearness(c *online.Cast) float64 {
	ability := p.kinds.Ability(c.Kind)
	windUp := float64(ability.WindUp) / float64(ability.WindUp+ability.Lasts)
	if c.Flying {
		return windUp + (1-windUp)*c.Progress
	}
	return windUp * c.Progress
}

// warnings marks the ground where each cast will land. They differ in shape as
// well as in colour: a broken ring is a cast that the host has yet to accept, a plain
// one is a friend's, and an enemy's is filled, with arrows that point the way out.
func (p *Painter) warnings() {
	v := p.scene.View
	for i := range v.Casts {
		c := &v.Casts[i]
		at, tiles := p.screen(c.To), p.kinds.Ability(c.Kind).Radius.Tiles()
		if !p.shows(at, tiles+feather) {
			continue
		}
		radius, near := tiles*p.tile, p.nearness(c)
		switch {
		case !c.Confirmed:
			p.dashed(at, radius, 1.6*p.hair, palette.Predicted.Fade(0.9))
			p.batch.Arc(at, radius*near, 0, 2*math.Pi, 1.2*p.hair, palette.Predicted.Fade(0.45))
		case v.Rules.Hostile(v.Player, c.Player):
			p.softBlast(at, tiles, palette.Hostile.Fade(0.24+0.06*math.Sin(16*p.clock)))
			p.batch.Band(at, 0, radius*near, palette.Hostile.Light(0.05), palette.Hostile.Light(0.35))
			p.batch.Arc(at, radius, 0, 2*math.Pi, 2.2*p.hair, palette.Hostile)
			p.spokes(at, radius-0.3*p.tile, 0, palette.Hostile.Mix(palette.White, 0.3))
		default:
			team := p.teams.Of(c.Player)
			p.batch.Band(at, radius-feather*p.tile, radius, palette.Color{}, team.Light(0.2))
			p.batch.Arc(at, radius, 0, 2*math.Pi, 1.6*p.hair, team.Fade(0.9))
			p.batch.Arc(at, radius*near, 0, 2*math.Pi, 1.2*p.hair, team.Fade(0.6))
		}
	}
}

// casts draws the wind-ups, and the shells in the air.
func (p *Painter) casts() {
	for i := range p.scene.View.Casts {
		switch c := &p.scene.View.Casts[i]; {
		case c.Flying:
			p.heavyShell(c)
		case c.Unit != 0 && p.shows(p.screen(c.From), figureReach):
			p.windUp(c)
		}
	}
}

// windUp is light gathering on a caster. It stays thin, and in the colour of
// prediction, until the host has accepted the cast.
func (p *Painter) windUp(c *online.Cast) {
	const motes = 7
	at, t, colour := p.screen(c.From), c.Progress, palette.Predicted
	if c.Confirmed {
		colour = p.teams.Of(c.Player)
		p.batch.Sprite(&p.atlas.Glow, at, p.tile*(0.5+0.6*t), 0, colour.Light(0.2+0.5*t))
		p.batch.Sprite(&p.atlas.Flare, at, p.tile*t*t, t, hot(palette.Fire).Light(t))
	}
	for i := range motes {
		angle, fall := 2*math.Pi*float64(i)/motes+t, math.Mod(1.5*t+0.43*float64(i), 1)
		far := p.tile * (1.2 - 0.9*fall)
		p.batch.Line(along(at, angle, far+0.3*p.tile), along(at, angle, far), 0.05*p.tile, palette.Color{}, colour.Light(1.3*fall))
	}
	p.dial(at, 1.15*p.ringRadius(c.Kind)*p.tile, 2*p.hair, t, colour)
}

// heavyShell is a Barrage's shell over its shadow. One whose gun is out of sight
// drops from straight above, so that it gives nothing away.
func (p *Painter) heavyShell(c *online.Cast) {
	const joints, trail = 10, 0.3
	from, to, t, colour := p.screen(c.From), p.screen(c.To), c.Progress, p.teams.Of(c.Player)
	if !pixel.Span(from, to).Grow((barrageRise + 1) * p.tile).Overlaps(p.view) {
		return
	}
	path, first, shown := p.lob(from, to, barrageRise), 0.0, 1.0
	if c.Unit == 0 {
		if first, shown = 0.5, min(6*(t-0.5), 1); shown <= 0 {
			return
		}
	}
	for i := range joints {
		near, far := float64(i)/joints, float64(i+1)/joints
		a, b := path.at(max(t-trail*near, first)), path.at(max(t-trail*far, first))
		p.batch.Line(a, b, 0.2*p.tile*(1-0.6*near), colour.Light(0.7*shown*(1-near)), colour.Light(0.7*shown*(1-far)))
		p.batch.Line(a, b, 0.05*p.tile, hot(palette.Fire).Light(shown*(1-near)), hot(palette.Fire).Light(shown*(1-far)))
	}
	size := p.tile * (1 + 2*t*(1-t))
	p.batch.Sprite(&p.atlas.Glow, between(from, to, t), 0.3*size, 0, palette.Black.Fade(0.8*shown))
	p.batch.Sprite(&p.atlas.Glow, path.at(t), 0.55*size, 0, colour.Light(shown))
	p.batch.Sprite(&p.atlas.Disc, path.at(t), 0.13*size, 0, hot(palette.Fire).Fade(shown))
	p.batch.Sprite(&p.atlas.Flare, path.at(t), 0.45*size, 6*t, palette.White.Light(0.8*shown))
}
