package screen

import (
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Wait is what a spectator who is kept behind is told before there is anything to watch. The zero value is no such wait.
type Wait struct{ Delay, Left time.Duration }

// Await shows a wait in place of the host's lobby. Call it in every frame.
func (s *Screens) Await(w Wait) {
	if s.online != nil {
		s.online.wait = w
	}
}

// Spectate says that the viewer shows a match that the host is playing, and so has its
// people, its chat and its way out. Call it in every frame, with nil if that is not so.
func (s *Screens) Spectate(v *online.View) {
	if v != nil || s.spectating {
		s.view, s.spectating = v, v != nil
	}
}

// inReplay reports whether the window shows a replay that has nothing to do with the session.
func (s *Screens) inReplay() bool { return s.Watching() && !s.spectating }

// Countdown writes a time that is running out, rounded up.
func Countdown(left time.Duration) string { return ui.Clock(max(left, 0) + time.Second - 1) }

// waiting is the page of a [Wait].
func (o *stay) waiting(s *Screens, f *form) Request {
	f.focusAmong(&o.chat.draft)
	h := o.hall(f, "wait", "")
	f.text(h.row(controlHeight), say.Text("spectating.title"), pageTitle, left)
	h.panes(s, func(c *flow) {
		c.words(say.Text("spectating.starts_in"), ui.Style{Size: 16, Colour: palette.Text}, centred)
		vacant(c, h.listBottom(), Countdown(o.wait.Left), ui.Style{Size: 58, Bold: true, Colour: accent}, say.Text("spectating.why_behind", o.wait.Delay.Seconds()))
	}, func(c *flow) { o.chat.panel(s, c, h.bottom, say.Text("chat.spectator_hint")) })
	out, _, main := h.buttons("spectating.title")
	if h.stacked() {
		out.Max = main.Max
	} else if h.tabbed {
		out = main
	}
	return s.stopSpectating(f, out)
}

// stopSpectating is a spectator's way out.
func (s *Screens) stopSpectating(f *form, box pixel.Rect) Request {
	if o := s.online; o.hasRooms() && !o.state.Redialling {
		if f.button(box, say.Text("spectating.to_lobby")) {
			o.LeaveRoom()
			s.CloseViewer()
		}
	} else if f.button(box, say.Text("spectating.to_title")) {
		return s.askToEnd(Leave, say.Text("lobby.ask_stop"), say.Text("lobby.stop"))
	}
	return Nothing
}
