package hud

import (
	"fmt"
	"strconv"
	"time"

	"example.com/headstart/internal/say"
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
	touch  bool
}

func netcodeFor(s *State, touch bool) netcodeCard {
	o := others{following: s.View.Following, mending: s.View.Mending, lagComp: s.View.Sync.LagComp, first: pixel.Box(4, cornerHeight, netcodeWidth-8, 20), pitch: 23}
	if touch {
		o.first, o.pitch = pixel.Box(0, 148, fingerCardWidth, target), target
	}
	return netcodeCard{s.readings[0], o, touch}
}

func (c netcodeCard) size() pixel.Point {
	if c.touch {
		return pixel.Pt(fingerCardWidth, c.others.foot()+38)
	}
	return pixel.Pt(netcodeWidth, c.others.foot()+19)
}

func (c netcodeCard) banner() placed {
	if c.touch {
		return keyButton(input.TogglePrediction, 0, 0, fingerCardWidth, target)
	}
	return keyButton(input.TogglePrediction, 4, 4, netcodeWidth-8, 26)
}

func (c netcodeCard) buttons() []placed { return append([]placed{c.banner()}, c.others.buttons()...) }

func (c netcodeCard) draw(p pen, size pixel.Point) {
	const left = inset + 2
	colour, right, banner := palette.Own(c.predicting), size.X-left, c.banner().rect
	p.Backdrop(size, palette.Border)

	// On is a solid banner and off a hollow one, so that colour is not the only sign.
	y := banner.Centre().Y
	if c.predicting {
		p.Rounded(banner, 4, colour)
		p.Text(left, y, say.Text("netcode.on"), ui.Value.In(palette.Panel))
	} else {
		p.Plate(banner, 4, palette.Panel.Mix(colour, 0.1), colour)
		p.Text(left, y, say.Text("netcode.off"), ui.Value.In(colour))
	}
	if !c.touch {
		p.KeysBefore(right+2, y, input.TogglePrediction)
	}

	y = banner.Max.Y + 12
	p.Text(left, y, say.Text("netcode.response"), small)
	switch {
	case c.watching:
		p.TextBefore(right, y, say.Text("netcode.watching"), small)
	case c.frames == 0:
		p.TextBefore(right, y, say.Text("netcode.give_order"), small)
	default:
		if x := p.TextBefore(right, y, milliseconds(c.response), smallValue.In(colour)); !c.touch {
			p.TextBefore(x-6, y, say.Count("netcode.frames", c.frames), small.In(palette.Text))
		}
	}
	if c.webSocket && !c.touch { // where the chip always says so
		p.Text(left, y+23, say.Text("netcode.ping_web_socket"), small)
	} else {
		p.Text(left, y+23, say.Text("netcode.round_trip"), small)
	}
	p.TextBefore(right, y+23, milliseconds(c.roundTrip), smallValue)
	full := float64(barScale(max(c.response, c.roundTrip)))
	p.Gauge(pixel.Box(left, y+9, right-left, 4), float64(c.response)/full, colour)
	p.Gauge(pixel.Box(left, y+32, right-left, 4), float64(c.roundTrip)/full, palette.Muted)
	c.drawCorrections(p, left, right, y+48)
	c.others.draw(p, left, right)
}

func (c netcodeCard) drawCorrections(p pen, left, right, y float64) {
	p.Text(left, y, say.Text("netcode.corrections"), small)
	columns := [...]float64{0, 28, 70}
	if c.touch { // whose larger text needs a line of its own
		y, columns = y+17, [...]float64{0, 42, 98}
	}
	for i, tier := range [...]struct {
		name   say.ID
		count  int
		colour palette.Color
	}{
		{"netcode.hard", c.corrections.Hard, palette.Hard},
		{"netcode.smooth", c.corrections.Smooth, palette.Smooth},
		{"netcode.accepted", c.corrections.Accepted, palette.Accepted},
	} {
		p.TextBefore(right-columns[i], y, count(tier.count), smallValue.In(tier.colour))
		p.TextBefore(right-columns[i], y+13, say.Text(tier.name), ui.Style{Size: 10, Colour: palette.Muted})
	}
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
