package screen

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

var pageTitle = ui.Style{Size: 24, Bold: true, Colour: palette.Text}

// menu lies over a match, which goes on behind it unless the player is alone.
type menu struct{}

func (menu) show(s *Screens, f *form) (r Request) {
	const width = 320
	v, y := s.view, 196.0
	canResign := len(v.Rules.Starts) > 0 && !v.Watching && !v.Status.Out[v.Player] && !v.Status.Result.Over()
	if canResign {
		y += 48
	}
	height := y + 112
	if s.connect.home != "" {
		height -= 48
	}
	f.card(width, height, accent, middle)
	f.text(f.row(20, 34), "Menu", pageTitle, centred)
	if s.online != nil && s.online.state.Room != nil && f.small(pixel.Box(width-inset-60, 24, 60, 26), "Room") {
		s.push(&poster{})
	}
	note := "The match goes on behind it."
	switch {
	case s.online == nil:
		note = "The match is paused."
	case s.online.hosting():
		note = "You are the host: to quit ends it for all."
	case s.online.state.Redialling:
		note = outage(s.online.state) + "…"
	}
	f.text(f.row(54, 20), note, ui.Label, centred)
	if f.primary(f.row(92, 48), "Resume", false) || f.back() {
		s.pop()
	}
	if f.button(f.row(148, 40), "Settings") {
		s.push(&options{})
	}
	if canResign && f.press(f.row(196, 40), widget{look: button, text: "Resign", style: ui.Value, disabled: v.Redialling}) {
		s.askToResign()
	}
	r = s.wayOut(f, f.row(y, 40))
	if s.connect.home == "" && f.button(f.row(y+48, 40), "Quit") {
		r = s.AskToQuit()
	}
	return r
}

func (s *Screens) askToResign() {
	v, loss := s.view, "You lose the match."
	humanAlly := func(p game.Player) bool { return p != v.Player && !v.Rules.Hostile(p, v.Player) && !v.Seats[p].Bot }
	if slices.ContainsFunc(players(v), humanAlly) {
		loss = "You lose the match, once your allies have resigned too."
	}
	s.ask(question{heading: "Resign?", loss: loss, no: "Keep playing", yes: "Resign", then: func() Request {
		s.pop() // the menu
		return Resign
	}})
}

// knockout tells a player that the match goes on without them.
type knockout struct{}

func (knockout) show(s *Screens, f *form) Request {
	f.dialog(420, 176, palette.Alert, palette.Alert, "You are out", "Your Core has fallen. The others play on.")
	if f.primary(column(f.row(108, 44), 0, 2), "Stay for the result", false) || f.back() {
		s.pop()
	}
	return s.wayOut(f, column(f.row(108, 44), 1, 2))
}

// wayOut is the button that leaves a match: for the host's lobby, if it has one that can be reached.
func (s *Screens) wayOut(f *form, box pixel.Rect) Request {
	const heading = "Leave the match?"
	toTitle := "Leave to title"
	if s.recorded && s.online == nil && s.seatLoss() != "" {
		toTitle = "Save and leave"
	}
	if s.online.hasRooms() && !s.view.Redialling {
		if f.button(box, "Leave to lobby") {
			s.ask(question{heading: heading, loss: s.seatLoss(), no: "Keep playing", yes: "Leave", then: doing(s.online.LeaveRoom)})
		}
	} else if f.button(box, toTitle) {
		return s.askToEnd(Leave, heading, "Leave")
	}
	return Nothing
}
