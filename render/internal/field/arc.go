package field

import (
	"math"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// How far up the screen each flight rises, in tiles.
const (
	leapRise    = 1.4
	barrageRise = 3.2
)

// above returns where something so many tiles over a point is drawn.
func (p *Painter) above(at pixel.Point, tiles float64) pixel.Point {
	return at.Sub(pixel.Pt(0, tiles*p.tile))
}

// arc is the path of something thrown, on screen.
type arc struct {
	from, to pixel.Point
	rise     float64 // pixels
}

// lob returns the arc between two points that rises so many tiles.
func (p *Painter) lob(from, to pixel.Point, tiles float64) arc { return arc{from, to, tiles * p.tile} }

// at returns the point reached when t of the flight is over.
func (a arc) at(t float64) pixel.Point {
	return between(a.from, a.to, t).Sub(pixel.Pt(0, 4*t*(1-t)*a.rise))
}

// dotted draws an arc as dots that travel along it.
func (p *Painter) dotted(a arc, colour palette.Color) {
	dots := math.Ceil((a.to.Sub(a.from).Len() + a.rise) / (0.4 * p.legible()))
	for i := math.Mod(2*p.clock, 1); i < dots; i++ {
		p.batch.Sprite(&p.atlas.Disc, a.at(i/dots), 0.055*p.legible(), 0, colour.Fade(0.45+0.55*i/dots))
	}
}

// dashed draws a broken circle that turns slowly.
func (p *Painter) dashed(at pixel.Point, radius, width float64, colour palette.Color) {
	const dashes = 16
	for dash := range dashes {
		from := 2*math.Pi*float64(dash)/dashes + 0.6*p.clock
		p.batch.Arc(at, radius, from, from+math.Pi/dashes, width, colour)
	}
}
