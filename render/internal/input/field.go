package input

import (
	"unicode/utf8"

	"example.com/headstart/render/internal/pixel"
)

// Field is a text field that is on screen, as the system's keyboards and input methods need to know it.
type Field struct {
	Area    pixel.Rect
	Caret   pixel.Point // its top
	Line    Line
	Label   string // what it is for
	Limit   int    // characters
	Secret  bool
	Focused bool
}

// Line is a field's text, divided at the selection. With nothing selected, that is the caret.
type Line struct{ Before, Selected, After string }

func (l Line) String() string { return l.Before + l.Selected + l.After }

// Rewrite is an edit that a browser made to its own copy of a field.
type Rewrite struct {
	Was string
	Now Line
}

// Change returns the edit as a replacement: so many characters are erased, and text is put in their
// place, before the last so many, which are kept. It is counted from the end so that it still
// holds if the field has changed meanwhile, as when a line of chat was sent and the next begun.
func (r Rewrite) Change() (erased int, text string, kept int) {
	was, now := []rune(r.Was), []rune(r.Now.String())
	most := min(len(was), utf8.RuneCountInString(r.Now.Selected+r.Now.After))
	for kept < most && was[len(was)-1-kept] == now[len(now)-1-kept] {
		kept++
	}
	was, now = was[:len(was)-kept], now[:len(now)-kept]
	for len(was) > 0 && len(now) > 0 && was[0] == now[0] {
		was, now = was[1:], now[1:]
	}
	return len(was), string(now), kept
}
