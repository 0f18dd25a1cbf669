package screen

import (
	"slices"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Lengths in points.
const (
	listShare            = 540.0 / 836 // of the width, beside the chat
	footHeight           = 44
	rowHeight, rowsPitch = 42, 46
	// leastUntabbed is the narrowest window that has room for the chat beside a list, with targets for fingers.
	leastUntabbed = 700
)

// hall is what the lobby, a room and a spectator's wait have in common: a list, the chat, and a foot of
// buttons. The list and the chat lie side by side. On a phone they take turns, and the foot has a tab for each.
type hall struct {
	*flow
	stay   *stay
	tabbed bool
	bottom float64 // down to which the list and the chat reach
	notes  []note  // lines above the tabs
}

// note is something to tell the player, in a colour that says how much it matters.
type note struct {
	words  string
	colour palette.Color
}

// hall starts the page. Its name tells it from others, and a warning is kept in sight on a phone.
// Call it after [form.focusAmong], since typing brings up the chat.
func (o *stay) hall(f *form, name, warning string) *hall {
	h := &hall{stay: o, tabbed: f.theme.Touch && (f.short() || f.room().X < leastUntabbed)}
	if o.chatting = h.tabbed && (o.chatting || f.keyboard.focus == &o.chat.draft && f.in.Typing.Text != ""); o.chatting {
		name = "chat"
	}
	h.flow = f.page(name, wideWidth, accent)
	h.space(-2)
	h.bottom = wideHeight - inset - footHeight - 12
	if !f.theme.Touch {
		return h
	}
	const tallest = 720
	h.bottom = min(f.room().Y, tallest) - h.x - footHeight - 2*rowGap
	if !h.tabbed {
		return h
	}
	for _, n := range []note{o.news(f), {warning, palette.Smooth}} {
		if n.words == "" {
			continue
		}
		most := 3
		if n.colour == palette.Text { // another player's words, which are whole under their tab
			most = 1
		}
		for _, line := range f.wrapTo(most, n.words, h.width, ui.Label) {
			h.notes = append(h.notes, note{line, n.colour})
		}
	}
	if h.bottom -= chatPitch * float64(len(h.notes)); h.stacked() {
		h.bottom -= footHeight + rowGap
	}
	return h
}

// listBottom returns the height that the list is to fill, or zero on a phone, where more follows it.
func (h *hall) listBottom() float64 {
	if h.tabbed {
		return 0
	}
	return h.bottom
}

// stacked reports whether the tabs need a row of their own.
func (h *hall) stacked() bool { return h.tabbed && h.width < 590 }

// news is what a phone shows in place of the parts that it has no room for: what is awaited, or else the latest line of chat.
func (o *stay) news(f *form) note {
	if n := o.progress(f); n.words != "" || o.chatting || len(o.chat.said) == 0 {
		return n
	}
	switch r := o.chat.said[len(o.chat.said)-1]; {
	case f.now.Sub(r.at) > chatTime || o.state.Room == nil && shutsOut(r.Message):
		return note{}
	case r.From == "":
		return note{r.words(o.state), palette.Smooth}
	default:
		return note{r.words(o.state), palette.Text}
	}
}

// progress says what the client is waiting for, if anything.
func (o *stay) progress(f *form) note {
	if o.state.Redialling {
		return note{dialling(o.state), palette.Smooth}
	}
	return note{o.entering.words(o.state, f.now), accent}
}

// panes lays out the list and the chat's side, or whichever of them is in sight.
func (h *hall) panes(s *Screens, list, side func(*flow)) {
	o := h.stay
	switch {
	case !h.tabbed:
		h.space(2)
		o.whereabouts(s, h.flow, o.progress(h.form))
		h.space(4)
		first, second := h.split(listShare, 0)
		side(second)
		list(first)
		h.join(first, second)
	case o.chatting:
		side(h.flow)
	default:
		h.form.submitted(&o.chat.draft) // as where the chat is in sight, Enter presses nothing
		list(h.flow)
		o.whereabouts(s, h.flow, note{})
	}
}

// buttons ends the page, and returns the places of the way out and of the main button. Between them
// is other: with tabs it is for one more button, and otherwise it is all the rest of the list's width.
func (h *hall) buttons(list say.ID) (out, other, main pixel.Rect) {
	f, o := h.form, h.stay
	if h.y = max(h.y, h.bottom+rowGap); f.theme.Touch {
		h.foot()
	} else {
		h.space(4)
	}
	if !h.tabbed {
		first, second := h.split(listShare, 0)
		other, main = first.row(footHeight), second.row(footHeight)
		h.join(first, second)
		out = column(other, 0, 3)
		other.Min.X = out.Max.X + columnGap
		return out, other, main
	}
	for _, n := range h.notes {
		f.text(pixel.Box(h.x, h.y-4, h.width, chatPitch), n.words, ui.Label.In(n.colour), left)
		h.space(chatPitch)
	}
	tabs := h.row(footHeight)
	out, main = tabs, tabs
	if h.stacked() {
		main = h.row(footHeight)
		out = column(main, 0, 3)
		main.Min.X = out.Max.X + columnGap
	} else {
		out, main = cutLeft(&tabs, 104), cutRight(&tabs, 150)
	}
	chat := say.Text("chat.title")
	if o.chat.unread > 0 {
		chat = say.Text("chat.unread", o.chat.unread)
	}
	if f.press(column(tabs, 0, 3), widget{look: button, text: say.Text(list), style: ui.Value, chosen: !o.chatting}) {
		o.chatting = false
	}
	if f.press(column(tabs, 1, 3), widget{look: button, text: chat, style: ui.Value, chosen: o.chatting, warning: o.chat.unread > 0}) {
		o.chatting = true
	}
	return out, column(tabs, 2, 3), main
}

// whereabouts says what is awaited, or else which host this is or, of the player's own, how others can join it.
func (o *stay) whereabouts(s *Screens, c *flow, awaited note) {
	const height, indent = 34, 18
	f, top := c.form, c.y
	switch room := o.state.Room; {
	case awaited.words != "":
		f.pulse(pixel.Pt(c.x+23, top+height/2), awaited.colour)
		f.text(pixel.Box(c.x+56, top, c.width-56, height), awaited.words, ui.Value.In(awaited.colour), left)
		c.row(height)
	case o.hosting():
		o.hostingStrip(s, c)
	default:
		lines := f.wrap(say.Text("lobby.connected", o.hostName()), c.width-indent, ui.Label)
		if room != nil && !room.Venue.IsZero() {
			lines = slices.Concat(lines, f.wrap(o.venue(room), c.width-indent, ui.Label))
		}
		all := linePitch * float64(len(lines))
		y := c.row(max(all-rowGap, height)).Centre().Y - all/2
		f.dot(pixel.Pt(c.x+5, y+linePitch/2.0), accent)
		f.paragraph(c.x+indent, y, c.width-indent, lines, ui.Label)
	}
}
