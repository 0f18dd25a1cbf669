package hud

import (
	"math"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	chipHeight, fingerChipWidth, notePitch = 26, 92, 14

	// worryingLoss is more than a sound connection loses.
	worryingLoss = 0.05
)

var chipButton = Button{Role: OpenCards}

// netChip is all that an ordinary match shows of the netcode: the ping, whether prediction
// is on, and a note of anything that is wrong with the link. It opens and closes the cards.
type netChip struct {
	ping       swatch // or why there is none
	predicting bool
	notes      [2]swatch
	noted      int

	open, touch bool
}

func chipFor(s *State, open, touch bool) netChip {
	r := s.readings[0]
	c := netChip{ping: swatch{milliseconds(r.roundTrip), palette.Text}, predicting: r.predicting, open: open, touch: touch}
	switch {
	case s.CutFor > 0:
		c.ping = swatch{say.Text("notice.link_cut"), palette.Alert}
	case s.View.Redialling:
		c.ping = swatch{say.Text("netcode.redialling"), palette.Alert}
	case s.View.Stats.Silence > worryingSilence:
		c.ping = swatch{say.Text("notice.host_silent"), palette.Alert}
	}
	note := func(words string, colour palette.Color) { c.notes[c.noted], c.noted = swatch{words, colour}, c.noted+1 }
	switch added := s.Link != (link.Conditions{}); {
	case added && (touch || !open): // or the link's card says so
		note(addedLag(s.Link, touch))
	case !added && r.loss >= worryingLoss:
		note(say.Text("netcode.losing", int(math.Round(100*r.loss))), palette.Smooth)
	}
	if r.webSocket && (touch || !open) {
		note(say.Text("netcode.web_socket"), palette.Muted)
	}
	return c
}

// addedLag says what the artificial link adds. A short, steady delay is how a match begins, and no cause for alarm.
func addedLag(c link.Conditions, brief bool) (string, palette.Color) {
	const mild = 200 * time.Millisecond
	switch steady := c == (link.Conditions{RTT: c.RTT}); {
	case steady && c.RTT <= mild:
		return say.Text("netcode.delay_added", c.RTT.Milliseconds()), palette.Muted
	case steady:
		return say.Text("netcode.delay_added", c.RTT.Milliseconds()), palette.Smooth
	case brief:
		return say.Text("netcode.lag_added"), palette.Smooth
	}
	return say.Text("netcode.added", c.RTT.Milliseconds(), c.Jitter.Milliseconds(), c.Loss), palette.Smooth
}

func (c netChip) size() pixel.Point {
	if c.touch {
		return pixel.Pt(fingerChipWidth, max(target, notePitch*float64(2+c.noted)+6))
	}
	return pixel.Pt(netcodeWidth, chipHeight+notePitch*float64(c.noted))
}

func (c netChip) buttons() []placed {
	return []placed{{Button: chipButton, rect: pixel.Rect{Max: c.size()}}}
}

func (c netChip) draw(p pen, size pixel.Point) {
	const left = inset
	border, colour, state := palette.Border, palette.Own(c.predicting), say.Text("netcode.chip_off")
	if c.predicting {
		state = say.Text("netcode.chip_on")
	}
	if c.open || p.hover == chipButton {
		border = palette.Rim
	}
	p.Backdrop(size, border)

	y, right := chipHeight/2.0, size.X-left
	if c.touch {
		y = size.Y/2 - notePitch*float64(1+c.noted)/2
	}
	turn := math.Pi / 2
	if c.open {
		turn = -turn
	}
	p.chevron(pixel.Pt(right-3, y), turn, palette.Muted)
	p.Text(left, y, c.ping.words, smallValue.In(c.ping.colour))
	if c.touch {
		y += notePitch
		p.Text(left, y, state, small.In(colour))
	} else {
		p.TextBefore(p.KeysBefore(right-13, y, input.TogglePrediction)-5, y, state, smallValue.In(colour))
		y += 3
	}
	for _, note := range c.notes[:c.noted] {
		y += notePitch
		p.Text(left, y, note.words, ui.Style{Size: 11, Colour: note.colour})
	}
}
