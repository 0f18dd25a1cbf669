package screen

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Hosting is the player's own host. Neither method waits.
type Hosting interface {
	Reach() Reach
	// AskRouter has the home router forward the host's ports, or stop doing so.
	AskRouter(bool)
}

// Reach is where a host can be joined from.
type Reach struct {
	// Page is its URL on the local network. Unbuilt, if browsers find no game there, is the command that builds one.
	Page, Unbuilt string
	// Unlisted is why others on the network do not see it in their lists, if they do not.
	Unlisted error

	// Once the router has been Asked and has answered, there is either a Refusal, or a URL and a join string for the internet.
	Asked                  bool
	Refusal                error
	PublicPage, PublicJoin string
}

// OpenRoom follows [Screens.GoOnline] for the player's own host. It opens a room, whose page has the link to send.
func (s *Screens) OpenRoom(own Hosting) {
	o := s.online
	o.own = own
	o.CreateRoom("")
	o.entering.begin(say.Text("lobby.opening"), o.state, s.form.now)
}

// hostingStrip has the join string of the player's own host, and the way to open that to the internet.
func (o *stay) hostingStrip(s *Screens, c *flow) {
	f, box := c.form, c.row(34)
	if f.theme.Touch {
		c.y = box.Min.Y
		box = c.row(ui.LeastTarget + 8)
	}
	if o.own == nil {
		o.joinWith(f, box, o.invitations)
		return
	}
	reach, invitations := o.own.Reach(), o.invitations
	router := widget{text: say.Text("hosting.open")}
	switch {
	case reach.Refusal != nil:
		router = widget{text: say.Text("hosting.refused"), warning: true}
	case reach.PublicJoin != "":
		router, invitations = widget{text: say.Text("hosting.opened"), chosen: true}, append([]string{reach.PublicJoin}, invitations...)
	case reach.Asked:
		router.text = say.Text("hosting.asking")
	}
	next := func(w widget) bool {
		if w.look, w.style = button, ui.KeyText; box.Size().X < 640 {
			return f.press(c.control(34), w)
		}
		return f.press(cutRight(&box, 170), w)
	}
	if next(router) {
		o.own.AskRouter(true)
		s.push(reachPage{o.own})
	}
	if reach.Unbuilt != "" && next(widget{text: say.Text("hosting.no_browsers"), warning: true}) {
		s.push(reachPage{o.own})
	}
	o.joinWith(f, box, invitations)
}

func (o *stay) joinWith(f *form, box pixel.Rect, invitations []string) {
	invitation, row := invitations[o.invitation%len(invitations)], box.Grow(-4)
	f.put(box, widget{look: well, colour: accent})
	f.copyButton(cutRight(&row, 60), invitation)
	if len(invitations) > 1 {
		other := cutRight(&row, 96)
		if f.stepper(other); f.small(other, say.Text("hosting.other_address")) {
			o.invitation = (o.invitation + 1) % len(invitations)
		}
	}
	row.Min.X += 8
	var heading pixel.Rect
	if f.theme.Touch {
		heading, row = halves(row)
	} else {
		heading = cutLeft(&row, 70)
	}
	f.text(heading, say.Text("hosting.join_with"), ui.Heading.In(accent), left)
	// The address is what can be read out to a friend, so it is the key that is cut.
	address := "@" + hostTitle(invitation)
	key := invitation[:max(len(invitation)-len(address), 0)]
	if room := row.Size().X - 4 - f.pen.Width(address, ui.Label); room > 20 {
		key = f.pen.Shorten(key, room, ui.Label)
	} else {
		key, address = "", f.pen.Shorten(address, row.Size().X, ui.Label)
	}
	f.put(row, widget{look: speech, lead: key, colour: palette.Muted, text: address, style: ui.Label.In(palette.Text)})
}

func (f *form) copyButton(box pixel.Rect, text string) {
	words := say.Text("hosting.copy")
	if f.clipboard.copied == text {
		words = say.Text("hosting.copied")
	}
	if f.small(box, words) {
		f.clipboard.copy(text)
	}
}

// reachPage says who can join the player's host, and what the router answered.
type reachPage struct{ own Hosting }

// A reachPart is one kind of friend, and how things stand for them.
type reachPart struct {
	heading, words, link string
	trouble              bool
}

func (r Reach) parts() []reachPart {
	near := reachPart{heading: say.Text("hosting.near"), words: say.Text("hosting.listed"), link: r.Page}
	if r.Unlisted != nil {
		near.words, near.trouble = say.Text("hosting.unlisted", say.Why(r.Unlisted)), true
	}
	far := reachPart{heading: say.Text("hosting.far"), words: say.Text("hosting.can_forward")}
	switch {
	case r.Refusal != nil:
		far.words, far.trouble = fullStop(reasonFor(r.Refusal)), true
	case r.PublicJoin != "":
		far.link, far.words = r.PublicPage, say.Text("hosting.forwarded")
	case r.Asked:
		far.words = say.Text("hosting.asking_how")
	}
	if r.Unbuilt == "" {
		return []reachPart{near, far}
	}
	return []reachPart{near, far, {heading: say.Text("hosting.browsers"), words: say.Text("hosting.unbuilt", r.Unbuilt), trouble: true}}
}

func (p reachPage) show(s *Screens, f *form) Request {
	reach, c := p.own.Reach(), f.page("reach", 620, accent)
	c.heading(say.Text("hosting.who"))
	for _, part := range reach.parts() {
		style := ui.Label
		if part.trouble {
			style = style.In(palette.Smooth)
		}
		c.caption(part.heading)
		if c.words(part.words, style, left); part.link != "" {
			if room := s.online.state.Room; room != nil {
				part.link = room.Invite.Link(part.link)
			}
			box := c.row(f.reach(26) + 8)
			f.put(box, widget{look: well})
			row := box.Grow(-4)
			row.Min.X += 8
			f.copyButton(cutRight(&row, 66), part.link)
			f.block(row, part.link, ui.Label.In(palette.Text), left)
		}
		c.space(4)
	}

	words := say.Text("hosting.open")
	if reach.PublicJoin != "" {
		words = say.Text("hosting.close")
	} else if reach.Asked {
		words = say.Text("hosting.stop_asking")
	}
	c.foot()
	router, done := c.ends(160, 40, words, say.Text("hosting.done"))
	if f.button(router, words) {
		p.own.AskRouter(!reach.Asked)
	}
	if f.primary(done, say.Text("hosting.done"), false) || f.back() {
		s.pop()
	}
	return Nothing
}
