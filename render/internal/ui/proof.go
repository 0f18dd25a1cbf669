package ui

import (
	"fmt"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
)

// Proof is the text that some content would draw. Tests read it, with no display.
type Proof struct {
	Lines []Line
	Cut   []string // the words that had to be shortened
	size  pixel.Point
}

// Line is words, and the box that they take, in points.
type Line struct {
	Words string
	Box   pixel.Rect
}

var blank = sync.OnceValue(func() *ebiten.Image { return ebiten.NewImage(1, 1) })

// Prove lays out content at a size in points.
func Prove(c Content, size pixel.Point, theme Theme) *Proof {
	p := NewPen(&paint.Batch{Atlas: &art.Atlas{}, Dry: true})
	p.Theme, p.proof = theme, &Proof{size: size}
	p.Target = blank()
	c.Draw(p, size)
	return p.proof
}

// Faults describes the text that is cut short, leaves the panel or lies over other text.
func (p *Proof) Faults() (faults []string) {
	for _, words := range p.Cut {
		faults = append(faults, fmt.Sprintf("%q is cut short", words))
	}
	panel := pixel.Rect{Max: p.size}.Grow(1)
	for i, l := range p.Lines {
		if !panel.Contains(l.Box.Min) || !panel.Contains(l.Box.Max) {
			faults = append(faults, fmt.Sprintf("%q, at %.0f, leaves its panel of %.0f", l.Words, l.Box, p.size))
		}
		for _, other := range p.Lines[:i] {
			if l.Box.Grow(-0.5).Overlaps(other.Box) {
				faults = append(faults, fmt.Sprintf("%q lies over %q", l.Words, other.Words))
			}
		}
	}
	return faults
}

func (p *Proof) note(words string, x, y, width, size float64) {
	if height := 0.85 * size; strings.TrimSpace(words) != "" {
		p.Lines = append(p.Lines, Line{words, pixel.Box(x, y-height/2, width, height)})
	}
}
