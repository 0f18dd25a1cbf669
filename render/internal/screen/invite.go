package screen

import (
	"math"
	"slices"
	"sort"
	"strings"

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

// linkToType is the link without the host's key, which nobody would copy by hand.
func (o *stay) linkToType() string {
	link, _, _ := strings.Cut(o.link(), "&"+lobby.KeyParameter+"=")
	return link
}

// owns reports whether the player is in a room that is theirs to change.
func (o *stay) owns() bool {
	room := o.state.Room
	return room != nil && !o.away() && slices.ContainsFunc(room.Slots, func(s lobby.Slot) bool { return s.Owner && s.Name == o.state.Name })
}

// invitePanel is the room's code, link and QR code, above its chat. A finger finds the other buttons on the [poster].
func (o *stay) invitePanel(s *Screens, c *flow, room *lobby.Room) {
	f, side := c.form, 140.0
	if f.theme.Touch {
		side = 96
	}
	box := c.row(side)
	enlarge := f.press(cutLeft(&box, side), widget{look: figure, figure: qr{o.link()}})
	row := func(y, height float64) pixel.Rect { return pixel.Box(box.Min.X+4, box.Min.Y+y, box.Size().X-4, height) }
	f.text(row(0, 16), say.Text("invite.code"), ui.Heading, left)
	f.inviteCode(row(16, 28), room.Invite)
	large := row(side-ui.LeastTarget, ui.LeastTarget)
	if !f.theme.Touch {
		large = row(80, 28)
		o.copyLink(f, row(48, 28), ui.KeyText)
		o.privacy(f, row(112, 28))
	}
	if f.small(large, say.Text("invite.large")) || enlarge {
		s.push(poster{})
	}
	c.space(2 - rowGap)
	f.text(c.row(linePitch), tail(f.pen, o.linkToType(), c.width, ui.Label), ui.Label, left)
	c.space(2 - rowGap)
}

// inviteCode writes a room's code as large as a box allows.
func (f *form) inviteCode(box pixel.Rect, invite lobby.Invite) {
	style := ui.Style{Size: 0.8 * box.Size().Y, Bold: true, Colour: accent}
	const slack = 0.94 // text does not shrink quite in step with its size
	style.Size = math.Floor(style.Size * min(slack*box.Size().X/f.pen.Width(string(invite), style), 1))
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

// poster is the page that shows a room's invite large enough for a projector, or for another's camera.
type poster struct{}

func (poster) show(s *Screens, f *form) Request {
	o, room := s.online, s.online.state.Room
	if room == nil {
		s.pop()
		return Nothing
	}
	page := f.page("poster", wideWidth, accent)
	side, codeHeight := float64(wideHeight-2*inset), 64.0
	if f.theme.Touch {
		side, codeHeight = min(0.6*page.width, page.width-360, f.room().Y-100, side), 44
	}
	picture, c := page.split(side/(page.width-splitGap), 560)
	if picture == c {
		side = 216
	}
	page.space(4)
	f.text(c.row(34), say.Text("invite.join", say.Name(room.Name)), pageTitle, left)
	c.space(-rowGap)
	c.words(seating(room), ui.Body, left)
	picture.space(4)
	f.put(pixel.Box(picture.row(side).Centre().X-side/2, picture.y-side-rowGap, side, side), widget{look: figure, figure: qr{o.link()}})

	c.caption(say.Text("invite.type_code"))
	f.inviteCode(c.row(codeHeight), room.Invite)
	heading := say.Text("invite.scan")
	if o.state.PageURL == "" {
		heading = say.Text("invite.as_address")
	}
	c.words(heading, ui.Heading, left)
	c.space(-rowGap)
	c.words(o.linkToType(), ui.Value, left)

	if !f.theme.Touch {
		c.y = max(c.y, picture.y-2*rowGap-controlHeight-footHeight)
	}
	row := c.control(controlHeight)
	o.privacy(f, column(row, 0, 2))
	if len(o.removable()) > 0 && f.button(column(row, 1, 2), say.Text("room.remove_some")) {
		s.push(removal{})
	}
	if f.theme.Touch {
		page.join(picture, c)
		page.foot()
		picture, c = page, page
	}
	row = c.row(footHeight)
	o.copyLink(f, column(row, 0, 2), ui.Value)
	if f.primary(column(row, 1, 2), say.Text("common.close"), false) || f.back() {
		s.pop()
	}
	page.join(picture, c)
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
func (o *stay) codeEntry(f *form, row pixel.Rect) {
	box := cutRight(&row, 48)
	f.named(row, say.Text("invite.code"), &o.code, say.Text("invite.code_hint"))
	if len(o.code.text) > 0 && f.cancelled(&o.code) {
		o.code.set("")
	}
	ready := o.code.String() != "" && !o.busy()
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

func shutsOut(m lobby.Message) bool { return m.Refusal && slices.Contains(shutOut, m.Reason.Code) }

// whyShutOut puts the latest of those above the list of rooms, until the player goes on to something else.
func (o *stay) whyShutOut(c *flow) {
	var words string
	for _, r := range o.chat.said {
		if shutsOut(r.Message) {
			words = fullStop(say.Message(r.Message, o.state.Bots))
		}
	}
	if o.badCode != "" && o.badCode == o.code.String() {
		words = say.Text("invite.bad_code")
	}
	if words != "" {
		c.well(palette.Alert, func(in *flow) { in.words(words, ui.Body, left) })
	}
}
