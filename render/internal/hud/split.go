package hud

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const bannerWidth, bannerHeight = 200, 76

// banner heads one side of a split view with its measured response.
type banner reading

func (b banner) draw(p pen, size pixel.Point) {
	colour, title := palette.Own(b.predicting), say.Text("split.without")
	if b.predicting {
		title = say.Text("split.with")
	}
	p.Backdrop(size, colour)
	p.TextAround(size.X/2, 15, title, ui.Value.In(colour))
	if b.frames == 0 {
		p.TextAround(size.X/2, 47, say.Text("split.give_order"), ui.Label)
		return
	}
	p.TextAround(size.X/2, 41, milliseconds(b.response), ui.Style{Size: 26, Bold: true, Colour: palette.Text})
	p.TextAround(size.X/2, 64, say.Count("split.frames", b.frames), small)
}

// flatBanner is a banner for fingers. One of the two has the button that ends the split.
type flatBanner struct {
	reading
	closeAt float64 // where that button ends, or zero
}

func (b flatBanner) buttons() []placed {
	if b.closeAt == 0 {
		return nil
	}
	return []placed{keyButton(input.ToggleSplit, b.closeAt-ui.LeastTarget, 0, ui.LeastTarget, ui.LeastTarget)}
}

func (b flatBanner) draw(p pen, size pixel.Point) {
	colour, title := palette.Own(b.predicting), say.Text("split.without_short")
	if b.predicting {
		title = say.Text("split.with_short")
	}
	p.Backdrop(size, colour)
	p.Text(inset, 13, title, smallValue.In(colour))
	if b.frames == 0 {
		p.Text(inset, 31, say.Text("split.give_order"), small)
	} else {
		p.Text(inset, 31, milliseconds(b.response), ui.Title)
	}
	for _, button := range b.buttons() {
		p.labelled(button, say.Text("common.close"), false)
	}
}
