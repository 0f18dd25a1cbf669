package hud

import (
	"fmt"
	"strconv"
	"time"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// netcodeCard says whether prediction is on and what it buys: the response and
// the round trip are two bars on one scale.
type netcodeCard struct {
	reading
	others others
}

var predictionButton = keyButton(input.TogglePrediction, 4, 4, netcodeWidth-8, 26)

func (c netcodeCard) buttons() []placed {
	return append([]placed{predictionButton}, c.others.buttons()...)
}

func (c netcodeCard) draw(p pen, size pixel.Point) {
	const left = inset + 2
	colour, right := palette.Own(c.predicting), size.X-left
	p.Backdrop(size, palette.Border)

	// On is a solid banner and off a hollow one, so that colour is not the only sign.
	banner := predictionButton.rect
	if c.predicting {
		p.Rounded(banner, 4, colour)
		p.Text(left, 17, "PREDICTION ON", ui.Value.In(palette.Panel))
	} else {
		p.Plate(banner, 4, palette.Panel.Mix(colour, 0.1), colour)
		p.Text(left, 17, "PREDICTION OFF", ui.Value.In(colour))
	}
	p.KeysBefore(right+2, 17, input.TogglePrediction)

	p.Text(left, 42, "Response", small)
	switch {
	case c.watching:
		p.TextBefore(right, 42, "only watching", small)
	case c.frames == 0:
		p.TextBefore(right, 42, "give an order", small)
	default:
		x := p.TextBefore(right, 42, milliseconds(c.response), smallValue.In(colour))
		p.TextBefore(x-6, 42, several(c.frames, "frame"), small.In(palette.Text))
	}
	if c.webSocket {
		p.Text(left, 65, "Ping, by WebSocket", small)
	} else {
		p.Text(left, 65, "Round trip", small)
	}
	p.TextBefore(right, 65, milliseconds(c.roundTrip), smallValue)
	full := float64(barScale(max(c.response, c.roundTrip)))
	p.Gauge(pixel.Box(left, 51, right-left, 4), float64(c.response)/full, colour)
	p.Gauge(pixel.Box(left, 74, right-left, 4), float64(c.roundTrip)/full, palette.Muted)

	p.Text(left, 90, "Corrections", small)
	for i, tier := range [...]struct {
		name   string
		count  int
		colour palette.Color
	}{
		{"hard", c.corrections.Hard, palette.Hard},
		{"smooth", c.corrections.Smooth, palette.Smooth},
		{"accepted", c.corrections.Accepted, palette.Accepted},
	} {
		x := right - [...]float64{0, 28, 70}[i]
		p.TextBefore(x, 90, count(tier.count), smallValue.In(tier.colour))
		p.TextBefore(x, 103, tier.name, ui.Style{Size: 10, Colour: palette.Muted})
	}
	c.others.draw(p)
}

// count writes a number in few enough digits for its column.
func count(n int) string {
	if n >= 1000 {
		return strconv.Itoa(n/1000) + "k"
	}
	return strconv.Itoa(n)
}

// barScale returns what a full bar stands for. It doubles when it must and
// otherwise stays put, so that a bar's length means the same from click to click.
func barScale(longest time.Duration) time.Duration {
	full := 400 * time.Millisecond
	for full < longest {
		full *= 2
	}
	return full
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

func several(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
