package screen

import (
	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const rosterPitch = 21

// roster lists who plays a match and how their links are, as high at the right as there is room.
func roster(f *form, in *clearing, v *online.View, room *lobby.Room, canChat bool) {
	const width, padding = 186, 5
	place, fits := in.slide(pixel.Box(in.room.Max.X-width, in.room.Min.Y, width, rosterHeight(v)+rosterPitch+2*padding), downward)
	if !fits {
		return
	}
	in.taken = append(in.taken, place)
	f.put(place, widget{look: card})
	rows := pixel.Box(place.Min.X+9, place.Min.Y+padding, width-18, rosterHeight(v))
	rosterRows(f, rows, v)

	foot, small := pixel.Box(rows.Min.X, rows.Max.Y, width-18, rosterPitch), ui.Style{Size: 11, Colour: palette.Muted}
	if canChat {
		f.text(foot, say.Text("roster.chat_key", f.theme.Labels[input.Chat]), small, left)
	}
	f.text(foot, audience(room), small, right)
}

func rosterHeight(v *online.View) (height float64) {
	for _, seat := range v.Seats {
		if seat.Name != "" {
			height += rosterPitch
		}
	}
	return height
}

func rosterRows(f *form, box pixel.Rect, v *online.View) {
	x, y, width, colours := box.Min.X, box.Min.Y, box.Size().X, palette.Seen(v.Rules, v.Player)
	for p := range game.MaxPlayers + 1 {
		seat := v.Seats[p]
		if seat.Name == "" {
			continue
		}
		style := ui.Label.In(palette.Text)
		if style.Bold = p == v.Player && !v.Watching; v.Status.Out[p] || seat.Away {
			style.Colour = palette.Muted
		}
		words, colour := condition(seat, v.Status.Out[p])
		need := max(f.pen.Width(words, ui.Label)+2, 56)
		f.dot(pixel.Pt(x+5, y+rosterPitch/2.0), colours.Of(p))
		f.text(pixel.Box(x+16, y, width-19-need, rosterPitch), nameOf(v, p), style, left)
		if box := pixel.Box(x+width-need, y, need, rosterPitch); words == "" {
			f.ping(box, seat.Ping)
		} else {
			f.text(box, words, ui.Label.In(colour), right)
		}
		y += rosterPitch
	}
}

// audience says how many watch a room's match, if any do.
func audience(room *lobby.Room) string {
	if room == nil || len(room.Watchers) == 0 {
		return ""
	}
	return say.Text("roster.watching", len(room.Watchers))
}

// condition says what matters more of a seat than its ping, if anything does.
func condition(seat client.Seat, out bool) (string, palette.Color) {
	switch {
	case out:
		return say.Text("roster.out"), palette.Muted
	case seat.Bot && (seat.Away || seat.Lagging):
		return say.Text("roster.bot_stands_in"), palette.Alert
	case seat.Away:
		return say.Text("roster.away"), palette.Alert
	case seat.Bot:
		return say.Text("roster.bot"), palette.Muted
	case seat.Lagging:
		return say.Text("roster.lagging"), palette.Smooth
	}
	return "", palette.Muted
}

// redialling says that the connection is being made again. It takes no input: orders given meanwhile are kept.
func redialling(f *form, state *lobby.State, seated bool) {
	const width, padding = 460, 12
	words, leave := say.ID("roster.dialling"), say.Text("roster.leave_by_key", f.theme.Labels[input.Menu])
	if state.Restarting {
		words = "roster.dialling_stored"
	} else if seated {
		words = "roster.dialling_seated"
	}
	if f.theme.Touch {
		leave = say.Text("roster.leave")
	}
	f.sheet(width, 0, middle)
	detail := say.Text(words, Countdown(state.GivesUpIn))
	c := &flow{f, padding, 14, f.width - 2*padding}
	f.card(width, 107+linePitch*float64(len(f.wrap(detail, c.width, ui.Body))), palette.Smooth, ui.Anchor{X: 0.5, Y: 0.36})
	f.text(c.row(23), outage(state), ui.Title.In(palette.Smooth), centred)
	c.words(detail, ui.Body, centred)
	f.pulse(c.row(14).Centre(), palette.Smooth)
	f.text(c.row(linePitch), leave, ui.Label, centred)
}

// outage says why the client is dialling again.
func outage(state *lobby.State) string {
	switch {
	case state.Restarting:
		return say.Text("roster.restarting")
	case state.Moving:
		return say.Text("roster.moving")
	}
	return say.Text("roster.lost")
}

// dialling says that, and for how much longer.
func dialling(state *lobby.State) string {
	return say.Text("lobby.redialling", outage(state), Countdown(state.GivesUpIn))
}
