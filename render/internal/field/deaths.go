package field

import (
	"math"
	"time"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The effects of a unit's end.

// fireball is a flame of so many tiles that swells, reddens and turns to smoke.
func (p *Painter) fireball(e *effect, at pixel.Point, t, tiles float64) {
	size, left, turn := tiles*p.tile*(0.6+0.7*easeOut(t)), 1-t, 2*math.Pi*e.chance(-2)
	flame := palette.Fire.Mix(palette.Menace, 0.6*t).Light(1.7 * left * left)
	flame.A = float32(0.8 * min(2*left, 1)) // smoke, which hides what is behind while the fire adds to it
	p.batch.Sprite(&p.atlas.Cloud, at, size, turn+0.5*t, flame)
	if flash, ok := phase(t, 0, 0.5); ok {
		p.batch.Sprite(&p.atlas.Glow, at, 0.8*size, 0, hot(palette.Fire).Light(1.5*(1-flash)))
	}
}

var explosion = style{life: 750 * time.Millisecond, reach: 2, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size := 2.2 * p.kinds.Stats(e.kind).Radius.Tiles()
	p.fireball(e, at, t, size)
	if wave, ok := phase(t, 0, 0.5); ok && p.detail == full {
		p.batch.Sprite(&p.atlas.Shockwave, at, size*p.tile*(0.5+easeOut(wave)), 0, e.colour.Light(0.7*(1-wave)))
	}
	p.sparks(e, at, t, 6, 2*size, palette.Fire)
}}

// meltdown is a Core's end: a flash, a blast wave, and fires that break out one after another.
var meltdown = style{life: 2600 * time.Millisecond, reach: 9, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	const fires = 12
	for i := range fires {
		start := 0.7 * float64(i) / fires
		if burn, ok := phase(t, start, start+0.3); ok {
			where := along(at, 2.4*float64(i), p.tile*(0.6+1.3*e.chance(i)))
			p.fireball(e, where, burn, 0.8+0.7*e.chance(fires+i))
		}
	}
	if blast, ok := phase(t, 0, 0.55); ok {
		left := 1 - blast
		p.fireball(e, at, blast, 2.8)
		p.batch.Sprite(&p.atlas.Shockwave, at, p.tile*(1.5+6*easeOut(blast)), 0, hot(e.colour).Light(0.8*left*left))
		p.batch.Sprite(&p.atlas.Flare, at, 7*p.tile*left, 0, palette.White.Light(left*left))
		p.sparks(e, at, blast, 28, 8, palette.Fire)
	}
}}

// wreck smoulders, lies for a while and fades.
var wreck = style{life: 14 * time.Second, reach: 2, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	light := palette.White.Shade(p.lighting.at(e.at)).Fade(min(3*(1-t), 1))
	p.batch.Sprite(&p.figures[e.kind].Wreck, at, p.tile, heading(e.kind, e.facing+e.chance(0)-0.5), light)
	if cooled, ok := phase(t, 0, 0.25); ok {
		flicker := 0.8 + 0.2*math.Sin(13*p.clock+100*e.luck)
		p.batch.Sprite(&p.atlas.Glow, at, 0.8*p.kinds.Stats(e.kind).Radius.Tiles()*p.tile, 0, palette.Fire.Light(0.7*flicker*(1-cooled)))
	}
}}
