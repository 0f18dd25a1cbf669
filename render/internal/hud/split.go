package hud

import (
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const bannerWidth, bannerHeight = 200, 76

// banner heads one side of a split view with its measured response.
type banner reading

func (b banner) draw(p pen, size pixel.Point) {
	colour, title := palette.Own(b.predicting), "WITHOUT PREDICTION"
	if b.predicting {
		title = "WITH PREDICTION"
	}
	p.Backdrop(size, colour)
	p.TextAround(size.X/2, 15, title, ui.Value.In(colour))
	if b.frames == 0 {
		p.TextAround(size.X/2, 47, "give an order", ui.Label)
		return
	}
	p.TextAround(size.X/2, 41, milliseconds(b.response), ui.Style{Size: 26, Bold: true, Colour: palette.Text})
	p.TextAround(size.X/2, 64, several(b.frames, "frame")+" from click to move", small)
}
