package screen

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
)

// question is the page that comes before anything is lost. Only its button goes ahead: Enter and Escape both go back.
type question struct {
	heading, loss string
	no, yes       string // the buttons
	then          func() Request
}

func (q *question) show(s *Screens, f *form) Request {
	boxes := f.prompt(480, palette.Smooth, palette.Text, q.heading, q.loss).buttons(44, q.no, q.yes)
	no := f.primary(boxes[0], q.no, false) || f.back()
	switch {
	case f.button(boxes[1], q.yes):
		s.pop()
		return q.then()
	case no:
		s.pop()
	}
	return Nothing
}

// ask puts up a question, in place of any other. If there is nothing to lose, it goes ahead at once.
func (s *Screens) ask(q question) Request {
	if q.loss == "" {
		return q.then()
	}
	if _, asking := s.top().(*question); asking {
		s.pop()
	}
	s.push(&q)
	return Nothing
}

// askToEnd asks before a request that ends the session.
func (s *Screens) askToEnd(r Request, heading, yes string) Request {
	q := question{heading: heading, loss: s.seatLoss(), no: say.Text("question.keep_playing"), yes: yes, then: func() Request { return r }}
	if s.online.hosting() || s.parked != nil && r == Quit {
		q.loss, q.no = say.Text("question.hosting_loss"), say.Text("question.keep_hosting")
	}
	return s.ask(q)
}

// seatLoss says what it would cost to leave the match, or nothing if it would cost nothing.
func (s *Screens) seatLoss() string {
	switch v := s.view; {
	case v == nil || s.inLesson || v.Watching || v.Status.Out[v.Player] || v.Status.Result.Over():
		return ""
	case s.online != nil:
		return say.Text("question.seat_loss")
	case s.recorded:
		return say.Text("question.saved")
	default:
		return say.Text("question.unsaved")
	}
}

// Busy reports whether the player has a match to attend to.
func (s *Screens) Busy() bool { return s.seatLoss() != "" || s.spectating }

// AskToQuit is for when the window is being closed. It returns [Quit], unless there is something to ask about first.
func (s *Screens) AskToQuit() Request {
	return s.askToEnd(Quit, say.Text("question.quit"), say.Text("menu.quit"))
}

// AskToRestart asks before a change that makes the player's own host start its matches again.
func (s *Screens) AskToRestart(heading string, change func()) {
	loss := say.Text("question.restart_loss")
	if s.online.hosting() {
		loss = say.Text("question.restart_all_loss")
	}
	s.ask(question{heading: heading, loss: loss, no: say.Text("question.keep_playing"), yes: say.Text("question.restart"), then: doing(change)})
}

// doing is the answer to a question that asks nothing of the game.
func doing(act func()) func() Request {
	return func() Request {
		act()
		return Nothing
	}
}
