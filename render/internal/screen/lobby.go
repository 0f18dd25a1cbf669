package screen

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// lobby is the page of a host's rooms.
func (o *stay) lobby(s *Screens, f *form) (r Request) {
	f.focusAmong(&o.chat.draft, &o.name, &o.code)
	h := o.hall(f, fmt.Sprint("lobby ", o.state.Page), "")
	o.lobbyHead(s, h)
	h.panes(s, func(c *flow) {
		o.whyShutOut(c)
		o.offer(c)
		if o.rooms(c, h.listBottom()); h.tabbed && f.button(c.control(footHeight), say.Text("lobby.lessons")) {
			r = Lessons
		}
	}, func(c *flow) { o.chat.panel(s, c, h.bottom, say.Text("lobby.chat_hint")) })

	out, other, main := h.buttons("lobby.rooms")
	if !h.tabbed {
		if f.button(column(other, 0, 2), say.Text("lobby.lessons")) {
			r = Lessons
		}
		other = column(other, 1, 2)
	}
	if f.press(other, widget{look: button, text: say.Text("lobby.new_room"), style: ui.Value, disabled: o.busy()}) {
		o.CreateRoom("")
		o.entering.begin(say.Text("lobby.opening"), o.state, f.now)
	}
	if f.primary(main, say.Text("lobby.quick"), o.busy()) {
		o.quickMatch(s, f)
	}
	return cmp.Or(o.disconnect(s, f, out), r)
}

// lobbyHead is the title, the player's name and the field for a room's code.
func (o *stay) lobbyHead(s *Screens, h *hall) {
	row := h.control(controlHeight)
	h.form.text(cutLeft(&row, 80), say.Text("lobby.title"), pageTitle, left)
	if o.chatting {
		return
	}
	if h.stacked() {
		o.rename(s, h.form, row)
		o.codeEntry(h.form, h.control(controlHeight))
		return
	}
	o.rename(s, h.form, cutRight(&row, min(0.45*row.Size().X, nameWidth)))
	row.Max.X -= 0.04 * row.Size().X
	o.codeEntry(h.form, cutRight(&row, min(row.Size().X, 310)))
}

// offer is the way back to a seat that is being kept.
func (o *stay) offer(c *flow) {
	if o.state.Offer == "" {
		return
	}
	f, height := c.form, c.form.reach(34)
	if c.width < 400 { // for a third line
		height += 10
	}
	box := c.row(height + 16)
	f.put(box, widget{look: well, colour: palette.Smooth})
	row := box.Grow(-8)
	row.Min.X += 6
	rejoin := cutRight(&row, min(140, 0.3*c.width))
	if rejoin.Max.Y = rejoin.Min.Y + f.reach(34); f.primary(rejoin.Add(pixel.Pt(0, (height-f.reach(34))/2)), say.Text("lobby.rejoin"), o.busy()) {
		o.Reclaim()
		o.entering.begin(say.Text("lobby.rejoining"), o.state, f.now)
	}
	f.block(row, say.Text("lobby.seat_kept", say.Name(o.state.Offer)), ui.Value.In(palette.Smooth), left)
}

// disconnect is the lobby's way out.
func (o *stay) disconnect(s *Screens, f *form, box pixel.Rect) Request {
	switch {
	case o.hosting() && (f.button(box, say.Text("lobby.stop_hosting")) || f.back()):
		return s.askToEnd(Leave, say.Text("lobby.ask_stop"), say.Text("lobby.stop"))
	case o.hosting():
	case f.button(box, say.Text("lobby.disconnect")):
		return Leave
	case f.back(): // which may be one Escape too many
		s.ask(question{heading: say.Text("lobby.ask_disconnect"), loss: say.Text("lobby.disconnect_loss"), no: say.Text("lobby.stay"), yes: say.Text("lobby.disconnect"), then: func() Request { return Leave }})
	}
	return Nothing
}

// rename shows the player's name, and sends a new one when they have finished typing it.
func (o *stay) rename(s *Screens, f *form, box pixel.Rect) {
	if name := say.Name(o.state.Name); name != o.known {
		o.known = name
		o.name.set(name)
	}
	nameField(f, box, &o.name)
	// A press elsewhere comes before the release that enters a room, so the name gets there first.
	left := f.keyboard.focus == &o.name && f.in.Left.Pressed && !f.shows(box, f.in.Cursor)
	cancelled := f.cancelled(&o.name)
	if cancelled {
		o.name.set(o.known)
	}
	if f.submitted(&o.name) || cancelled || left {
		f.focusOn(&o.chat.draft)
	}
	if name := o.name.String(); f.keyboard.focus != &o.name && name != o.known {
		o.Rename(name)
		s.store.Name = name
		s.SetName(name)
		o.name.set(o.known) // until the host has answered
	}
}

