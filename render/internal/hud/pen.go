package hud

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// style is a way to set text.
type style struct {
	size   float64
	bold   bool
	colour palette.Color
}

var (
	heading = style{size: 11, bold: true, colour: palette.Muted}
	label   = style{size: 13, colour: palette.Muted}
	body    = style{size: 14, colour: palette.Text}
	value   = style{size: 14, bold: true, colour: palette.Text}
	title   = style{size: 18, bold: true, colour: palette.Text}
	keyText = style{size: 12, bold: true, colour: palette.Text}
)

func (s style) in(colour palette.Color) style {
	s.colour = colour
	return s
}

const (
	padding   = 12 // inside a panel
	keyHeight = 19
	keyGap    = 4
)

// pen draws on one panel. It takes lengths in points, which are pixels in a
// window of the default size, and draws at the screen's own resolution. Text and
// keys are placed by their vertical middle.
type pen struct {
	batch         *paint.Batch
	regular, bold *text.GoTextFaceSource

	theme
	target *ebiten.Image
}

// theme is what every panel's picture depends on, beside its own content.
type theme struct {
	scale  float64 // pixels to a point
	labels input.Labels
}

func newPen(batch *paint.Batch) (*pen, error) {
	regular, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		return nil, fmt.Errorf("reading the regular font: %w", err)
	}
	bold, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		return nil, fmt.Errorf("reading the bold font: %w", err)
	}
	return &pen{batch: batch, regular: regular, bold: bold}, nil
}

func (p *pen) face(s style) *text.GoTextFace {
	face := &text.GoTextFace{Source: p.regular, Size: s.size * p.scale}
	if s.bold {
		face.Source = p.bold
	}
	return face
}

func (p *pen) width(words string, s style) float64 {
	width, _ := text.Measure(words, p.face(s), 0)
	return width / p.scale
}

// text writes from x rightward, and returns where it ended.
func (p *pen) text(x, y float64, words string, s style) float64 {
	const halfCapital = 0.36 // of the font's size
	face := p.face(s)
	var options text.DrawOptions
	baseline := math.Round((y + halfCapital*s.size) * p.scale)
	options.GeoM.Translate(math.Round(x*p.scale), baseline-face.Metrics().HAscent)
	options.ColorScale.ScaleWithColor(s.colour)
	text.Draw(p.target, words, face, &options)
	return x + p.width(words, s)
}

// textBefore writes so as to end at x, and returns where it began.
func (p *pen) textBefore(x, y float64, words string, s style) float64 {
	x -= p.width(words, s)
	p.text(x, y, words, s)
	return x
}

// wrap breaks words into lines no wider than width, inside a word if it must.
func (p *pen) wrap(words string, width float64, s style) []string {
	var lines []string
	line := ""
	for _, r := range strings.Join(strings.Fields(words), " ") {
		if r != ' ' && p.width(line+string(r), s) > width {
			done, rest := line, ""
			if space := strings.LastIndexByte(line, ' '); space >= 0 {
				done, rest = line[:space], line[space+1:]
			}
			lines, line = append(lines, done), rest
		}
		line += string(r)
	}
	return append(lines, line)
}

func (p *pen) pixels(r pixel.Rect) pixel.Rect {
	return pixel.Rect{Min: r.Min.Scale(p.scale).Round(), Max: r.Max.Scale(p.scale).Round()}
}

func (p *pen) hair() float64 { return max(1, math.Floor(p.scale)) }

func (p *pen) rounded(r pixel.Rect, radius float64, fill palette.Color) {
	p.batch.Rounded(p.pixels(r), radius*p.scale, fill)
	p.batch.Flush(p.target, paint.Smooth)
}

// plate draws a rounded rectangle with a border. The fill must be opaque.
func (p *pen) plate(r pixel.Rect, radius float64, fill, border palette.Color) {
	p.batch.Rounded(p.pixels(r), radius*p.scale, border)
	p.batch.Rounded(p.pixels(r).Grow(-p.hair()), radius*p.scale-p.hair(), fill)
	p.batch.Flush(p.target, paint.Smooth)
}

// backdrop draws a panel's own plate.
func (p *pen) backdrop(size pixel.Point, border palette.Color) {
	p.plate(pixel.Rect{Max: size}, 7, palette.Panel, border)
}

// rule draws a dividing line across a panel.
func (p *pen) rule(y, panelWidth float64) {
	r := p.pixels(pixel.Box(padding, y, panelWidth-2*padding, 0))
	r.Max.Y += p.hair()
	p.batch.Fill(r, palette.Border)
	p.batch.Flush(p.target, paint.Smooth)
}

func (p *pen) sprite(s *art.Sprite, x, y, size float64, tint palette.Color) {
	p.batch.Sprite(s, pixel.Pt(x, y).Scale(p.scale), size*p.scale, 0, tint)
	p.batch.Flush(p.target, paint.Smooth)
}

func (p *pen) keyWidth(a input.Action) float64 {
	return max(keyHeight, math.Ceil(p.width(p.labels[a], keyText))+10)
}

// keys draws the keycaps of some actions from x rightward, and returns where they ended.
func (p *pen) keys(x, y float64, actions ...input.Action) float64 {
	for _, a := range actions {
		width := p.keyWidth(a)
		p.plate(pixel.Box(x, y-keyHeight/2.0, width, keyHeight), 4, palette.Keycap, palette.Border.Shade(1.7))
		p.text(x+(width-p.width(p.labels[a], keyText))/2, y, p.labels[a], keyText)
		x += width + keyGap
	}
	return x - keyGap
}

// keysBefore draws keycaps so as to end at x, and returns where they began.
func (p *pen) keysBefore(x, y float64, actions ...input.Action) float64 {
	x += keyGap
	for _, a := range actions {
		x -= p.keyWidth(a) + keyGap
	}
	p.keys(x, y, actions...)
	return x
}
