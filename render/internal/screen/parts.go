package screen

import (
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

func (f *form) dot(centre pixel.Point, colour palette.Color) {
	f.put(pixel.Box(centre.X-5, centre.Y-5, 10, 10), widget{look: bar, value: 1, colour: colour})
}

// pulse is three dots that light in turn, for as long as something is awaited.
func (f *form) pulse(centre pixel.Point, colour palette.Color) {
	const dots, step = 3, 250 // ms
	for i := range int64(dots) {
		shade := palette.Panel.Mix(colour, 0.25)
		if f.now.UnixMilli()/step%dots == i {
			shade = colour
		}
		f.dot(centre.Add(pixel.Pt(18*float64(i-1), 0)), shade)
	}
}

// ping writes a round trip, in a colour that says whether it is a long one.
func (f *form) ping(box pixel.Rect, roundTrip time.Duration) {
	const long = 250 * time.Millisecond
	style := ui.Label
	if roundTrip >= long {
		style = style.In(palette.Smooth)
	}
	words := say.Text("menu.ping", roundTrip.Milliseconds())
	if roundTrip == 0 {
		words = say.Text("menu.least_ping") // the host rounds
	}
	f.text(box, words, style, right)
}
