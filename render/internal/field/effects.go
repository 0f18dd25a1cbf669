package field

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

type effectKind uint8

const (
	marker    effectKind = iota // where a move was ordered to
	halt                        // round a unit that was told to stop or hold
	departure                   // where a teleport began
	arrival                     // and where it ended
)

var lifetimes = [...]time.Duration{
	marker:    650 * time.Millisecond,
	halt:      350 * time.Millisecond,
	departure: 750 * time.Millisecond,
	arrival:   550 * time.Millisecond,
}

type effect struct {
	kind   effectKind
	began  time.Time
	at     predict.Vec
	colour palette.Color

	// The unit that a departure leaves an afterimage of.
	unit   game.Kind
	facing float64
}

// progress goes from 0 to 1 over the effect's life.
func (e *effect) progress(now time.Time) float64 {
	return float64(now.Sub(e.began)) / float64(lifetimes[e.kind])
}

// Effects is the animations that are playing. The zero value has none.
type Effects struct {
	playing []effect
}

// Order acknowledges an order on the spot. It waits for neither the host nor
// the prediction, so the player always knows that the click was taken.
func (e *Effects) Order(order game.Order, v *client.View, now time.Time) {
	colour := palette.Own(v.Predicting)
	if order.Verb == game.Move || order.Verb == game.AttackMove {
		to := predict.Vec{X: order.To.X.Tiles(), Y: order.To.Y.Tiles()}
		e.playing = append(e.playing, effect{kind: marker, began: now, at: to, colour: colour})
		return
	}
	for i := range v.Units {
		if _, ordered := slices.BinarySearch(order.Units, v.Units[i].ID); ordered {
			e.playing = append(e.playing, effect{kind: halt, began: now, at: v.Units[i].Pos, colour: colour})
		}
	}
}

// Update starts the effects of a new view's events, and drops those that are over.
func (e *Effects) Update(v *client.View, now time.Time) {
	e.playing = slices.DeleteFunc(e.playing, func(e effect) bool { return e.progress(now) >= 1 })
	for _, event := range v.Events {
		if event.Kind != client.Teleported {
			continue
		}
		from := effect{kind: departure, began: now, at: event.From, colour: palette.Team(event.Player)}
		if i, ok := slices.BinarySearchFunc(v.Units, event.Unit, byID); ok {
			from.unit, from.facing = v.Units[i].Kind, v.Units[i].Facing
		}
		e.playing = append(e.playing, from, effect{kind: arrival, began: now, at: event.To, colour: from.colour})
	}
}

func byID(u client.Unit, id game.UnitID) int { return int(u.ID) - int(id) }

func (p *Painter) effects() {
	const reach = 2 // tiles
	for i := range p.scene.Effects.playing {
		e := &p.scene.Effects.playing[i]
		at, t := p.scene.Camera.ToScreen(e.at), e.progress(p.scene.Now)
		if !p.shows(at, reach) {
			continue
		}
		switch e.kind {
		case marker:
			p.marker(at, t, e.colour)
		case halt:
			p.batch.Sprite(&p.atlas.Ring, at, p.tile*(0.8-0.3*easeOut(t)), 0, e.colour.Fade(1-t))
		case departure:
			p.departure(at, t, e)
		case arrival:
			p.arrival(at, t, e.colour)
		}
	}
}

// marker is four chevrons that close on a point. It is brightest in its first frame.
func (p *Painter) marker(at pixel.Point, t float64, colour palette.Color) {
	size := max(p.tile, 28*p.hair) // legible however far the view is zoomed out
	solid := colour.Fade(1 - t*t*t)
	p.batch.Sprite(&p.atlas.Glow, at, size, 0, colour.Light(0.4*(1-t)))
	p.batch.Sprite(&p.atlas.Shockwave, at, size*(0.3+0.7*easeOut(t)), 0, colour.Fade(0.9*(1-t)))
	p.batch.Sprite(&p.atlas.Disc, at, size*0.08, 0, solid)
	for quarter := range 4 {
		angle := (float64(quarter) + 0.5) * math.Pi / 2
		p.batch.Sprite(&p.atlas.Chevron, along(at, angle, size*(0.9-0.56*easeOut(t))), size*0.2, angle+math.Pi, solid)
	}
}

// departure is an afterimage, and a ring that falls in on it.
func (p *Painter) departure(at pixel.Point, t float64, e *effect) {
	left := 1 - t
	p.batch.Sprite(&p.atlas.Glow, at, p.tile*0.9, 0, e.colour.Light(0.45*left))
	p.batch.Sprite(&p.atlas.Figure(e.unit).Outline, at, p.tile*(1-0.5*t*t), e.facing, e.colour.Mix(palette.White, 0.5).Light(left))
	p.batch.Sprite(&p.atlas.Ring, at, p.tile*(0.95-0.85*easeOut(t)), 0, e.colour.Light(0.7*left))
}

// arrival is a flash, a ring that spreads and a few sparks.
func (p *Painter) arrival(at pixel.Point, t float64, colour palette.Color) {
	const sparks = 5
	left, spread := 1-t, easeOut(t)
	hot := colour.Mix(palette.White, 0.6)
	p.batch.Sprite(&p.atlas.Shockwave, at, p.tile*(0.4+0.8*spread), 0, colour.Light(0.7*left))
	p.batch.Sprite(&p.atlas.Flare, at, p.tile*(0.5+0.9*left), 0, hot.Light(0.75*left*left))
	for spark := range sparks {
		angle := (float64(spark) + 0.25) * 2 * math.Pi / sparks
		p.batch.Sprite(&p.atlas.Exhaust, along(at, angle, p.tile*(0.5+spread)), p.tile*0.4, angle, hot.Light(left))
	}
}

func along(from pixel.Point, angle, distance float64) pixel.Point {
	sin, cos := math.Sincos(angle)
	return from.Add(pixel.Pt(cos, sin).Scale(distance))
}

func easeOut(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) }
