package ui

import (
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Lengths that panels share, in points.
const (
	Margin    = 12 // between a panel and the window's edge
	Padding   = 12 // inside a panel
	KeyHeight = 19
	keyGap    = 4
)

// Pen draws on one panel. It takes lengths in points, and draws at the screen's
// own resolution. Text and keys are placed by their vertical middle.
type Pen struct {
	Theme
	Batch  *paint.Batch
	Target *ebiten.Image // a [Panel] sets it

	spare *spareFonts
	proof *Proof // if it only notes what it would write
}

// NewPen returns a pen that draws through a batch. One that only measures needs none.
func NewPen(batch *paint.Batch) *Pen {
	return &Pen{Theme: Theme{Scale: 1}, Batch: batch, spare: systemFonts}
}

// size returns how large a style's text is, in points.
func (p *Pen) size(s Style) float64 {
	if p.Touch {
		return max(s.Size, LeastText)
	}
	return s.Size
}

// face returns the game's own font, with Chinese and the system's fonts if words need them.
func (p *Pen) face(words string, s Style) text.Face {
	size, w := p.size(s)*p.Scale, regular
	if s.Bold {
		w = bold
	}
	own := &text.GoTextFace{Source: w.latin, Size: size}
	var faces []text.Face
	if strings.ContainsFunc(words, isChinese) {
		if source := w.chinese.sourceFor(words); source != nil {
			faces = append(faces, &text.GoTextFace{Source: source, Size: size}) // first, for its wider quotation marks
		}
	}
	spares := p.spare.covering(words)
	if len(faces)+len(spares) == 0 {
		return own
	}
	faces = append(faces, own)
	for _, source := range spares {
		faces = append(faces, &text.GoTextFace{Source: source, Size: size})
	}
	all, err := text.NewMultiFace(faces...)
	if err != nil {
		return own
	}
	return all
}

// Fonts counts the fonts that the pen has. When it changes, text must be measured and drawn again.
func (p *Pen) Fonts() int { return p.spare.count() }

// Width returns how wide words would be.
func (p *Pen) Width(words string, s Style) float64 {
	width, _ := text.Measure(words, p.face(words, s), 0)
	return width / p.Scale
}

// Text writes from x rightward, and returns where it ended.
func (p *Pen) Text(x, y float64, words string, s Style) float64 {
	const halfCapital = 0.36 // of the font's size
	if p.proof != nil {
		p.proof.note(words, x, y, p.Width(words, s), p.size(s))
		return x + p.Width(words, s)
	}
	face := p.face(words, s)
	var options text.DrawOptions
	baseline := math.Round((y + halfCapital*p.size(s)) * p.Scale)
	options.GeoM.Translate(math.Round(x*p.Scale), baseline-face.Metrics().HAscent)
	options.ColorScale.ScaleWithColor(s.Colour)
	text.Draw(p.Target, words, face, &options)
	return x + p.Width(words, s)
}

// TextBefore writes so as to end at x, and returns where it began.
func (p *Pen) TextBefore(x, y float64, words string, s Style) float64 {
	x -= p.Width(words, s)
	p.Text(x, y, words, s)
	return x
}

// TextAround writes so as to be centred on x.
func (p *Pen) TextAround(x, y float64, words string, s Style) {
	p.Text(x-p.Width(words, s)/2, y, words, s)
}

// Shorten returns words, cut to end in an ellipsis if they are wider than width.
func (p *Pen) Shorten(words string, width float64, s Style) string {
	if p.proof != nil && p.Width(words, s) > width {
		p.proof.Cut = append(p.proof.Cut, words)
	}
	for runes := []rune(words); len(runes) > 0 && p.Width(words, s) > width; {
		runes = runes[:len(runes)-1]
		words = string(runes) + "…"
	}
	return words
}

// Pixels returns a rectangle in whole pixels.
func (p *Pen) Pixels(r pixel.Rect) pixel.Rect {
	return pixel.Rect{Min: r.Min.Scale(p.Scale).Round(), Max: r.Max.Scale(p.Scale).Round()}
}

// Hair returns the width of a thin line, in pixels.
func (p *Pen) Hair() float64 { return max(1, math.Floor(p.Scale)) }

// Rounded draws a rectangle with round corners.
func (p *Pen) Rounded(r pixel.Rect, radius float64, fill palette.Color) {
	p.Batch.Rounded(p.Pixels(r), radius*p.Scale, fill)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// Plate draws a rounded rectangle with a border. The fill must be opaque.
func (p *Pen) Plate(r pixel.Rect, radius float64, fill, border palette.Color) {
	p.Batch.Rounded(p.Pixels(r), radius*p.Scale, border)
	p.Batch.Rounded(p.Pixels(r).Grow(-p.Hair()), radius*p.Scale-p.Hair(), fill)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// Backdrop draws a panel's own plate.
func (p *Pen) Backdrop(size pixel.Point, border palette.Color) {
	p.Plate(pixel.Rect{Max: size}, 7, palette.Panel, border)
}

// Rule draws a dividing line across a panel.
func (p *Pen) Rule(y, panelWidth float64) {
	r := p.Pixels(pixel.Box(Padding, y, panelWidth-2*Padding, 0))
	r.Max.Y += p.Hair()
	p.Batch.Fill(r, palette.Border)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// Sprite draws a sprite centred on a point.
func (p *Pen) Sprite(s *art.Sprite, x, y, size float64, tint palette.Color) {
	p.Batch.Sprite(s, pixel.Pt(x, y).Scale(p.Scale), size*p.Scale, 0, tint)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// Disc draws a disc centred on a point.
func (p *Pen) Disc(x, y, radius float64, c palette.Color) {
	p.Sprite(&p.Batch.Atlas.Disc, x, y, radius, c)
}

// Gauge draws a bar that is filled to a share.
func (p *Pen) Gauge(r pixel.Rect, share float64, colour palette.Color) {
	size := r.Size()
	p.Rounded(r, size.Y/2, palette.Keycap)
	if share > 0 {
		p.Rounded(pixel.Box(r.Min.X, r.Min.Y, max(min(share, 1)*size.X, size.Y), size.Y), size.Y/2, colour)
	}
}

// KeyWidth returns the width of an action's keycap.
func (p *Pen) KeyWidth(a input.Action) float64 {
	return max(KeyHeight, math.Ceil(p.Width(p.Labels[a], KeyText))+10)
}

// KeysBefore draws keycaps so as to end at x, and returns where they began.
func (p *Pen) KeysBefore(x, y float64, actions ...input.Action) float64 {
	for _, a := range slices.Backward(actions) {
		width := p.KeyWidth(a)
		p.Plate(pixel.Box(x-width, y-KeyHeight/2.0, width, KeyHeight), 4, palette.Keycap, palette.Border.Shade(1.7))
		p.TextAround(x-width/2, y, p.Labels[a], KeyText)
		x -= width + keyGap
	}
	return x + keyGap
}
