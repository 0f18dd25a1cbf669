package hud

import (
	"time"

	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// linkCard shows what the artificial link adds, with buttons to change it, and
// the way to the keys and the menu.
type linkCard struct {
	roundTrip, jitter time.Duration
	loss              link.Share
	hover             Button
}

var linkButtons = [...]placed{
	dialButton(input.LessRoundTrip, 0, 0), dialButton(input.MoreRoundTrip, 1, 0),
	dialButton(input.LessJitter, 0, 1), dialButton(input.MoreJitter, 1, 1),
	dialButton(input.LessLoss, 0, 2), dialButton(input.MoreLoss, 1, 2),
	keyButton(input.ToggleHelp, inset, 87, 83, 21), keyButton(input.Menu, inset+87, 87, 83, 21),
}

func dialButton(a input.Action, column, row float64) placed {
	return keyButton(a, linkWidth-inset-41+22*column, 23+20*row, 19, 18)
}

func (linkCard) Size(*ui.Pen) pixel.Point { return pixel.Pt(linkWidth, cornerHeight) }

func (c linkCard) Draw(p *ui.Pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 13, "ADDED TO THE LINK", ui.Style{Size: 10, Bold: true, Colour: palette.Muted})
	for i, row := range [...]struct{ name, amount string }{
		{"Round trip", milliseconds(c.roundTrip)},
		{"Jitter", "±" + milliseconds(c.jitter)},
		{"Loss", c.loss.String()},
	} {
		less, more := linkButtons[2*i], linkButtons[2*i+1]
		y := less.rect.Centre().Y
		p.Text(inset+1, y, row.name, small)
		p.TextBefore(less.rect.Min.X-7, y, row.amount, smallValue)
		keyed(p, less, c.hover)
		keyed(p, more, c.hover)
	}
	worded(p, linkButtons[6], "Keys", c.hover, false)
	worded(p, linkButtons[7], "Menu", c.hover, false)
}
