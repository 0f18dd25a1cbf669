package hud

import (
	"example.com/headstart/game"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

func portrait(p *ui.Pen, stats *game.Stats, colour palette.Color, centre pixel.Point, size float64) {
	field.Portrait(p.Batch, stats.Look, colour, centre.Scale(p.Scale), size*p.Scale)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// bolt draws the sign for energy, reaching so far above and below a point.
func bolt(p *ui.Pen, x, y, reach float64, colour palette.Color) {
	corners := [...]pixel.Point{{X: 0.35, Y: -1}, {X: -0.45, Y: 0.1}, {X: 0.45, Y: -0.1}, {X: -0.35, Y: 1}}
	at := func(i int) pixel.Point { return pixel.Pt(x, y).Add(corners[i].Scale(reach)).Scale(p.Scale) }
	for i := range len(corners) - 1 {
		p.Batch.Line(at(i), at(i+1), 0.4*reach*p.Scale, colour, colour)
	}
	p.Batch.Flush(p.Target, paint.Smooth)
}

// troop draws the sign for supply.
func troop(p *ui.Pen, x, y float64, colour palette.Color) {
	for _, at := range [...]pixel.Point{{Y: -3.5}, {X: -4, Y: 3}, {X: 4, Y: 3}} {
		p.Sprite(&p.Batch.Atlas.Disc, x+at.X, y+at.Y, 2.8, colour)
	}
}
