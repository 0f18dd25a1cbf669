package hud

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// portrait draws a unit's picture, to fit a square of some size.
func portrait(p pen, stats *game.Stats, colour palette.Color, centre pixel.Point, size float64) {
	const up = -math.Pi / 2
	if p.Batch.Dry { // which may have no pictures
		return
	}
	f := p.Batch.Atlas.Figure(stats.Look)
	// A team's colour has a hull of its own. Any other tints the neutral one.
	livery, tint := palette.Nobody, colour
	for l := range palette.Liveries {
		if colour == l.Colour().Fade(float64(colour.A)) {
			livery, tint = l, palette.White.Fade(float64(colour.A))
		}
	}
	scale := size * p.Scale / max(f.Front-f.Back, 1.1)
	at := centre.Scale(p.Scale).Add(pixel.Pt(0, scale*(f.Front+f.Back)/2))
	hull := 0.0 // a Core's never turns
	if f.Stride > 0 {
		hull = up
		p.Batch.Sprite(f.Legs(0, 0), at, scale, up, tint)
	}
	p.Batch.Sprite(&f.Hulls[livery], at, scale, hull, tint)
	p.Batch.Sprite(f.Weapon(0), at, scale, up, tint)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// bolt draws the sign for energy, reaching so far above and below a point.
func bolt(p pen, x, y, reach float64, colour palette.Color) {
	corners := [...]pixel.Point{{X: 0.35, Y: -1}, {X: -0.45, Y: 0.1}, {X: 0.45, Y: -0.1}, {X: -0.35, Y: 1}}
	at := func(i int) pixel.Point { return pixel.Pt(x, y).Add(corners[i].Scale(reach)).Scale(p.Scale) }
	for i := range len(corners) - 1 {
		p.Batch.Line(at(i), at(i+1), 0.4*reach*p.Scale, colour, colour)
	}
	p.Batch.Flush(p.Target, paint.Smooth)
}

// troop draws the sign for supply.
func troop(p pen, x, y float64, colour palette.Color) {
	for _, at := range [...]pixel.Point{{Y: -3.5}, {X: -4, Y: 3}, {X: 4, Y: 3}} {
		p.Disc(x+at.X, y+at.Y, 2.8, colour)
	}
}
