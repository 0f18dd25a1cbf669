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
func (o *stay) lobby(s *Screens, f *form) Request {
	state := o.state
	f.text(pixel.Box(inset, 18, 160, 34), say.Text("lobby.title"), pageTitle, left)
	f.focusAmong(&o.chat.draft, &o.name, &o.code)
	o.rename(s, f)
	o.codeEntry(f)
	o.chat.panel(f, o, listTop, say.Text("lobby.chat_hint"))

	top := o.whyShutOut(f, listTop)
	if state.Offer != "" {
		f.put(pixel.Box(inset, top, listWidth, 50), widget{look: well, colour: palette.Smooth})
		f.text(pixel.Box(inset+14, top, listWidth-170, 50), say.Text("lobby.seat_kept", state.Offer), ui.Value.In(palette.Smooth), left)
		if f.primary(pixel.Box(inset+listWidth-148, top+8, 140, 34), say.Text("lobby.rejoin"), o.busy()) {
			o.Reclaim()
			o.entering.begin(say.Text("lobby.rejoining"), state, f.now)
		}
		top += 58
	}
	o.rooms(f, pixel.Box(inset, top, listWidth, listBottom-top), state.Rooms)

	foot := pixel.Box(inset, footTop, listWidth, footHeight)
	if f.press(column(foot, 2, 3), widget{look: button, text: say.Text("lobby.new_room"), style: ui.Value, disabled: o.busy()}) {
		o.CreateRoom("")
		o.entering.begin(say.Text("lobby.opening"), state, f.now)
	}
	if f.primary(pixel.Box(sideLeft, footTop, sideWidth, footHeight), say.Text("lobby.quick"), o.busy()) {
		o.quickMatch(s, f)
	}
	if f.button(column(foot, 1, 3), say.Text("lobby.lessons")) {
		return Lessons
	}
	switch box := column(foot, 0, 3); {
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
func (o *stay) rename(s *Screens, f *form) {
	if name := o.state.Name; name != o.known {
		o.known = name
		o.name.set(name)
	}
	nameField(f, &o.name)
	// A press elsewhere comes before the release that enters a room, so the name gets there first.
	left := f.keyboard.focus == &o.name && f.in.Left.Pressed && f.in.Cursor.Y > f.pixels(pixel.Box(0, 0, 0, 18+controlHeight)).Max.Y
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

// rooms lists the rooms, those that can be joined first. The wheel scrolls it.
func (o *stay) rooms(f *form, box pixel.Rect, rooms []lobby.Room) {
	if len(rooms) == 0 {
		f.put(box, widget{look: well})
		y := box.Centre().Y
		f.text(pixel.Box(box.Min.X, y-40, listWidth, 28), say.Text("lobby.no_rooms"), ui.Title, centred)
		f.text(pixel.Box(box.Min.X, y-6, listWidth, linePitch), say.Text("lobby.about_quick"), ui.Label, centred)
		f.text(pixel.Box(box.Min.X, y-6+linePitch, listWidth, linePitch), say.Text("lobby.about_new_room"), ui.Label, centred)
		return
	}
	rooms = slices.SortedStableFunc(slices.Values(rooms), func(a, b lobby.Room) int { return cmp.Compare(min(b.Free, 1), min(a.Free, 1)) })
	fit := int((box.Size().Y + rowsPitch - rowHeight) / rowsPitch)
	if page := o.state.Page; page > o.page {
		o.page, o.first = page, 0
	} else if page < o.page {
		o.page, o.first = page, float64(len(rooms))
	}
	paged := len(rooms) > fit || o.state.Pages > 1
	if paged {
		fit--
	}
	if f.pixels(box).Contains(f.in.Cursor) {
		o.first -= f.in.Wheel
	}
	o.first = max(min(o.first, float64(len(rooms)-fit)), 0)
	for i, room := range rooms[int(o.first):min(int(o.first)+fit, len(rooms))] {
		o.roomRow(f, box.Min.Y+rowsPitch*float64(i), &room)
	}
	if paged {
		o.pager(f, pixel.Box(box.Min.X, box.Max.Y-30, listWidth, 30), fit, len(rooms))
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
	f.text(box, say.Text(words, before+first+1, before+min(first+fit, all), total), ui.Label, left)
	f.stepper(box)

	atStart, atEnd := first == 0, first+fit >= all
	box.Min.X = box.Max.X - 166
	switch i, clicked := f.choice(box, option{text: say.Text("lobby.previous"), disabled: atStart && page == 0}, option{text: say.Text("lobby.next"), disabled: atEnd && page == last}); {
	case !clicked:
	case i == 0 && atStart, i == 1 && atEnd:
		o.ShowPage(page + 2*i - 1)
	default:
		o.first += float64((2*i - 1) * fit)
	}
	if last == 0 {
		return
	}
	box.Min.X, box.Max.X = box.Min.X-126, box.Min.X-12
	back, on := fmt.Sprint("‹ ", lobby.RoomsPerPage), fmt.Sprint(lobby.RoomsPerPage, " ›")
	if i, clicked := f.choice(box, option{text: back, disabled: page == 0}, option{text: on, disabled: page == last}); clicked {
		o.ShowPage(page + 2*i - 1)
	}
}

func (o *stay) roomRow(f *form, y float64, room *lobby.Room) {
	cell := func(x, width float64) pixel.Rect { return pixel.Box(inset+x, y, width, rowHeight) }
	state, colour := say.Text("lobby.seats", room.People, room.People+room.Free), accent
	switch {
	case room.Playing:
		state, colour = say.Text("lobby.playing"), palette.Smooth
	case room.Free == 0:
		state, colour = say.Text("lobby.full"), palette.Muted
	}
	f.put(cell(0, listWidth), widget{look: well})
	f.dot(cell(12, 10).Centre(), colour)
	f.text(cell(32, 190), room.Name, ui.Value, left)
	f.text(cell(230, 90), mapTitle(o.mapOf(room)), ui.Label, left)
	f.text(cell(326, 56), state, ui.Label.In(colour), left)
	if room.Watchable && f.press(pixel.Box(inset+390, y+6, 66, 30), widget{look: button, text: say.Text("lobby.watch"), style: ui.KeyText, disabled: o.busy()}) {
		o.WatchRoom(room.ID)
		o.entering.begin(say.Text("lobby.going_to_watch", room.Name), o.state, f.now)
	}
	open := room.Free > 0 && !o.busy()
	if f.press(pixel.Box(inset+462, y+6, 72, 30), widget{look: button, text: say.Text("connect.join"), style: ui.KeyText, chosen: open, disabled: !open}) {
		o.join(f, room)
	}
}

func (o *stay) join(f *form, room *lobby.Room) {
	o.JoinRoom(room.ID)
	o.entering.begin(say.Text("lobby.joining", room.Name), o.state, f.now)
}

// busy reports whether a request for a room would be lost, or be a second one.
func (o *stay) busy() bool { return o.entering.what != "" || o.away() }
