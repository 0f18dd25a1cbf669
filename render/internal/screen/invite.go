package screen

import (
	"math"
	"slices"
	"sort"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// link returns the text that leads into the player's room. Their own host is not named as they dialled it, but as others can.
func (o *stay) link() string {
	if o.hosting() && o.state.PageURL == "" {
		return o.state.Room.Invite.Link(o.invitations[o.invitation])
	}
	return o.state.InviteLink()
}

// owns reports whether the player is in a room that is theirs to change.
func (o *stay) owns() bool {
	room := o.state.Room
	return room != nil && !o.away() && slices.ContainsFunc(room.Slots, func(s lobby.Slot) bool { return s.Owner && s.Name == o.state.Name })
}

// invitePanel is the room's code, link and QR code, above its chat. It returns where it ends.
func (o *stay) invitePanel(s *Screens, f *form, room *lobby.Room) (bottom float64) {
	const side = 140
	const x, width = sideLeft + side + 10, sideWidth - side - 10
	enlarge := f.press(pixel.Box(sideLeft, listTop, side, side), widget{look: figure, figure: qr{o.link()}})
	f.text(pixel.Box(x, listTop, width, 16), say.Text("invite.code"), ui.Heading, left)
	f.inviteCode(pixel.Box(x, listTop+16, width, 28), room.Invite)
	o.copyLink(f, pixel.Box(x, listTop+48, width, 28), ui.KeyText)
	if f.small(pixel.Box(x, listTop+80, width, 28), say.Text("invite.large")) || enlarge {
		s.push(&poster{})
	}
	o.privacy(f, pixel.Box(x, listTop+112, width, 28))
	f.text(pixel.Box(sideLeft, listTop+side+2, sideWidth, linePitch), tail(f.pen, o.link(), sideWidth, ui.Label), ui.Label, left)
	return listTop + side + linePitch + 4
}

// inviteCode writes a room's code as large as a box allows.
func (f *form) inviteCode(box pixel.Rect, invite lobby.Invite) {
	style := ui.Style{Size: 0.8 * box.Size().Y, Bold: true, Colour: accent}
	style.Size = math.Floor(style.Size * min(wrapShare*box.Size().X/f.pen.Width(string(invite), style), 1))
	f.text(box, string(invite), style, left)
}

// tail returns as much of the end of a link as fits, since that is what tells it from another.
func tail(pen *ui.Pen, link string, width float64, style ui.Style) string {
	runes := []rune(link)
	if pen.Width(link, style) <= width {
		return link
	}
	cut := sort.Search(len(runes), func(n int) bool { return pen.Width("…"+string(runes[n:]), style) <= width })
	return "…" + string(runes[cut:])
}

func (o *stay) copyLink(f *form, box pixel.Rect, style ui.Style) {
	words := say.Text("invite.copy")
	if f.clipboard.copied == o.link() {
		words = say.Text("invite.copied")
	}
	if f.press(box, widget{look: button, text: words, style: style}) {
		f.clipboard.copy(o.link())
	}
}

func (o *stay) privacy(f *form, box pixel.Rect) {
	private, fixed := o.state.Room.Private, !o.owns()
	switches := []option{{say.Text("invite.listed"), !private, fixed}, {say.Text("invite.private"), private, fixed}}
	if i, clicked := f.choice(box, switches...); clicked && !switches[i].chosen {
		o.SetPrivate(i == 1)
	}
}

// poster is the page that shows a room's invite large enough for a projector.
type poster struct{ link wrapped }

func (p *poster) show(s *Screens, f *form) Request {
	const side = wideHeight - 2*inset
	const x, width = 2*inset + side, wideWidth - side - 3*inset
	o, room := s.online, s.online.state.Room
	if room == nil {
		s.pop()
		return Nothing
	}
	if link := o.link(); link != p.link.text {
		p.link = wrapped{text: link}
	}
	row := func(y, height float64) pixel.Rect { return pixel.Box(x, y, width, height) }
	f.card(wideWidth, wideHeight, accent, middle)
	f.put(pixel.Box(inset, inset, side, side), widget{look: figure, figure: qr{p.link.text}})
	f.text(row(inset, 34), say.Text("invite.join", room.Name), pageTitle, left)
	f.text(row(60, linePitch), seating(room), ui.Body, left)

	f.text(row(104, 20), say.Text("invite.type_code"), ui.Heading, left)
	f.inviteCode(row(124, 64), room.Invite)
	heading := say.Text("invite.scan")
	if o.state.PageURL == "" {
		heading = say.Text("invite.as_address")
	}
	f.text(row(200, 20), heading, ui.Heading, left)
	lines := p.link.lines(f.pen, width*wrapShare, ui.Value)
	f.paragraph(x, 224, width, lines[:min(len(lines), 6)], ui.Value)

	o.privacy(f, column(row(footTop-44, 36), 0, 2))
	if len(o.removable()) > 0 && f.button(column(row(footTop-44, 36), 1, 2), say.Text("room.remove_some")) {
		s.push(removal{})
	}
	o.copyLink(f, column(row(footTop, footHeight), 0, 2), ui.Value)
	if f.primary(column(row(footTop, footHeight), 1, 2), say.Text("common.close"), false) || f.back() {
		s.pop()
	}
	return Nothing
}

// seating says what somebody who follows a room's invite would find.
func seating(room *lobby.Room) string {
	switch {
	case !room.Playing:
		return say.Text("invite.seats", room.People, room.People+room.Free)
	case room.Watchable:
		return say.Text("invite.begun")
	}
	return say.Text("invite.begun_unwatchable")
}

// codeEntry is where a room's code is typed or its link pasted.
func (o *stay) codeEntry(f *form) {
	const x, y, width = 300, 18, 170
	f.text(pixel.Box(x-112, y, 100, controlHeight), say.Text("invite.code"), ui.Heading, right)
	f.field(pixel.Box(x, y, width, controlHeight), &o.code, say.Text("invite.code_hint"))
	if len(o.code.text) > 0 && f.cancelled(&o.code) {
		o.code.set("")
	}
	ready := o.code.String() != "" && !o.busy()
	box := pixel.Box(x+width+6, y, 48, controlHeight)
	clicked := f.press(box, widget{look: button, text: say.Text("invite.go"), style: ui.Value, chosen: ready, disabled: !ready})
	if (f.submitted(&o.code) || clicked) && ready {
		o.chat.forgetRefusals()
		if o.badCode = ""; o.JoinByInvite(o.code.String()) != nil {
			o.badCode = o.code.String()
		} else {
			o.entering.begin(say.Text("lobby.finding_room"), o.state, f.now)
		}
	}
}

// shutOut are the refusals that say why the player is in the lobby, and not in the room that they expected.
var shutOut = []lobby.Code{
	lobby.NoSuchInvite, lobby.InviteChanged, lobby.TooManyInvites, lobby.InviteNeeded,
	lobby.NoSeatFree, lobby.BegunUnwatchable, lobby.RoomClosed, lobby.Removed,
}

// whyShutOut puts the latest of those above the list of rooms, until the player goes on to something else. It returns where the list starts.
func (o *stay) whyShutOut(f *form, top float64) float64 {
	var words string
	for _, r := range o.chat.said {
		if r.Refusal && slices.Contains(shutOut, r.Reason.Code) {
			words = fullStop(r.Text)
		}
	}
	if o.badCode != "" && o.badCode == o.code.String() {
		words = say.Text("invite.bad_code")
	}
	if words == "" {
		return top
	}
	f.put(pixel.Box(inset, top, listWidth, controlHeight), widget{look: well, colour: palette.Alert})
	f.text(pixel.Box(inset+14, top, listWidth-28, controlHeight), words, ui.Body.In(palette.Text), left)
	return top + controlHeight + 6
}
