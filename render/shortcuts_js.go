package render

import (
	"strings"
	"syscall/js"
	"unicode/utf8"

	"example.com/headstart/render/internal/input"
)

// shortcut is a key that was pressed with Ctrl or Command.
type shortcut struct {
	prints    string
	inVsPlace bool
	waited    bool // for a frame
}

// shortcuts are those since the last frame. In a browser the engine takes them for
// typing, so that Ctrl+V would write a v, and it seldom knows the keyboard's layout.
var shortcuts = make(chan shortcut, 16)

func noteShortcut(_ js.Value, args []js.Value) any {
	event := args[0]
	held := func(modifier string) bool { return event.Get(modifier).Truthy() }
	prints := event.Get("key").String()
	// AltGr counts as Ctrl and Alt on Windows, and does type something.
	if (held("ctrlKey") || held("metaKey")) && !held("altKey") && utf8.RuneCountInString(prints) == 1 && len(shortcuts) < cap(shortcuts) {
		shortcuts <- shortcut{prints: prints, inVsPlace: event.Get("code").String() == "KeyV"}
	}
	return nil
}

// takeShortcuts takes them out of a frame's text, and pastes for a Ctrl+V. One that came
// just after the engine had read the keyboard is in the next frame's text.
func takeShortcuts(typing *input.Typing) {
	for range len(shortcuts) {
		s := <-shortcuts
		before, after, typed := strings.Cut(typing.Text, s.prints)
		typing.Text = before + after
		switch {
		case typed && input.Pastes(s.prints, s.inVsPlace):
			typing.Pressed |= input.Paste
		case !typed && !s.waited:
			s.waited = true
			shortcuts <- s
		}
	}
}
