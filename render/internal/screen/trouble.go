package screen

import (
	"time"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	// wrapShare leaves slack in a line, since text does not shrink quite in step with its card.
	wrapShare = 0.94
	toastTime = 15 * time.Second
)

// trouble says what has failed.
type trouble struct {
	heading string
	reason  wrapped
	next    Request // Leave; or with Nothing, it goes back to the page below
	retry   bool    // it offers to join the same host again
}

func reasonFor(err error) wrapped { return wrapped{text: capital(err.Error())} }

// ShowLost says, in place of all else, why the session has ended. A host that was joined can be tried again.
func (s *Screens) ShowLost(err error, joined bool) {
	s.only(&trouble{heading: "Disconnected", reason: reasonFor(err), next: Leave, retry: joined})
}

func (t *trouble) show(s *Screens, f *form) Request {
	const width, buttonWidth = 520, 160
	f.sheet(width, 0, middle)
	lines := t.reason.lines(f.pen, (width-2*inset)*wrapShare, ui.Body)
	bottom := 80 + linePitch*float64(len(lines))
	f.card(width, bottom+64, palette.Alert, middle)
	f.text(f.row(20, 34), t.heading, pageTitle.In(palette.Alert), left)
	f.paragraph(inset, 62, width-2*inset, lines, ui.Body)

	main := pixel.Box(width-inset-buttonWidth, bottom, buttonWidth, 40)
	switch {
	case !t.retry:
		if f.primary(main, "Close", false) || f.back() {
			s.pop()
			return t.next
		}
	case f.primary(main, "Try again", false):
		return s.joinAgain()
	case f.button(pixel.Box(inset, bottom, buttonWidth, 40), "Go to the title") || f.back():
		s.ShowTitle()
		return t.next
	}
	return Nothing
}

// toast shows a fault for a while, over anything, and takes no input.
type toast struct {
	reason wrapped
	until  time.Time
}

func (t *toast) show(f *form, at ui.Anchor, heading string, err error) {
	const width = 720
	if err == nil {
		*t = toast{}
		return
	}
	if t.reason.text != err.Error() {
		*t = toast{wrapped{text: err.Error()}, f.now.Add(toastTime)}
	}
	if f.now.Before(t.until) {
		f.sheet(width, 0, middle)
		lines := t.reason.lines(f.pen, width-2*ui.Padding-4, ui.Body)
		f.card(width, 42+linePitch*float64(len(lines)), palette.Smooth, at)
		f.text(pixel.Box(ui.Padding, 10, width/2, linePitch), heading, ui.Heading.In(palette.Smooth), left)
		f.paragraph(ui.Padding, 31, width-2*ui.Padding, lines, ui.Body)
	}
}
