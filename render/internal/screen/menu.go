package screen

import (
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const inset = 24 // inside a card

var pageTitle = ui.Style{Size: 24, Bold: true, Colour: palette.Text}

// menu lies over a match, which goes on behind it.
type menu struct{}

func (menu) show(s *Screens, f *form) (r Request) {
	const width = 320
	row := func(y, height float64) pixel.Rect { return pixel.Box(inset, y, width-2*inset, height) }
	f.card(width, 308, accent, middle)
	f.text(row(20, 34), "Menu", pageTitle, centred)
	f.text(row(54, 20), "The match goes on behind it.", ui.Label, centred)
	if f.primary(row(92, 48), "Resume", false) || f.back() {
		s.pop()
	}
	if f.button(row(148, 40), "Settings") {
		s.push(&options{})
	}
	if f.button(row(196, 40), "Leave to title") {
		r = Leave
	}
	if f.button(row(244, 40), "Quit") {
		r = Quit
	}
	return r
}

// knockout tells a player that the match goes on without them.
type knockout struct{}

func (knockout) show(s *Screens, f *form) (r Request) {
	const width = 420
	row := func(y, height float64) pixel.Rect { return pixel.Box(inset, y, width-2*inset, height) }
	f.card(width, 176, palette.Alert, middle)
	f.text(row(24, 34), "You are out", pageTitle.In(palette.Alert), centred)
	f.text(row(62, 22), "Your Core has fallen. The others play on.", ui.Body, centred)
	if f.primary(column(row(108, 44), 0, 2), "Watch", false) || f.back() {
		s.pop()
	}
	if f.button(column(row(108, 44), 1, 2), "Leave to title") {
		r = Leave
	}
	return r
}
