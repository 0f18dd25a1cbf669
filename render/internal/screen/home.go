package screen

import (
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// SetHome makes the pages those of a game that one host has served to a browser.
// It can join that host alone, and can neither host nor quit.
func (s *Screens) SetHome(address string) { s.connect.home = address }

// ShowRefusal puts up the multiplayer page, with why the home host was not joined.
func (s *Screens) ShowRefusal(err error) {
	s.ShowConnect()
	s.connect.asked = Join
	s.ShowFailure(err)
}

// homePart is the multiplayer page where there is only one host to join.
func (c *connect) homePart(s *Screens, f *form) Request {
	const width, inner, pitch = 520, 520 - 2*inset, 66
	f.sheet(width, 0, middle)
	failure := c.failure.lines(f.pen, inner*wrapShare, ui.Label)
	y, bottom := 88.0, 88+pitch+linePitch*float64(len(failure))+12
	note := hostTitle(c.home)
	if c.locked {
		bottom += pitch
		note += " asks for a password."
	}
	f.card(width, bottom+64, accent, middle)
	f.text(f.row(20, 34), "Join the host", pageTitle, left)
	f.text(f.row(54, 22), note, ui.Body, left)

	if c.locked {
		f.focusAmong(&c.password, &c.name)
	} else {
		f.focusAmong(&c.name)
	}
	before := c.name.String()
	if f.entry(inset, y, inner, "YOUR NAME", &c.name, "Player"); c.name.String() != before {
		s.store.Name = c.name.String()
	}
	if y += pitch; c.locked {
		f.entry(inset, y, inner, "PASSWORD", &c.password, "")
		y += pitch
	}
	f.paragraph(inset, y, inner, failure, ui.Label.In(palette.Alert))

	if f.primary(pixel.Box(width-inset-160, bottom, 160, 40), "Join", false) {
		c.ask(Join, c.home, &c.password)
	}
	if f.button(pixel.Box(inset, bottom, 160, 40), "Play on your own") || f.back() {
		s.pop()
	}
	return c.asked
}
