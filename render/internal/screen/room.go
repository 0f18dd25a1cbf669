package screen

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// readingTime is how long a player sees that the room may be watched before they can get ready.
const readingTime = time.Second

// ownSlot returns the player's slot in their room, or nil for a spectator.
func (o *stay) ownSlot() *lobby.Slot {
	slots := o.state.Room.Slots
	if i := slices.IndexFunc(slots, func(slot lobby.Slot) bool { return slot.Name == o.state.Name }); i >= 0 {
		return &slots[i]
	}
	return nil
}

// room is the page of the room that the player is in.
func (o *stay) room(s *Screens, f *form, room *lobby.Room) (r Request) {
	own, warning := o.ownSlot(), watchWarning(room)
	f.focusAmong(&o.chat.draft)
	o.code.set("")
	h := o.hall(f, "room", warning)
	o.roomHead(h.flow, room, own)
	h.panes(s, func(c *flow) { o.seats(s, c, room, h.bottom) }, func(c *flow) {
		if !h.tabbed {
			o.invitePanel(s, c, room)
		}
		o.chat.panel(s, c, h.bottom, say.Text("room.chat_hint"))
	})

	out, other, main := h.buttons("room.seats")
	if !h.tabbed {
		out.Max.X, other.Min.X = out.Min.X+140, out.Min.X+150
	}
	switch {
	case o.state.Redialling: // no host would hear a request to leave the room
		if f.button(out, say.Text("lobby.disconnect")) {
			r = s.askToEnd(Leave, say.Text("lobby.ask_disconnect"), say.Text("lobby.disconnect"))
		}
	case f.button(out, say.Text("room.leave")) || f.back():
		s.ask(question{heading: say.Text("room.ask_leave"), loss: roomLoss(room, own), no: say.Text("lobby.stay"), yes: say.Text("lobby.leave"), then: doing(o.LeaveRoom)})
	}
	switch {
	case h.tabbed:
		if f.button(other, say.Text("invite.title")) {
			s.push(poster{})
		}
	case warning != "":
		f.block(other, warning, ui.Value.In(palette.Smooth), right)
	default:
		f.text(other, say.Text("room.unwatchable"), ui.Label, right)
	}
	o.readiness(f, main, room, own)
	return r
}

// roomHead is the room's name, and what it is waiting for.
func (o *stay) roomHead(c *flow, room *lobby.Room, own *lobby.Slot) {
	f, words, style := c.form, outlook(room, own), ui.Body.In(palette.Muted)
	if !room.Fault.IsZero() {
		words, style.Colour = fullStop(say.Reason(room.Fault, o.state.Bots)), palette.Alert
	}
	name, status := c.split(0.46, 520)
	f.text(name.row(controlHeight), say.Text("room.title", say.Name(room.Name)), pageTitle, left)
	if name == status {
		c.space(-rowGap)
		c.words(words, style, left)
	} else {
		f.block(status.row(controlHeight), words, style, right)
	}
	c.join(name, status)
}

// watchWarning says who may watch a room's match, or nothing if nobody may.
func watchWarning(room *lobby.Room) string {
	switch {
	case !room.Watchable:
		return ""
	case room.Private:
		return say.Text("room.watchable_if_invited")
	}
	return say.Text("room.watchable")
}

// seats is the slots, in the colours that the match will have, and the terms: beside them on a phone
// that is held sideways, and otherwise below them, as far as some height.
func (o *stay) seats(s *Screens, c *flow, room *lobby.Room, bottom float64) {
	slots := room.Slots[:min(len(room.Slots), int(game.MaxPlayers))]
	var rules game.Rules
	var players [game.MaxPlayers]game.Player // as the host will number them
	var player game.Player
	picture := widget{look: preview}
	for i, slot := range slots {
		if slot.Fill == lobby.Closed {
			continue
		}
		player++
		players[i], rules.Teams[player], picture.teams[player-1] = player, game.Team(slot.Team), game.Team(slot.Team)
		if slot.Name == o.state.Name {
			picture.own = player
		}
	}
	list, terms := c, c
	if c.form.short() {
		list, terms = c.split(0.56, 560)
	}
	top := c.y
	for i := range slots {
		colour := palette.Keycap
		if players[i] != game.Neutral {
			colour = palette.Seen(&rules, picture.own).Of(players[i])
		}
		o.seatRow(s, list, o.seat(i), colour)
	}
	list.space(4)
	side := 96.0
	if !c.form.theme.Touch {
		terms.y = top + rowsPitch*float64(game.MaxPlayers) + 6
		side = bottom - terms.y
	}
	o.terms(s, terms, room, picture, side)
	c.join(list, terms)
}

// readiness is a room's main button.
func (o *stay) readiness(f *form, box pixel.Rect, room *lobby.Room, own *lobby.Slot) {
	switch {
	case room.Playing:
		f.primary(box, say.Text("room.starting"), true)
	case own == nil:
		f.primary(box, say.Text("room.watching"), true)
	case o.away():
		f.primary(box, say.Text("room.waiting"), true)
	case room.Quick:
		if f.primary(box, say.Text("lobby.play_a_bot"), false) {
			o.SetReady(true)
		}
	case own.Ready && f.button(box, say.Text("room.unready")):
		o.SetReady(false)
	case !own.Ready && f.primary(box, say.Text("room.ready"), room.Fault.Code != 0 || room.Watchable && !own.Owner && f.now.Sub(o.unwatched) < readingTime):
		o.SetReady(true)
	}
}

// roomLoss says what it would cost to leave a room, or nothing if it would cost nothing.
func roomLoss(room *lobby.Room, own *lobby.Slot) string {
	switch {
	case own == nil || room.Quick:
		return ""
	case room.People == 1:
		return say.Text("room.loss_closes")
	default:
		return say.Text("room.loss_seat")
	}
}

// venue says which host of a fleet the room's match is for, and why.
func (o *stay) venue(room *lobby.Room) string {
	if room.Playing {
		return fullStop(say.Reason(room.Venue, o.state.Bots))
	}
	return say.Text("room.venue", say.Reason(room.Venue, o.state.Bots))
}

// outlook says what the room is waiting for.
func outlook(room *lobby.Room, own *lobby.Slot) string {
	var late []string
	for _, slot := range room.Slots {
		if slot.Name != "" && !slot.Ready {
			late = append(late, slot.Name)
		}
	}
	switch {
	case room.Playing:
		return say.Text("room.is_starting")
	case len(late) == 0:
		return say.Text("room.no_opponent")
	case own != nil && !own.Ready && room.Free > 0:
		return say.Text("room.bots_fill")
	case own != nil && !own.Ready:
		return say.Text("room.once_ready")
	}
	return say.Text("room.waiting_for", listed(late))
}
