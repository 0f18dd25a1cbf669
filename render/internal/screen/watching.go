package screen

import (
	"slices"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// watching stands in the stack for the replay viewer. It hides the pages below it, which come back when it goes.
type watching struct{}

func (*watching) show(*Screens, *form) Request { return Nothing }

// ShowViewer gives the window to the replay viewer, until [Screens.Watching] says otherwise.
func (s *Screens) ShowViewer() {
	s.CloseViewer()
	s.push(&watching{})
}

// Watching reports whether the replay viewer has the window, though a page may lie over it.
func (s *Screens) Watching() bool { return s.viewerAt() < len(s.stack) }

// viewerAt returns where the viewer is in the stack, or else the stack's length.
func (s *Screens) viewerAt() int {
	if i := slices.IndexFunc(s.stack, func(p page) bool { _, is := p.(*watching); return is }); i >= 0 {
		return i
	}
	return len(s.stack)
}

// CloseViewer takes the window back from it.
func (s *Screens) CloseViewer() { s.stack = s.stack[:s.viewerAt()] }

// only puts up a page in place of all others. News of a session waits behind a replay that is being watched.
func (s *Screens) only(p page) { s.stack = append([]page{p}, s.stack[s.viewerAt():]...) }

// ShowBadReplay says why a replay cannot be watched, or not any further.
func (s *Screens) ShowBadReplay(err error) {
	heading := say.Text("replays.unplayable")
	if t, again := s.top().(*trouble); again && t.heading == heading {
		s.pop()
	}
	s.push(&trouble{heading: heading, reason: reasonFor(err)})
}

// replayTitle returns what to call the map or the scenario of a replay.
func replayTitle(title string) string {
	return mapTitle(say.Title(lobby.CleanText(title, lobby.MaxChat)))
}

// ShowViewerMenu puts up the viewer's menu.
func (s *Screens) ShowViewerMenu() { s.push(viewerMenu{}) }

type viewerMenu struct{}

func (viewerMenu) show(s *Screens, f *form) (r Request) {
	c := f.page("viewer's menu", 320, accent)
	c.words(say.Text("viewer.menu"), pageTitle, centred)
	c.space(6)
	if f.primary(c.control(48), say.Text("viewer.keep_watching"), false) || f.back() {
		s.pop()
	}
	if f.button(c.control(40), say.Text("viewer.settings")) {
		s.push(&options{})
	}
	if s.spectating {
		r = s.stopSpectating(f, c.control(40))
	} else if f.button(c.control(40), say.Text("viewer.close")) {
		s.CloseViewer()
	}
	if s.connect.home == "" && f.button(c.control(40), say.Text("viewer.quit")) {
		r = s.AskToQuit()
	}
	return r
}

// ShowViewerKeys lists the viewer's keys.
func (s *Screens) ShowViewerKeys() { s.push(viewerKeys{}) }

type viewerKeys struct{}

func (viewerKeys) show(s *Screens, f *form) Request {
	keys := func(actions ...input.Action) (labels []string) {
		for _, a := range actions {
			labels = append(labels, f.theme.Labels[a])
		}
		return labels
	}
	rows := [...]struct {
		does string
		keys []string
	}{
		{say.Text("viewer.key_play"), keys(input.PlayOrPause, input.Pause)},
		{say.Text("viewer.key_reverse"), keys(input.Reverse)},
		{say.Text("viewer.key_speed"), keys(input.Slower, input.Faster, input.SlowDown, input.SpeedUp)},
		{say.Text("viewer.key_step"), keys(input.StepBack, input.StepOn)},
		{say.Text("viewer.key_mark"), keys(input.PreviousMark, input.NextMark)},
		{say.Text("viewer.key_ends"), []string{"Home", "End"}},
		{say.Text("viewer.key_all"), keys(input.SeeAll)},
		{say.Text("viewer.key_player"), keys(input.SeeAs1, input.SeeAs1+1, input.SeeAs1+2, input.SeeAs1+3)},
		{say.Text("viewer.key_sides"), keys(input.ToggleSides)},
		{say.Text("viewer.key_look"), keys(input.SelectCore)},
		{say.Text("viewer.key_graphs"), keys(input.ToggleGraph)},
		{say.Text("viewer.key_command"), keys(input.TakeCommand)},
		{say.Text("viewer.key_scroll"), keys(input.ScrollLeft, input.ScrollUp, input.ScrollDown, input.ScrollRight)},
	}
	c := f.page("viewer's keys", 480, accent)
	c.heading(say.Text("viewer.keys"))
	for _, row := range rows {
		caps := pixel.Box(c.x, c.y, c.width, 24)
		for _, key := range slices.Backward(row.keys) {
			f.put(cutRight(&caps, max(f.pen.Width(key, ui.KeyText)+14, 24)), widget{look: button, text: key, style: ui.KeyText})
		}
		does := &flow{f, c.x, c.y + 1, caps.Size().X}
		does.words(row.does, ui.Body, left)
		c.y = does.y - 1
	}
	c.foot()
	if f.primary(c.control(40), say.Text("common.close"), false) || f.back() || f.in.Pressed.Has(input.ToggleHelp) {
		s.pop()
	}
	return Nothing
}
