package screen

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// menu lies over a match, which goes on behind it unless the player is alone.
type menu struct{}

func (menu) show(s *Screens, f *form) (r Request) {
	width, note := 320.0, say.Text("menu.goes_on")
	if f.short() {
		width = 520 // for two columns
	}
	switch {
	case s.online == nil:
		note = say.Text("menu.paused")
	case s.online.hosting():
		note = say.Text("menu.hosting")
	case s.online.state.Redialling:
		note = outage(s.online.state) + "…"
	}
	c := f.page("menu", width, accent)
	c.words(say.Text("menu.title"), pageTitle, centred)
	c.space(-rowGap)
	c.words(note, ui.Label, centred)
	c.space(9)

	staying, going := c.split(0.5, 400)
	resumeHeight := 48.0
	if staying != going {
		resumeHeight = ui.LeastTarget
	}
	if f.primary(staying.control(resumeHeight), say.Text("menu.resume"), false) || f.back() {
		s.pop()
	}
	row := staying.control(40)
	if s.online != nil && s.online.state.Room != nil {
		if f.button(column(row, 1, 2), say.Text("menu.room")) {
			s.push(poster{})
		}
		row = column(row, 0, 2)
	}
	if f.button(row, say.Text("options.title")) {
		s.push(&options{})
	}
	v := s.view
	canResign := len(v.Rules.Starts) > 0 && !v.Watching && !v.Status.Out[v.Player] && !v.Status.Result.Over()
	if canResign && f.press(going.control(40), widget{look: button, text: say.Text("menu.resign"), style: ui.Value, disabled: v.Redialling}) {
		s.askToResign()
	}
	r = s.wayOut(f, going.control(40))
	if s.connect.home == "" && f.button(going.control(40), say.Text("menu.quit")) {
		r = s.AskToQuit()
	}
	c.join(staying, going)
	return r
}

func (s *Screens) askToResign() {
	v, loss := s.view, say.Text("question.resign_loss")
	humanAlly := func(p game.Player) bool { return p != v.Player && !v.Rules.Hostile(p, v.Player) && !v.Seats[p].Bot }
	if slices.ContainsFunc(players(v), humanAlly) {
		loss = say.Text("question.resign_allied_loss")
	}
	s.ask(question{heading: say.Text("question.resign"), loss: loss, no: say.Text("question.keep_playing"), yes: say.Text("menu.resign"), then: func() Request {
		s.pop() // the menu
		return Resign
	}})
}

// knockout tells a player that the match goes on without them.
type knockout struct{}

func (knockout) show(s *Screens, f *form) Request {
	boxes := f.prompt(420, palette.Alert, palette.Alert, say.Text("menu.out"), say.Text("menu.out_detail")).cells(2, 180, 44)
	if f.primary(boxes[0], say.Text("menu.stay"), false) || f.back() {
		s.pop()
	}
	return s.wayOut(f, boxes[1])
}

// wayOut is the button that leaves a match: for the host's lobby, if it has one that can be reached.
func (s *Screens) wayOut(f *form, box pixel.Rect) Request {
	heading, yes, leave := say.Text("question.leave_match"), say.Text("question.leave"), say.Text("menu.to_title")
	switch {
	case s.parked != nil:
		leave = say.Text("menu.to_lobby")
	case s.recorded && s.online == nil && s.seatLoss() != "":
		leave = say.Text("menu.save_and_leave")
	}
	if s.online.hasRooms() && !s.view.Redialling {
		if f.button(box, say.Text("menu.to_lobby")) {
			s.ask(question{heading: heading, loss: s.seatLoss(), no: say.Text("question.keep_playing"), yes: yes, then: doing(s.online.LeaveRoom)})
		}
	} else if f.button(box, leave) {
		return s.askToEnd(Leave, heading, yes)
	}
	return Nothing
}
