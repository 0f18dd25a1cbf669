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
func (o *stay) hostingStrip(s *Screens, f *form, box pixel.Rect) {
	if o.own == nil {
		o.joinWith(f, box, o.invitations)
		return
	}
	const width, gap = 170, 8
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
		box.Max.X, w.look, w.style = box.Max.X-width-gap, button, ui.KeyText
		return f.press(pixel.Box(box.Max.X+gap, box.Min.Y, width, box.Size().Y), w)
	}
	if next(router) {
		o.own.AskRouter(true)
		s.push(&reachPage{own: o.own})
	}
	if reach.Unbuilt != "" && next(widget{text: say.Text("hosting.no_browsers"), warning: true}) {
		s.push(&reachPage{own: o.own})
	}
	o.joinWith(f, box, invitations)
}

func (o *stay) joinWith(f *form, box pixel.Rect, invitations []string) {
	x, y, height := box.Min.X, box.Min.Y, box.Size().Y
	invitation, end := invitations[o.invitation%len(invitations)], box.Max.X-4-66
	f.put(box, widget{look: well, colour: accent})
	f.text(pixel.Box(x+12, y, 80, height), say.Text("hosting.join_with"), ui.Heading.In(accent), left)
	f.copyButton(pixel.Box(end, y+4, 66, height-8), invitation)
	if len(invitations) > 1 {
		end -= 104
		other := pixel.Box(end, y+4, 100, height-8)
		if f.stepper(other); f.small(other, say.Text("hosting.other_address")) {
			o.invitation = (o.invitation + 1) % len(invitations)
		}
	}
	// The address is what can be read out to a friend, so it is the key that is cut.
	address := "@" + hostTitle(invitation)
	room := end - x - 100 - f.pen.Width(address, ui.Label)
	key := f.pen.Shorten(invitation[:max(len(invitation)-len(address), 0)], room, ui.Label)
	f.put(pixel.Box(x+88, y, end-x-92, height), widget{look: speech, lead: key, colour: palette.Muted, text: address, style: ui.Label.In(palette.Text)})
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
type reachPage struct {
	own   Hosting
	texts [3]wrapped
}

// A reachPart is one kind of friend, and how things stand for them.
type reachPart struct {
	heading, words, link string
	trouble              bool
}

func (r Reach) parts() []reachPart {
	near := reachPart{heading: say.Text("hosting.near"), words: say.Text("hosting.listed"), link: r.Page}
	if r.Unlisted != nil {
		near.words, near.trouble = say.Text("hosting.unlisted", r.Unlisted.Error()), true
	}
	far := reachPart{heading: say.Text("hosting.far"), words: say.Text("hosting.can_forward")}
	switch {
	case r.Refusal != nil:
		far.words, far.trouble = fullStop(reasonFor(r.Refusal).text), true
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

func (p *reachPage) show(s *Screens, f *form) Request {
	const width, inner, top, linkPitch = 620, 620 - 2*inset, 66, 38
	reach := p.own.Reach()
	parts, bottom := reach.parts(), float64(top)
	f.sheet(width, 0, middle)
	lines := make([][]string, len(parts))
	for i, part := range parts {
		if p.texts[i].text != part.words {
			p.texts[i] = wrapped{text: part.words}
		}
		lines[i] = p.texts[i].lines(f.pen, inner*wrapShare, ui.Label)
		if bottom += 38 + linePitch*float64(len(lines[i])); part.link != "" {
			bottom += linkPitch
		}
	}
	f.card(width, bottom+64, accent, middle)
	f.text(f.row(20, 34), say.Text("hosting.who"), pageTitle, left)

	y := float64(top)
	for i, part := range parts {
		style := ui.Label
		if part.trouble {
			style = style.In(palette.Smooth)
		}
		f.text(f.row(y, 20), part.heading, ui.Heading, left)
		f.paragraph(inset, y+22, inner, lines[i], style)
		if y += 38 + linePitch*float64(len(lines[i])); part.link != "" {
			if room := s.online.state.Room; room != nil {
				part.link = room.Invite.Link(part.link)
			}
			f.put(f.row(y-12, 34), widget{look: well})
			f.text(pixel.Box(inset+12, y-12, inner-90, 34), part.link, ui.Label.In(palette.Text), left)
			f.copyButton(pixel.Box(inset+inner-70, y-8, 66, 26), part.link)
			y += linkPitch
		}
	}

	words := say.Text("hosting.open")
	if reach.PublicJoin != "" {
		words = say.Text("hosting.close")
	} else if reach.Asked {
		words = say.Text("hosting.stop_asking")
	}
	if f.button(pixel.Box(inset, bottom, 200, 40), words) {
		p.own.AskRouter(!reach.Asked)
	}
	if f.primary(pixel.Box(width-inset-140, bottom, 140, 40), say.Text("hosting.done"), false) || f.back() {
		s.pop()
	}
	return Nothing
}
