package field

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The effects of the abilities that deal damage, and of any that is refused.

// showCast starts the effects of one stage of a cast. Wind-ups and shells in flight
// are not effects: they are drawn from the view, and so end the moment that it drops them.
func (e *Effects) showCast(event *online.Event, ability *game.Ability, next effect) {
	next.facing = bearing(pixel.Point(event.From), pixel.Point(event.To))
	atCaster, atTarget := next, next
	atCaster.to, atTarget.at = event.From, event.To

	switch does, hidden := ability.Effect, event.Unit == 0; {
	case event.Kind == online.Refused:
		e.playing = slices.DeleteFunc(e.playing, func(old effect) bool { return old.press != 0 && old.press == event.Press })
		atCaster.follows = event.Unit
		e.play(&fizzle, atCaster)

	case event.Kind == online.Landed && does == game.Rail:
		atTarget.follows = event.Target
		e.play(&railHit, atTarget)
	case event.Kind == online.Landed && does == game.Barrage:
		e.start(&e.remains, mostRemains, &crater, atTarget)
		e.play(&burst, atTarget)
	case event.Kind == online.Landed:
		e.play(&shockwave, atTarget)

	case does == game.Rail && hidden:
		e.play(&railBeam, atTarget) // only its end is known
	case hidden:
	case does == game.Rail:
		e.play(&railBeam, next)
	case event.Kind == online.Launched:
		e.play(&launch, atCaster)
	case does == game.Dash:
		e.play(&boost, atCaster)
	case does == game.Leap:
		e.start(&e.remains, mostRemains, &dust, atCaster)
		atTarget.lasts = ability.Lasts
		e.play(&touchdown, atTarget)
	}
}

// railBeam is there at once, and leaves coils that widen in the air. It may be a
// prediction, so nothing in it says that it hit.
var railBeam = style{life: 520 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	to, left := p.screen(e.to), 1-t
	p.batch.Sprite(&p.atlas.Glow, to, 0.7*p.tile, 0, e.colour.Light(left*left))
	muzzle := p.figures[e.kind].Muzzle * p.tile
	length := to.Sub(at).Len() - muzzle
	if length <= 0 {
		return
	}
	from, heart := along(at, e.facing, muzzle), palette.White.Light(1.5*left*left)
	p.softBeam(from, to, p.kinds.Ability(e.kind).Radius.Tiles(), e.colour.Light(1.2*left*left))
	p.batch.Line(from, to, max(0.11*p.tile*left, p.hair), heart, heart)
	for d := (0.3 + 0.5*t) * p.tile; d < length; d += 0.7 * p.tile {
		size := p.tile * (0.16 + 0.26*easeOut(t))
		p.batch.Sprite(&p.atlas.Slash, along(from, e.facing, d-size), size, e.facing, hot(e.colour).Light(0.9*left))
	}
	p.batch.Sprite(&p.atlas.Flare, from, 1.2*p.tile*left, e.facing, hot(e.colour).Light(1.3*left))
}}

// railHit is the host's word that a Rail struck: a white cross, and a spray out of the far side.
var railHit = style{life: 420 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Glow, at, 1.2*p.tile, 0, e.colour.Light(0.5*left*left))
	p.batch.Sprite(&p.atlas.Shockwave, at, p.tile*(0.4+0.8*easeOut(t)), 0, hot(e.colour).Light(0.8*left))
	p.batch.Sprite(&p.atlas.Flare, at, p.tile*(0.8+1.2*left), math.Pi/4, palette.White.Light(left))
	p.sparks(e, along(at, e.facing, 0.6*p.tile*easeOut(t)), t, 9, 1.4, palette.Fire)
}}

// launch is the flash and smoke of a Barrage's gun.
var launch = style{life: 500 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	p.puffs(e, at, t, 6, 0.9)
	p.fireball(e, p.above(at, 0.2+0.5*easeOut(t)), t, 0.55)
}}

