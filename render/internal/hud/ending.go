package hud

import (
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// endingCard says why the connection ended.
type endingCard struct{ reason string }

const (
	endingWidth  = 480
	endingInset  = 24
	endingPitch  = 21
	endingHeight = 108 // without the reason
)

func (c endingCard) lines(p *pen) []string { return p.wrap(c.reason, endingWidth-2*endingInset, body) }

func (c endingCard) size(p *pen) pixel.Point {
	return pixel.Pt(endingWidth, endingHeight+endingPitch*float64(len(c.lines(p))))
}

func (c endingCard) draw(p *pen, size pixel.Point) {
	p.backdrop(size, palette.Alert)
	p.text(endingInset, 32, "Disconnected", title.in(palette.Alert))
	for i, line := range c.lines(p) {
		p.text(endingInset, 64+endingPitch*float64(i), line, body)
	}
	y := size.Y - 28
	p.text(p.keys(endingInset, y, input.Cancel)+8, y, "or click to close", label)
}
