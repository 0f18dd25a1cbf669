package screen

import (
	"image"
	"slices"

	"github.com/fogleman/gg"
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/ui"
)

// letters are outlines and their holes, as x, y pairs on a grid 10 high and 9 wide.
var letters = map[rune][][]float64{
	'H': {{0, 0, 2.7, 0, 2.7, 3.9, 6.3, 3.9, 6.3, 0, 9, 0, 9, 10, 6.3, 10, 6.3, 6.1, 2.7, 6.1, 2.7, 10, 0, 10}},
	'E': {{0, 0, 9, 0, 9, 2.2, 2.7, 2.2, 2.7, 3.9, 7.8, 3.9, 7.8, 6.1, 2.7, 6.1, 2.7, 7.8, 9, 7.8, 9, 10, 0, 10}},
	'A': {
		{0, 10, 0, 2.6, 2.6, 0, 9, 0, 9, 10, 6.3, 10, 6.3, 7.3, 2.7, 7.3, 2.7, 10},
		{2.7, 5.1, 2.7, 3.4, 3.9, 2.2, 6.3, 2.2, 6.3, 5.1},
	},
	'D': {
		{0, 0, 6.8, 0, 9, 2.2, 9, 7.8, 6.8, 10, 0, 10},
		{2.7, 2.2, 5.5, 2.2, 6.3, 3, 6.3, 7, 5.5, 7.8, 2.7, 7.8},
	},
	'S': {{1.8, 0, 9, 0, 9, 2.2, 2.7, 2.2, 2.7, 3.9, 7.4, 3.9, 9, 5.5, 9, 8.2, 7.2, 10, 0, 10, 0, 7.8, 6.3, 7.8, 6.3, 6.1, 1.6, 6.1, 0, 4.5, 0, 1.8}},
	'T': {{0, 0, 9, 0, 9, 2.2, 5.85, 2.2, 5.85, 10, 3.15, 10, 3.15, 2.2, 0, 2.2}},
	'R': {
		{0, 0, 7.2, 0, 9, 1.8, 9, 4.9, 7.4, 6.4, 9.2, 10, 6.2, 10, 4.6, 6.7, 2.7, 6.7, 2.7, 10, 0, 10},
		{2.7, 2.2, 6.3, 2.2, 6.3, 4.5, 2.7, 4.5},
	},
}

// Lengths in the letters' grid.
const (
	logoWidth, logoHeight = 118.0, 12.0
	advance               = 10.2 // from one letter to the next
)

// drawLogo fills the pen's target with the game's name. The name runs ahead of
// its own outline, as a predicted unit runs ahead of the host's word.
func drawLogo(p *ui.Pen) {
	size := p.Target.Bounds().Size()
	c := gg.NewContext(size.X, size.Y)
	unit := float64(size.X) / logoWidth
	c.Scale(unit, unit)
	c.Translate(16, 1)
	c.Shear(-0.22, 0)
	c.SetFillRuleEvenOdd()

	// gg measures gradients and line widths in pixels, whatever the transform.
	for i, length := range []float64{9, 12.5, 7} {
		trail := gg.NewLinearGradient((12-length)*unit, 0, 14*unit, 0)
		trail.AddColorStop(0, palette.Color{})
		trail.AddColorStop(1, palette.Host.Fade(0.85))
		c.SetFillStyle(trail)
		c.DrawRectangle(-2.2-length, 3.9*float64(i), length, 2.2)
		c.Fill()
	}
	const second = 4*advance + 0.6 // where the second half starts
	traceWord(c, "HEAD", -0.75, 0.55)
	traceWord(c, "START", second-0.75, 0.55)
	c.SetColor(palette.Host.Fade(0.16))
	c.FillPreserve()
	c.SetColor(palette.Host.Fade(0.6))
	c.SetLineWidth(unit * 0.13)
	c.Stroke()

	fill := func(top, bottom palette.Color) {
		shine := gg.NewLinearGradient(0, unit, 0, 11*unit)
		shine.AddColorStop(0, top)
		shine.AddColorStop(1, bottom)
		c.SetFillStyle(shine)
		c.Fill()
	}
	traceWord(c, "HEAD", 0, 0)
	fill(palette.White, palette.Text.Mix(palette.Rim, 0.5))
	traceWord(c, "START", second, 0)
	traceShape(c, []float64{92.6, 0, 95.2, 0, 100.4, 5, 97.4, 10, 94.8, 10, 97.6, 5}, 0.6, 0)
	fill(accent.Mix(palette.White, 0.45), accent.Mix(palette.Self.Colour(), 0.3).Shade(0.9))
	stamp(p, c.Image())
}

func traceWord(c *gg.Context, word string, x, y float64) {
	for i, r := range word {
		for _, shape := range letters[r] {
			traceShape(c, shape, x+advance*float64(i), y)
		}
	}
}

func traceShape(c *gg.Context, shape []float64, x, y float64) {
	c.NewSubPath()
	for corner := range slices.Chunk(shape, 2) {
		c.LineTo(x+corner[0], y+corner[1])
	}
	c.ClosePath()
}

// stamp draws a picture over the pen's target, pixel for pixel.
func stamp(p *ui.Pen, picture image.Image) {
	texture := ebiten.NewImageFromImage(picture)
	p.Target.DrawImage(texture, nil)
	texture.Deallocate()
}
