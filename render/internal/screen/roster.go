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

// roster lists who plays a match and how their links are, as high at the right as there is room.
func roster(f *form, in *clearing, v *online.View, room *lobby.Room, canChat bool) {
	const width, pitch, padding = 186, 21, 5
	height := pitch + 2.0*padding
	for _, seat := range v.Seats {
		if seat.Name != "" {
			height += pitch
		}
	}
	place, fits := in.slide(pixel.Box(in.room.Max.X-width, in.room.Min.Y, width, height), downward)
	if !fits {
		return
	}
	in.taken = append(in.taken, place)
	f.put(place, widget{look: card})
	x, y := place.Min.X, place.Min.Y+padding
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
		need := max(f.pen.Width(words, ui.Label)+2, 52)
		f.dot(pixel.Pt(x+14, y+pitch/2.0), palette.Team(p))
		f.text(pixel.Box(x+25, y, width-37-need, pitch), seat.Name, style, left)
		if box := pixel.Box(x+width-9-need, y, need, pitch); words == "" {
			f.ping(box, seat.Ping)
		} else {
			f.text(box, words, ui.Label.In(colour), right)
		}
		y += pitch
	}

	foot, small := pixel.Box(x+9, y, width-18, pitch), ui.Style{Size: 11, Colour: palette.Muted}
	if canChat {
		f.text(foot, say.Text("roster.chat_key", f.theme.Labels[input.Chat]), small, left)
	}
	if room != nil && len(room.Watchers) > 0 {
		f.text(foot, say.Text("roster.watching", len(room.Watchers)), small, right)
	}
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
	const width = 460
	f.card(width, 128, palette.Smooth, ui.Anchor{X: 0.5, Y: 0.36})
	f.text(f.row(14, 28), outage(state), ui.Title.In(palette.Smooth), centred)
	words := say.ID("roster.dialling")
	if state.Restarting {
		words = "roster.dialling_stored"
	} else if seated {
		words = "roster.dialling_seated"
	}
	f.text(f.row(44, 22), say.Text(words, Countdown(state.GivesUpIn)), ui.Body, centred)
	f.pulse(pixel.Pt(width/2, 82), palette.Smooth)
	f.text(f.row(96, linePitch), say.Text("roster.leave_by_key", f.theme.Labels[input.Menu]), ui.Label, centred)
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
