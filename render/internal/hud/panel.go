package hud

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/pixel"
)

const (
	margin       = 12 // between a panel and the window's edge, in points
	panelOpacity = 0.96
)

// content is all that a panel shows, as a value.
type content interface {
	comparable
	size(*pen) pixel.Point
	draw(*pen, pixel.Point)
}

// anchor places a panel: 0 is against the left or top margin, and 1 the right or bottom.
type anchor struct{ x, y float64 }

// panel keeps the picture of its content, so that text is laid out only when it
// changes and a frame costs one unfiltered quad.
type panel[C content] struct {
	content C
	theme   theme
	picture *ebiten.Image
}

func (p *panel[C]) show(screen *ebiten.Image, pen *pen, c C, at anchor, opacity float64) {
	if p.picture == nil || c != p.content || pen.theme != p.theme {
		p.content, p.theme = c, pen.theme
		p.redraw(pen)
	}
	edge := margin * pen.scale
	room := screen.Bounds().Size().Sub(p.picture.Bounds().Size())
	corner := pixel.Pt(edge+at.x*(float64(room.X)-2*edge), edge+at.y*(float64(room.Y)-2*edge)).Round()

	var options ebiten.DrawImageOptions
	options.GeoM.Translate(corner.X, corner.Y)
	options.ColorScale.ScaleAlpha(float32(opacity))
	screen.DrawImage(p.picture, &options)
}

func (p *panel[C]) redraw(pen *pen) {
	size := p.content.size(pen)
	pixels := size.Scale(pen.scale).Round()
	bounds := image.Rect(0, 0, int(pixels.X), int(pixels.Y))
	if p.picture != nil && p.picture.Bounds() != bounds {
		p.picture.Deallocate()
		p.picture = nil
	}
	if p.picture == nil {
		// Unmanaged, or the engine would move it in and out of a shared texture as it changes.
		p.picture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.picture.Clear()
	pen.target = p.picture
	p.content.draw(pen, size)
}
