package field

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// The effects that acknowledge an order.

// Order acknowledges an order on the spot. It waits for neither the host nor
// the prediction, so the player always knows that the click was taken.
func (e *Effects) Order(order game.Order, v *online.View, now time.Time) {
	next := effect{began: now, at: camera.Tiles(order.To), to: camera.Tiles(order.To), colour: orderColour(order.Verb, v)}
	mark := func(s *style) { e.start(&e.markers, mostMarkers, s, next) }
	markUnit := func(s *style, u *online.Unit) {
		next.at, next.to, next.follows, next.kind = u.Pos, u.Pos, u.ID, u.Kind
		mark(s)
	}
	markCore := func(s *style) {
		for _, core := range selection.Cores(v) {
			markUnit(s, core)
		}
	}
	switch order.Verb {
	case game.Move, game.AttackMove, game.Patrol:
		if order.Queued {
			mark(&waymark)
		} else {
			mark(&marker)
		}
	case game.Attack:
		if target := v.Find(order.Target); target != nil {
			markUnit(&lockOn, target)
		} else {
			mark(&lockOn)
		}
	case game.Cast:
		mark(&castMark)
	case game.Recall:
		markCore(&beacon)
	case game.Rally:
		mark(&pennant)
	case game.Stop, game.Hold:
		for _, id := range order.Units {
			if u := v.Find(id); u != nil {
				markUnit(&halt, u)
			}
		}
	case game.Build, game.Cancel, game.Repeat, game.NoRepeat:
		markCore(&halt)
	}
}

// orderColour tells orders to fight from orders to go.
func orderColour(verb game.Verb, v *online.View) palette.Color {
	if verb.Walks() && verb != game.Move {
		return palette.Hostile
	}
	return palette.Own(v.Predicting)
}

// marker is four chevrons that close on a point. It is brightest in its first frame.
var marker = style{life: 650 * time.Millisecond, reach: 1, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size, colour := p.legible(), e.colour
	solid := colour.Fade(1 - t*t*t)
	p.batch.Sprite(&p.atlas.Glow, at, size, 0, colour.Light(0.4*(1-t)))
	p.batch.Sprite(&p.atlas.Shockwave, at, size*(0.3+0.7*easeOut(t)), 0, colour.Fade(0.9*(1-t)))
	p.batch.Sprite(&p.atlas.Disc, at, size*0.08, 0, solid)
	for quarter := range 4 {
		angle := (float64(quarter) + 0.5) * math.Pi / 2
		p.batch.Sprite(&p.atlas.Chevron, along(at, angle, size*(0.9-0.56*easeOut(t))), size*0.2, angle+math.Pi, solid)
	}
}}

// waymark is a marker in a ring, for a place that is queued.
var waymark = style{life: 650 * time.Millisecond, reach: 1, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	marker.draw(p, e, at, t)
	p.batch.Sprite(&p.atlas.Selection, at, 0.7*p.legible(), t*math.Pi/2, e.colour.Fade(1-t))
}}

// lockOn is a reticle that closes on a target.
var lockOn = style{life: 600 * time.Millisecond, reach: 4, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size := 1.45*p.ringRadius(e.kind)*p.tile + 0.6*p.legible()*(1-easeOut(t))
	p.batch.Sprite(&p.atlas.Reticle, at, size, math.Pi/4*easeOut(t), e.colour.Fade(1-t*t*t))
}}

// pennant is a flag that is planted.
var pennant = style{life: 900 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size := p.legible()
	p.batch.Sprite(&p.atlas.Shockwave, at, size*(0.3+0.7*easeOut(t)), 0, e.colour.Fade(0.9*(1-t)))
	p.batch.Sprite(&p.atlas.Flag, at.Sub(pixel.Pt(0, 0.4*size*(1-easeOut(min(4*t, 1))))), size, 0, e.colour.Fade(1-t*t*t))
}}

// castMark is slight, because the cast that follows has a show of its own.
var castMark = style{life: 300 * time.Millisecond, reach: 1, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	p.batch.Sprite(&p.atlas.Selection, at, p.legible()*(0.5-0.25*easeOut(t)), 0, e.colour.Fade(1-t))
}}

// beacon is a Core calling units home: rings that fall in on it, one after another.
var beacon = style{life: 900 * time.Millisecond, reach: 6, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	for _, start := range [...]float64{0, 0.2, 0.4} {
		if fall, ok := phase(t, start, start+0.6); ok {
			radius, light := p.tile*(5-3.6*easeOut(fall)), e.colour.Light(0.7*(1-fall))
			p.batch.Band(at, radius, radius+0.6*p.tile, light.Fade(0.35), palette.Color{})
			p.batch.Arc(at, radius, 0, 2*math.Pi, 2*p.hair, light)
		}
	}
}}

// halt is a ring that closes on a unit.
var halt = style{life: 350 * time.Millisecond, reach: 2, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	p.batch.Arc(at, p.tile*(p.ringRadius(e.kind)+0.3*(1-easeOut(t))), 0, 2*math.Pi, 2*p.hair, e.colour.Fade(1-t))
}}

// snagMark is an exclamation mark over a unit that cannot do as it was told. An alert says why.
var snagMark = style{life: 1600 * time.Millisecond, reach: 2, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size, colour := p.legible(), palette.Smooth.Fade(1-t*t*t*t)
	dot := at.Sub(pixel.Pt(0, p.tile*p.ringRadius(e.kind)+0.3*size*easeOut(min(5*t, 1))))
	p.batch.Sprite(&p.atlas.Glow, dot.Sub(pixel.Pt(0, 0.25*size)), 0.6*size, 0, palette.Smooth.Light(0.35*(1-t)))
	p.batch.Sprite(&p.atlas.Disc, dot, 0.075*size, 0, colour)
	p.batch.Line(dot.Sub(pixel.Pt(0, 0.16*size)), dot.Sub(pixel.Pt(0, 0.56*size)), 0.13*size, colour, colour)
}}
