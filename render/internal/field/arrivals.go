package field

import (
	"time"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The effects of something coming, going or changing hands.

// departure is an afterimage, and a ring that falls in on it.
var departure = style{life: 750 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Glow, at, p.tile*0.9, 0, e.colour.Light(0.45*left))
	p.batch.Sprite(&p.figures[e.kind].Outline, at, p.tile*(1-0.5*t*t), heading(e.kind, e.facing), e.colour.Mix(palette.White, 0.5).Light(left))
	p.batch.Sprite(&p.atlas.Ring, at, p.tile*(0.95-0.85*easeOut(t)), 0, e.colour.Light(0.7*left))
	p.pillar(at, left*left, e.colour)
}}

// arrival is a flash, a ring that spreads and a few sparks.
var arrival = style{life: 550 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Shockwave, at, p.tile*(0.4+0.8*easeOut(t)), 0, e.colour.Light(0.7*left))
	p.batch.Sprite(&p.atlas.Flare, at, p.tile*(0.5+0.9*left), 0, hot(e.colour).Light(0.75*left*left))
	p.sparks(e, at, t, 5, 1.5, e.colour)
}}

// pillar is a shaft of light that stands on a point, and thins.
func (p *Painter) pillar(at pixel.Point, left float64, colour palette.Color) {
	p.batch.Line(at, p.above(at, 2), 0.4*p.tile*left, colour.Light(0.7*left), palette.Color{})
	p.batch.Line(at, p.above(at, 2), 0.08*p.tile*left, hot(colour).Light(left), palette.Color{})
}

// assembly is a new unit's outline closing on it as it cools.
var assembly = style{life: 700 * time.Millisecond, reach: 4, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Glow, at, p.tile*0.9, 0, hot(e.colour).Light(left*left))
	p.batch.Sprite(&p.figures[e.kind].Outline, at, p.tile*(1.8-0.8*easeOut(t)), heading(e.kind, e.facing), hot(e.colour).Light(left))
}}

// capture is a wave of the new owner's colour.
var capture = style{life: 1100 * time.Millisecond, reach: 4, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Shockwave, at, p.tile*(0.8+2.8*easeOut(t)), 0, e.colour.Light(left))
	p.batch.Sprite(&p.atlas.Flare, at, p.tile*(1+2*left), 0, hot(e.colour).Light(left*left))
	p.sparks(e, at, t, 14, 3.5, e.colour)
}}