// rooms lists the rooms, those that can be joined first, down to some height. The wheel scrolls it.
// For a finger it is as long as the host's page of rooms, and scrolls with the rest.
func (o *stay) rooms(c *flow, bottom float64) {
	f, rooms := c.form, o.state.Rooms
	if len(rooms) == 0 {
		vacant(c, bottom, say.Text("lobby.no_rooms"), ui.Title, say.Text("lobby.about_quick"), say.Text("lobby.about_new_room"))
		return
	}
	rooms = slices.SortedStableFunc(slices.Values(rooms), func(a, b lobby.Room) int { return cmp.Compare(min(b.Free, 1), min(a.Free, 1)) })
	if page := o.state.Page; page > o.page {
		o.page, o.first = page, 0
	} else if page < o.page {
		o.page, o.first = page, float64(len(rooms))
	}
	fit, paged := len(rooms), o.state.Pages > 1
	if !f.theme.Touch {
		fit = int((bottom - c.y + rowsPitch - rowHeight) / rowsPitch)
		if paged = paged || len(rooms) > fit; paged {
			fit--
		}
		o.first -= f.scrolled(pixel.Box(c.x, c.y, c.width, bottom-c.y), rowsPitch)
	}
	o.first = max(min(o.first, float64(len(rooms)-fit)), 0)
	for _, room := range rooms[int(o.first):min(int(o.first)+fit, len(rooms))] {
		o.roomRow(f, c.listRow(), &room)
	}
	if c.space(rowGap + rowHeight - rowsPitch); paged {
		c.y = max(c.y, bottom-f.reach(30))
		o.pager(f, c.control(30), fit, len(rooms))
	}
}

// pager steps through the rooms as one list, though the host sends a page at a time. So many fit, of all on this page.
func (o *stay) pager(f *form, box pixel.Rect, fit, all int) {
	first, page, last := int(o.first), o.state.Page, max(o.state.Pages-1, 0)
	before := page * lobby.RoomsPerPage
	words, total := say.ID("lobby.range"), before+all
	if page < last {
		words, total = "lobby.range_over", last*lobby.RoomsPerPage
	}
	f.stepper(box)
	steps := cutRight(&box, 166)
	var leaps pixel.Rect
	if last > 0 && !f.theme.Touch { // for a finger, each step is a leap
		leaps = cutRight(&box, 120)
		leaps.Max.X -= columnGap
	}
	f.block(box, say.Text(words, before+first+1, before+min(first+fit, all), total), ui.Label, left)

	atStart, atEnd := first == 0, first+fit >= all
	switch i, clicked := f.choice(steps, option{text: say.Text("lobby.previous"), disabled: atStart && page == 0}, option{text: say.Text("lobby.next"), disabled: atEnd && page == last}); {
	case !clicked:
	case i == 0 && atStart, i == 1 && atEnd:
		o.ShowPage(page + 2*i - 1)
	default:
		o.first += float64((2*i - 1) * fit)
	}
	if leaps.Empty() {
		return
	}
	back, on := fmt.Sprint("‹ ", lobby.RoomsPerPage), fmt.Sprint(lobby.RoomsPerPage, " ›")
	if i, clicked := f.choice(leaps, option{text: back, disabled: page == 0}, option{text: on, disabled: page == last}); clicked {
		o.ShowPage(page + 2*i - 1)
	}
}

func (o *stay) roomRow(f *form, box pixel.Rect, room *lobby.Room) {
	state, colour := say.Text("lobby.seats", room.People, room.People+room.Free), accent
	switch {
	case room.Playing:
		state, colour = say.Text("lobby.playing"), palette.Smooth
	case room.Free == 0:
		state, colour = say.Text("lobby.full"), palette.Muted
	}
	f.put(box, widget{look: well})
	f.dot(pixel.Pt(box.Min.X+17, box.Centre().Y), colour)
	row := box.Grow((f.reach(30) - box.Size().Y) / 2)
	row.Min.X = box.Min.X + 32
	var join, watch, name, rest pixel.Rect
	if f.theme.Touch {
		join, watch = cutRight(&row, 52), cutRight(&row, 52)
		name, rest = halves(row)
	} else {
		join, watch = cutRight(&row, 72), cutRight(&row, 66)
		name = cutLeft(&row, 192)
		rest = row
	}
	seats := cutRight(&rest, 56)
	f.text(name, say.Name(room.Name), ui.Value, left)
	f.text(rest, mapTitle(o.mapOf(room)), ui.Label, left)
	f.text(seats, state, ui.Label.In(colour), left)
	if room.Watchable && f.press(watch, widget{look: button, text: say.Text("lobby.watch"), style: ui.KeyText, disabled: o.busy()}) {
		o.WatchRoom(room.ID)
		o.entering.begin(say.Text("lobby.going_to_watch", say.Name(room.Name)), o.state, f.now)
	}
	open := room.Free > 0 && !o.busy()
	if f.press(join, widget{look: button, text: say.Text("connect.join"), style: ui.KeyText, chosen: open, disabled: !open}) {
		o.join(f, room)
	}
}

func (o *stay) join(f *form, room *lobby.Room) {
	o.JoinRoom(room.ID)
	o.entering.begin(say.Text("lobby.joining", say.Name(room.Name)), o.state, f.now)
}

// busy reports whether a request for a room would be lost, or be a second one.
func (o *stay) busy() bool { return o.entering.what != "" || o.away() }
