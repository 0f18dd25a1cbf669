package screen

import (
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const toastTime = 15 * time.Second

// trouble says what has failed.
type trouble struct {
	heading string
	reason  string
	next    Request // Leave; or with Nothing, it goes back to the page below
	retry   bool    // it offers to join the same host again
}

func reasonFor(err error) string { return capital(say.Why(err)) }

// ShowLost says, in place of all else, why the session has ended. A host that was joined can be tried again.
func (s *Screens) ShowLost(err error, joined bool) {
	s.only(&trouble{heading: say.Text("trouble.disconnected"), reason: reasonFor(err), next: Leave, retry: joined})
}

func (t *trouble) show(s *Screens, f *form) Request {
	c := f.page(t.heading, 520, palette.Alert)
	c.words(t.heading, pageTitle.In(palette.Alert), left)
	c.words(t.reason, ui.Body, left)
	c.foot()
	if !t.retry {
		if f.primary(c.last(160, 40), say.Text("common.close"), false) || f.back() {
			s.pop()
			return t.next
		}
		return Nothing
	}
	retry, leave := say.Text("trouble.retry"), say.Text("trouble.to_title")
	switch away, main := c.ends(160, 40, leave, retry); {
	case f.primary(main, retry, false):
		return s.joinAgain()
	case f.button(away, leave) || f.back():
		s.ShowTitle()
		return t.next
	}
	return Nothing
}

// toast shows a fault for a while, over anything, and takes no input.
type toast struct {
	reason string
	until  time.Time
}

func (t *toast) show(f *form, at ui.Anchor, heading say.ID, err error) {
	if err == nil {
		*t = toast{}
		return
	}
	if reason := say.Why(err); t.reason != reason {
		*t = toast{reason, f.now.Add(toastTime)}
	}
	t.draw(f, at, heading, palette.Smooth)
}

func (t *toast) draw(f *form, at ui.Anchor, heading say.ID, colour palette.Color) {
	const width = 720
	if f.now.Before(t.until) {
		f.sheet(width, 0, middle)
		inner := f.width - 2*ui.Padding
		lines := f.wrap(t.reason, inner, ui.Body)
		lines = lines[:min(len(lines), max(int(f.room().Y-42)/linePitch, 1))]
		f.card(width, 42+linePitch*float64(len(lines)), colour, at)
		f.text(pixel.Box(ui.Padding, 10, inner, linePitch), say.Text(heading), ui.Heading.In(colour), left)
		f.paragraph(ui.Padding, 31, inner, lines, ui.Body)
	}
}
