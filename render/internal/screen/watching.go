package screen

import (
	"slices"
	"strings"

	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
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
	const heading = "The replay cannot be played"
	if t, again := s.top().(*trouble); again && t.heading == heading {
		s.pop()
	}
	s.push(&trouble{heading: heading, reason: reasonFor(err)})
}

// replayTitle returns what to call the map or the scenario of a replay.
func replayTitle(title string) string {
	if title = lobby.CleanText(title, lobby.MaxChat); strings.HasSuffix(title, ".map") {
		return mapTitle(title)
	}
	return capital(title)
}

// ShowViewerMenu puts up the viewer's menu.
func (s *Screens) ShowViewerMenu() { s.push(viewerMenu{}) }

type viewerMenu struct{}

func (viewerMenu) show(s *Screens, f *form) (r Request) {
	height := 284.0
	if s.connect.home != "" {
		height -= 48
	}
	f.card(320, height, accent, middle)
	f.text(f.row(20, 34), "Menu", pageTitle, centred)
	if f.primary(f.row(68, 48), "Keep watching", false) || f.back() {
		s.pop()
	}
	if f.button(f.row(124, 40), "Settings") {
		s.push(&options{})
	}
	if s.spectating {
		r = s.stopSpectating(f, f.row(172, 40))
	} else if f.button(f.row(172, 40), "Close the replay") {
		s.CloseViewer()
	}
	if s.connect.home == "" && f.button(f.row(220, 40), "Quit") {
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
		{"Play or pause", keys(input.PlayOrPause, input.Pause)},
		{"Play backward, or forward again", keys(input.Reverse)},
		{"Slower or faster, from 1/8 to 16 times", keys(input.Slower, input.Faster, input.SlowDown, input.SpeedUp)},
		{"A tick back or on; a second, with Shift", keys(input.StepBack, input.StepOn)},
		{"The last or the next fight or capture", keys(input.PreviousMark, input.NextMark)},
		{"The start; the end, or the newest", []string{"Home", "End"}},
		{"Everything, with no fog", keys(input.SeeAll)},
		{"What one player saw", keys(input.SeeAs1, input.SeeAs1+1, input.SeeAs1+2, input.SeeAs1+3)},
		{"Two players' screens beside the truth", keys(input.ToggleSides)},
		{"Look at that player's units", keys(input.SelectCore)},
		{"Graphs of score and army", keys(input.ToggleGraph)},
		{"Take command, and play on from here", keys(input.TakeCommand)},
		{"Scroll; the wheel zooms", keys(input.ScrollLeft, input.ScrollUp, input.ScrollDown, input.ScrollRight)},
	}
	const width, top, pitch = 480, 68, 29
	foot := top + pitch*float64(len(rows)) + 12
	f.card(width, foot+40+inset, accent, middle)
	f.text(f.row(20, 34), "Keys in a replay", pageTitle, left)
	for i, row := range rows {
		x, y := float64(width-inset), top+pitch*float64(i)
		for _, key := range slices.Backward(row.keys) {
			capWidth := max(f.pen.Width(key, ui.KeyText)+14, 24)
			f.put(pixel.Box(x-capWidth, y, capWidth, 24), widget{look: button, text: key, style: ui.KeyText})
			x -= capWidth + 4
		}
		f.text(pixel.Box(inset, y, x-inset, 24), row.does, ui.Body.In(palette.Text), left)
	}
	if f.primary(f.row(foot, 40), "Close", false) || f.back() || f.in.Pressed.Has(input.ToggleHelp) {
		s.pop()
	}
	return Nothing
}
