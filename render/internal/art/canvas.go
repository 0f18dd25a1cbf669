package art

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"example.com/headstart/render/internal/palette"
)

// Densities of the largest level of a sprite, in pixels to its unit of length.
const (
	sharp = 144 // four times the tile of a window at its default size and zoom
	soft  = 72  // for what is blurred or faint anyway
)

// canvas is a square to draw one sprite on, with the origin at its centre.
type canvas struct {
	*gg.Context
	pixels  *image.RGBA
	density float64
}

// newCanvas returns a canvas that reaches at least the given distance each way.
func newCanvas(reach, density float64) *canvas {
	// The centre must stay between pixels, and the border clear, in the smallest level too.
	const block = 1 << (len(Sprite{}) - 1)
	half := (int(math.Ceil(reach*density/block)) + 1) * block
	pixels := image.NewRGBA(image.Rect(0, 0, 2*half, 2*half))
	c := &canvas{Context: gg.NewContextForRGBA(pixels), pixels: pixels, density: density}
	c.Translate(float64(half), float64(half))
	c.Scale(density, density)
	return c
}

func (c *canvas) trace(s shape) {
	c.NewSubPath()
	for _, p := range s {
		c.LineTo(p[0], p[1])
	}
}

func (c *canvas) fill(s shape, ink palette.Color) {
	c.trace(s)
	c.SetColor(ink)
	c.Fill()
}

func (c *canvas) line(s shape, width float64, ink palette.Color) {
	c.trace(s)
	c.stroke(width, ink)
}

func (c *canvas) outline(s shape, width float64, ink palette.Color) {
	c.line(append(slices.Clip(s), s[0]), width, ink)
}

func (c *canvas) dot(x, y, radius float64, ink palette.Color) {
	c.DrawCircle(x, y, radius)
	c.SetColor(ink)
	c.Fill()
}

// stroke draws the current path. gg does not scale line widths itself.
func (c *canvas) stroke(width float64, ink palette.Color) {
	c.SetLineWidth(width * c.density)
	c.SetColor(ink)
	c.Stroke()
}

// shade sets every pixel to a function of its place.
func (c *canvas) shade(at func(x, y float64) palette.Color) *canvas {
	side := c.pixels.Rect.Dx()
	place := func(i int) float64 { return (float64(i-side/2) + 0.5) / c.density }
	for y := range side {
		for x := range side {
			r, g, b, a := at(place(x), place(y)).RGBA()
			c.pixels.SetRGBA(x, y, color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)})
		}
	}
	return c
}

// ramp goes smoothly from 0 where v is from to 1 where it is to.
func ramp(from, to, v float64) float64 {
	t := min(max((v-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}
