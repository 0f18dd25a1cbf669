package ui

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Content is all that a panel shows, as a value that == can compare.
type Content interface {
	Draw(pen *Pen, size pixel.Point)
}

// Anchor places a panel: 0 is against the left or top margin, and 1 the right or bottom.
type Anchor struct{ X, Y float64 }

// Panel keeps the picture of its content, so that text is laid out only when it
// changes and a frame costs one unfiltered quad.
type Panel struct {
	shows   likeness
	picture *ebiten.Image
}

// likeness is all that a picture depends on.
type likeness struct {
	content Content
	size    pixel.Point
	theme   Theme
	fonts   int
}

// Show draws content at a size in points, with its top left corner at a place in pixels.
// A panel can be shown only once in a frame.
func (p *Panel) Show(screen paint.Target, pen *Pen, c Content, size, corner pixel.Point, opacity float64) {
	p.refresh(pen, c, size)
	corner, pixels := corner.Round(), p.picture.Bounds()
	pen.Batch.Picture(screen, p.picture, pixel.Box(corner.X, corner.Y, float64(pixels.Dx()), float64(pixels.Dy())), palette.White.Fade(opacity), paint.Crisp)
}

// ShowWithin is [Panel.Show] for the part that is inside a rectangle of pixels.
func (p *Panel) ShowWithin(screen paint.Target, pen *Pen, c Content, size, corner pixel.Point, clip pixel.Rect) {
	if !clip.Overlaps(pixel.Rect{Max: size.Scale(pen.Scale)}.Add(corner)) {
		p.forget() // or a long list would keep a picture of every row that has gone by
		return
	}
	p.refresh(pen, c, size) // first, or the picture itself would be clipped
	pen.Batch.Clip(pixel.Rect{Min: clip.Min.Round(), Max: clip.Max.Round()})
	p.Show(screen, pen, c, size, corner, 1)
	pen.Batch.Unclip()
}

func (p *Panel) forget() {
	if p.picture != nil {
		p.picture.Deallocate()
	}
	*p = Panel{}
}

func (p *Panel) refresh(pen *Pen, c Content, size pixel.Point) {
	if wanted := (likeness{c, size, pen.Theme, pen.Fonts()}); wanted != p.shows {
		p.shows = wanted
		p.redraw(pen)
	}
}

func (p *Panel) redraw(pen *Pen) {
	pixels := p.shows.size.Scale(pen.Scale).Round()
	bounds := image.Rect(0, 0, max(int(pixels.X), 1), max(int(pixels.Y), 1))
	if p.picture == nil || p.picture.Bounds() != bounds {
		if p.picture != nil {
			p.picture.Deallocate()
		}
		// Unmanaged, or the engine would move it in and out of a shared texture as it changes.
		p.picture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	}
	p.picture.Clear()
	pen.Target = p.picture
	p.shows.content.Draw(pen, p.shows.size)
}
