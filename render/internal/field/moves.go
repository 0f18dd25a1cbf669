package field

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// trailEvery is the time between the afterimages of a dash.
const trailEvery = 50 * time.Millisecond

// The effects of dashing, leaping and being thrown.

// track starts the effects that follow from how units move. They have no events,
// so they are also right for a unit that comes into sight part-way, or is corrected.
func (e *Effects) track(v *online.View, now time.Time) {
	on := func(u *online.Unit) effect {
		return effect{began: now, at: u.Pos, to: u.Pos, colour: e.teams.Of(u.Player), kind: u.Kind, facing: u.Facing}
	}
	for _, id := range e.airborne {
		if u := v.Find(id); u != nil && u.Doing != game.Leaping {
			e.start(&e.remains, mostRemains, &dust, on(u))
		}
	}
	e.airborne = e.airborne[:0]

	gap := now.Sub(e.trailed)
	due := gap >= trailEvery
	if due {
		e.trailed = now
	}
	for i := range v.Units {
		switch u := &v.Units[i]; {
		case u.Doing == game.Leaping:
			e.airborne = append(e.airborne, u.ID)
		case !due || u.Speed < 1:
		case u.Doing == game.Dashing:
			next := on(u)
			next.to = predict.Vec(along(pixel.Point(u.Pos), u.Facing, -u.Speed*min(gap, 2*trailEvery).Seconds()))
			e.play(&afterimage, next)
		case u.Doing == game.Stunned:
			e.play(&skid, on(u))
		}
	}
}

// boost is the kick with which a dash starts.
var boost = style{life: 350 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Glow, at, 0.9*p.tile, 0, e.colour.Light(0.7*left))
	p.batch.Sprite(&p.atlas.Slash, along(at, e.facing, -0.5*p.tile*easeOut(t)), p.tile*(0.45+0.5*easeOut(t)), e.facing+math.Pi, hot(e.colour).Light(1.2*left))
}}

// afterimage is a dashing unit's outline, and the piece of its trail back to the one before.
var afterimage = style{life: 420 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	older := max(left-float64(trailEvery)/float64(e.life), 0)
	p.batch.Line(at, p.screen(e.to), 0.26*p.tile, e.colour.Light(0.7*left*left), e.colour.Light(0.7*older*older))
	p.batch.Line(at, p.screen(e.to), 0.05*p.tile, hot(e.colour).Light(left*left), hot(e.colour).Light(older*older))
	p.batch.Sprite(&p.figures[e.kind].Outline, at, p.tile*(1-0.35*t), e.facing, e.colour.Light(0.5*left))
}}

var skid = style{life: 500 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	p.batch.Sprite(&p.atlas.Cloud, at, p.tile*(0.25+0.25*t), 6*e.luck, palette.Dust.Fade(0.4*(1-t)))
}}

// dust is raised where a leap starts and where it ends.
var dust = style{life: 600 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	p.puffs(e, at, t, 9, 1.15)
	p.batch.Arc(at, p.tile*(0.4+0.8*easeOut(t)), 0, 2*math.Pi, 0.06*p.tile, e.colour.Light(0.8*(1-t)*(1-t)))
}}

// puffs draws a ring of dust that rolls out to about so many tiles.
func (p *Painter) puffs(e *effect, at pixel.Point, t float64, count int, tiles float64) {
	for i := range count {
		angle, far := 2*math.Pi*(float64(i)+e.chance(i))/float64(count), tiles*(0.75+0.25*e.chance(count+i))
		where := along(at, angle, far*p.tile*(0.35+0.65*easeOut(t)))
		p.batch.Sprite(&p.atlas.Cloud, where, p.tile*(0.28+0.27*t), angle+t, palette.Dust.Fade(0.55*(1-t)))
	}
}

// touchdown is a ring that closes on where a leap will end. It lasts as long as its leap.
var touchdown = style{reach: 1, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	p.batch.Sprite(&p.atlas.Selection, at, p.tile*(0.9-0.35*t), 2*t, e.colour.Fade(0.3+0.5*t))
}}

// leaper draws a unit in the air, over its shadow and over all that stands.
func (p *Painter) leaper(f figure) {
	at, size := p.aloft(f)
	p.batch.Sprite(&f.art.Wholes[p.teams[f.Player]], f.at, p.tile*(1-0.2*f.Height), f.Facing, palette.Black.Fade(0.75-0.2*f.Height))
	p.batch.Sprite(&p.atlas.Glow, at, 0.9*size, 0, p.teams.Of(f.Player).Light(0.35*f.Height))
	p.batch.Sprite(&p.atlas.Exhaust, along(at, f.Facing, 0.6*f.art.Back*size), 1.2*size*f.Height, f.Facing, hot(p.teams.Of(f.Player)).Light(1))
	p.batch.Sprite(f.art.Legs(0, 0), at, size, f.Facing, palette.White)
	p.body(f)
}
