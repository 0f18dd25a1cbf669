package screen

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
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
	page := f.page("home", 520, accent)
	note := hostTitle(c.home)
	if c.locked {
		note = say.Text("home.locked", note)
		f.focusAmong(&c.password, &c.name)
	} else {
		f.focusAmong(&c.name)
	}
	page.heading(say.Text("home.title"))
	page.space(-rowGap)
	page.words(note, ui.Body, left)
	page.space(4)

	first, second := page, page
	if c.locked && f.short() {
		first, second = page.split(0.5, 400)
	}
	before := c.name.String()
	first.caption(say.Text("home.name"))
	if f.field(first.control(controlHeight), &c.name, say.Text("home.name_hint")); c.name.String() != before {
		s.store.Name = c.name.String()
	}
	if c.locked {
		second.caption(say.Text("home.password"))
		f.field(second.control(controlHeight), &c.password, "")
	}
	page.join(first, second)
	page.words(c.failure, ui.Label.In(palette.Alert), left)

	page.foot()
	alone, join := say.Text("home.alone"), say.Text("home.join")
	back, main := page.ends(160, 40, alone, join)
	if f.primary(main, join, false) {
		c.ask(Join, c.home, &c.password)
	}
	if f.button(back, alone) || f.back() {
		s.pop()
	}
	return c.asked
}
