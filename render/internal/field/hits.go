package field

import (
	"time"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The effects of being hit.

// shieldFlash lights the shield, most on the side that faces the fight.
var shieldFlash = style{life: 260 * time.Millisecond, reach: 2, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	size := p.ringRadius(e.kind) * p.tile * (1 + 0.1*t)
	p.batch.Sprite(&p.atlas.Bubble, at, size, e.facing+e.chance(0)-0.5, palette.Shield.Mix(e.colour, 0.3).Light(0.8*(1-t)))
}}

var hullSparks = style{life: 300 * time.Millisecond, reach: 2, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	at = along(at, e.facing+2*e.chance(-1)-1, 0.6*p.kinds.Stats(e.kind).Radius.Tiles()*p.tile)
	p.batch.Sprite(&p.atlas.Glow, at, 0.32*p.tile, 0, hot(palette.Fire).Light((1-t)*(1-t)))
	p.sparks(e, at, t, 4, 0.7, palette.Fire)
}}
