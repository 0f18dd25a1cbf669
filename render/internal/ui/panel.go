package ui

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/pixel"
)

// Content is all that a panel shows, as a value.
type Content interface {
	comparable
	Size(*Pen) pixel.Point
	Draw(pen *Pen, size pixel.Point)
}

// Anchor places a panel: 0 is against the left or top margin, and 1 the right or bottom.
type Anchor struct{ X, Y float64 }

// Panel keeps the picture of its content, so that text is laid out only when it
// changes and a frame costs one unfiltered quad.
type Panel[C Content] struct {
	content C
	theme   Theme
	fonts   int
	picture *ebiten.Image
}

// ShowAt draws content with its top left corner at a place, in points.
func (p *Panel[C]) ShowAt(screen *ebiten.Image, pen *Pen, c C, corner pixel.Point, opacity float64) {
	p.Prepare(pen, c)
	p.Put(screen, corner.Scale(pen.Scale), opacity)
}

// Prepare brings the picture up to date, and returns its size in pixels.
func (p *Panel[C]) Prepare(pen *Pen, c C) pixel.Point {
	if p.picture == nil || c != p.content || pen.Theme != p.theme || pen.Fonts() != p.fonts {
		p.content, p.theme, p.fonts = c, pen.Theme, pen.Fonts()
		p.redraw(pen)
	}
	size := p.picture.Bounds().Size()
	return pixel.Pt(float64(size.X), float64(size.Y))
}

// Put draws the prepared picture with its top left corner at a place, in pixels.
func (p *Panel[C]) Put(screen *ebiten.Image, corner pixel.Point, opacity float64) {
	corner = corner.Round()
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(corner.X, corner.Y)
	options.ColorScale.ScaleAlpha(float32(opacity))
	screen.DrawImage(p.picture, &options)
}

func (p *Panel[C]) redraw(pen *Pen) {
	size := p.content.Size(pen)
	pixels := size.Scale(pen.Scale).Round()
	bounds := image.Rect(0, 0, max(int(pixels.X), 1), max(int(pixels.Y), 1))
	if p.picture != nil && p.picture.Bounds() != bounds {
		p.picture.Deallocate()
		p.picture = nil
	}
	if p.picture == nil {
		// Unmanaged, or the engine would move it in and out of a shared texture as it changes.
		p.picture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.picture.Clear()
	pen.Target = p.picture
	p.content.Draw(pen, size)
}
