package hud

import (
	"fmt"
	"time"

	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// linkCard shows what the artificial link adds, and the keys that change it.
type linkCard struct {
	roundTrip, jitter time.Duration
	loss              link.Share
	cut               bool
}

var cutWords = fmt.Sprintf("Cut for %g s", dial.Outage.Seconds())

func (linkCard) size(*pen) pixel.Point { return pixel.Pt(212, 160) }

func (c linkCard) draw(p *pen, size pixel.Point) {
	const pitch = 24
	right, y := size.X-padding, 41.0
	p.backdrop(size, palette.Border)
	p.text(padding, 18, "ADDED TO THE LINK", heading)
	for _, row := range [...]struct {
		name, amount string
		less, more   input.Action
	}{
		{"Round trip", milliseconds(c.roundTrip), input.LessRoundTrip, input.MoreRoundTrip},
		{"Jitter", "±" + milliseconds(c.jitter), input.LessJitter, input.MoreJitter},
		{"Loss", c.loss.String(), input.LessLoss, input.MoreLoss},
	} {
		p.text(padding, y, row.name, label)
		p.textBefore(p.keysBefore(right, y, row.less, row.more)-10, y, row.amount, value)
		y += pitch
	}
	cut := label
	if c.cut {
		cut = label.in(palette.Alert)
	}
	p.text(padding, y, cutWords, cut)
	p.keysBefore(right, y, input.CutLink)

	p.rule(128, size.X)
	p.text(padding, 144, "All keys", label)
	p.keysBefore(right, 144, input.ToggleHelp)
}
