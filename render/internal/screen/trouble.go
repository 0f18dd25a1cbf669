package screen

import (
	"fmt"
	"math"
	"time"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	troubleTime = 8 * time.Second // for which a fatal failure is shown
	// wrapShare leaves slack in a line, since text does not shrink quite in step with its card.
	wrapShare = 0.94
	toastTime = 15 * time.Second
)

// trouble says what has failed.
type trouble struct {
	heading, reason string
	next            Request // Leave or Quit; with Nothing, it goes back to the page below
	since           time.Time
	lines           []string
}

// ShowTrouble puts up a failure in place of all else. Closing it makes the next
// request; if that is to quit, it also closes by itself.
func (s *Screens) ShowTrouble(heading string, err error, next Request) {
	s.stack = []page{&trouble{heading: heading, reason: capital(err.Error()), next: next}}
}

func (t *trouble) show(s *Screens, f *form) Request {
	const width = 520
	if t.lines == nil {
		f.sheet(width, 0, middle)
		t.since, t.lines = s.now, f.pen.Wrap(t.reason, (width-2*inset)*wrapShare, ui.Body)
	}
	bottom := 80 + linePitch*float64(len(t.lines))
	f.card(width, bottom+64, palette.Alert, middle)
	f.text(pixel.Box(inset, 20, width-2*inset, 34), t.heading, pageTitle.In(palette.Alert), left)
	f.paragraph(inset, 62, width-2*inset, t.lines, ui.Body)
	closed := f.primary(pixel.Box(width-inset-140, bottom, 140, 40), "Close", false) || f.back()
	if closed && t.next == Nothing {
		s.pop()
	}
	if t.next == Quit {
		remaining := troubleTime - s.now.Sub(t.since)
		closed = closed || remaining <= 0
		f.text(pixel.Box(inset, bottom, width/2, 40), fmt.Sprintf("The window closes in %.0f s.", math.Ceil(max(remaining, 0).Seconds())), ui.Label, left)
	}
	if closed {
		return t.next
	}
	return Nothing
}

// toast shows a fault for a while, over anything, and takes no input.
type toast struct {
	reason string
	lines  []string
	until  time.Time
}

func (t *toast) show(f *form, heading string, err error) {
	const width = 720
	if err == nil {
		*t = toast{}
		return
	}
	if t.reason != err.Error() {
		f.sheet(width, 0, middle)
		*t = toast{err.Error(), f.pen.Wrap(err.Error(), width-2*ui.Padding-8, ui.Body), f.now.Add(toastTime)}
	}
	if f.now.Before(t.until) {
		f.card(width, 42+linePitch*float64(len(t.lines)), palette.Smooth, ui.Anchor{X: 0.5, Y: 0.3})
		f.text(pixel.Box(ui.Padding, 10, width/2, linePitch), heading, ui.Heading.In(palette.Smooth), left)
		f.paragraph(ui.Padding, 31, width-2*ui.Padding, t.lines, ui.Body)
	}
}
