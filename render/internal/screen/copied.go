package screen

import (
	"strings"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/ui"
)

const copiedTime = 5 * time.Second

// copiedLink tells the player what came of copying a link.
type copiedLink struct {
	waiting string // for the clipboard's answer
	toast   toast
}

// CopyLink puts a link on the clipboard, and shows it. If the clipboard fails, it can still be read off.
func (s *Screens) CopyLink(link string) {
	s.form.clipboard.copy(link)
	s.copied = copiedLink{waiting: link}
}

func (l *copiedLink) show(f *form, at ui.Anchor) {
	if c := &f.clipboard; l.waiting != "" && c.done == nil {
		if c.err != nil {
			c.err = say.Error("query.not_copied", l.waiting, c.err)
		} else {
			l.toast = toast{l.waiting, f.now.Add(copiedTime)}
		}
		l.waiting = ""
	}
	if strings.HasPrefix(l.toast.reason, "?") {
		l.toast.draw(f, at, "query.copied_bare", accent)
	} else {
		l.toast.draw(f, at, "query.copied", accent)
	}
}
