package hud

import (
	"fmt"
	"time"

	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// linkCard shows what the artificial link adds, and the keys that change it.
type linkCard struct {
	roundTrip, jitter time.Duration
	loss              link.Share
	cut               bool
}

var cutWords = fmt.Sprintf("Cut for %g s", dial.Outage.Seconds())

func (linkCard) Size(*ui.Pen) pixel.Point { return pixel.Pt(212, 160) }

func (c linkCard) Draw(p *ui.Pen, size pixel.Point) {
	const pitch = 24
	right, y := size.X-ui.Padding, 41.0
	p.Backdrop(size, palette.Border)
	p.Text(ui.Padding, 18, "ADDED TO THE LINK", ui.Heading)
	for _, row := range [...]struct {
		name, amount string
		less, more   input.Action
	}{
		{"Round trip", milliseconds(c.roundTrip), input.LessRoundTrip, input.MoreRoundTrip},
		{"Jitter", "±" + milliseconds(c.jitter), input.LessJitter, input.MoreJitter},
		{"Loss", c.loss.String(), input.LessLoss, input.MoreLoss},
	} {
		p.Text(ui.Padding, y, row.name, ui.Label)
		p.TextBefore(p.KeysBefore(right, y, row.less, row.more)-10, y, row.amount, ui.Value)
		y += pitch
	}
	cut := ui.Label
	if c.cut {
		cut = ui.Label.In(palette.Alert)
	}
	p.Text(ui.Padding, y, cutWords, cut)
	p.KeysBefore(right, y, input.CutLink)

	p.Rule(128, size.X)
	p.Text(ui.Padding, 144, "All keys", ui.Label)
	p.KeysBefore(right, 144, input.ToggleHelp)
}