// burst covers the whole of its blast in its first frame, as its damage does.
var burst = style{life: 850 * time.Millisecond, reach: 4, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	const fires = 7
	tiles := p.kinds.Ability(e.kind).Radius.Tiles()
	for i := range fires {
		if burn, ok := phase(t, 0.02*float64(i), 0.85+0.02*float64(i)); ok {
			angle := 2 * math.Pi * (float64(i) + e.chance(i)) / fires
			p.fireball(e, along(at, angle, tiles*p.tile*(0.55+0.15*easeOut(burn))), 0.2+0.8*burn, 0.42*tiles)
		}
	}
	p.fireball(e, at, 0.15+0.85*t, 0.7*tiles)
	if flash, ok := phase(t, 0, 0.6); ok {
		left := 1 - flash
		p.softBlast(at, tiles, palette.Fire.Mix(e.colour, 0.3).Light(0.65*left*left))
		p.batch.Sprite(&p.atlas.Flare, at, 1.6*tiles*p.tile*left, 0, palette.White.Light(left*left))
	}
	p.sparks(e, at, t, 14, 1.7*tiles, palette.Fire)
}}

// crater is scorched ground that cools and fades.
var crater = style{life: 6 * time.Second, reach: 2, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size := 0.8 * p.kinds.Ability(e.kind).Radius.Tiles() * p.tile
	scorch := palette.Fire.Light(0.3 * max(1-7*t, 0))
	scorch.A = float32(0.6 * min(2*(1-t), 1))
	p.batch.Sprite(&p.atlas.Cloud, at, size, 2*math.Pi*e.luck, scorch)
}}

// shockwave is a Slam: its whole reach lights at once, and a front runs out to the rim.
var shockwave = style{life: 600 * time.Millisecond, reach: 4, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	const cracks = 9
	tiles, left := p.kinds.Ability(e.kind).Radius.Tiles(), 1-t
	p.softBlast(at, tiles, e.colour.Light(0.6*left*left))
	for i := range cracks {
		angle, light := 2*math.Pi*(float64(i)+0.6*e.chance(i))/cracks, hot(e.colour).Light(1.2*left*left)
		bend := along(at, angle+0.5*(e.chance(cracks+i)-0.5), 0.45*tiles*p.tile)
		p.batch.Line(along(at, angle, 0.5*p.tile), bend, 0.07*p.tile, light, light.Fade(0.7))
		p.batch.Line(bend, along(at, angle, 0.85*tiles*p.tile), 0.05*p.tile, light.Fade(0.7), palette.Color{})
	}
	front := tiles * p.tile * (0.3 + 0.7*easeOut(min(2.5*t, 1)))
	p.batch.Arc(at, front, 0, 2*math.Pi, 0.22*p.tile, hot(e.colour).Light(left*left))
	p.puffs(e, at, t, 14, tiles+feather)
}}

// fizzle is a cast breaking off: its ring falls to pieces, in the colour of a hard correction.
var fizzle = style{life: 650 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	const pieces = 6
	const widest = 0.7 // tiles: a refused Recall is shown on one of its passengers, and not on the Core
	left, radius := 1-t, 1.15*min(p.ringRadius(e.kind), widest)*p.tile
	p.batch.Sprite(&p.atlas.Cloud, p.above(at, 0.3+0.7*t), p.tile*(0.35+0.35*t), 3*t, palette.Dust.Fade(0.7*left))
	for i := range pieces {
		angle := 2 * math.Pi * float64(i) / pieces
		centre := along(p.above(at, -0.4*t*t), angle, 0.45*p.tile*easeOut(t)*(0.5+e.chance(i)))
		p.batch.Arc(centre, radius, angle-0.4*left, angle+0.4*left, 2.2*p.hair, palette.Hard.Fade(1-t*t))
	}
	p.sparks(e, at, t, 5, 0.9, palette.Predicted)
}}
