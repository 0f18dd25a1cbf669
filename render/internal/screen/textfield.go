package screen

import (
	"slices"
	"sort"
	"strings"
	"time"
	"unicode"

	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	fieldInset = 10 // points

	// A held key acts again after repeatDelay, and then once in each repeatEvery.
	repeatDelay = 400 * time.Millisecond
	repeatEvery = 35 * time.Millisecond
	repeating   = input.Backspace | input.Delete | input.CaretLeft | input.CaretRight

	blink = 530 * time.Millisecond
)

// textField is one line of text that the player edits.
type textField struct {
	limit  int // characters
	secret bool

	text  []rune
	caret int // the number of characters before it
	first int // the first character in sight

	// pasted waits until the field is next put, so that a page sees it come as it sees typing.
	pasted string
}

func (t *textField) String() string { return strings.TrimSpace(string(t.text)) }

func (t *textField) set(text string) {
	t.text, t.caret, t.first = nil, 0, 0
	t.insert(text)
}

// insert types at the caret as much as there is room for, less whatever is not printable.
func (t *textField) insert(text string) {
	for _, r := range text {
		if unicode.IsSpace(r) {
			r = ' '
		}
		if (unicode.IsGraphic(r) || lobby.Shapes(r)) && len(t.text) < t.limit {
			t.text, t.caret = slices.Insert(t.text, t.caret, r), t.caret+1
		}
	}
}

func (t *textField) edit(keys input.Edits, ctrl bool) {
	switch {
	case keys.Has(input.Backspace) && ctrl:
		t.text, t.caret = slices.Delete(t.text, 0, t.caret), 0
	case keys.Has(input.Backspace) && t.caret > 0:
		t.text, t.caret = slices.Delete(t.text, t.caret-1, t.caret), t.caret-1
	case keys.Has(input.Delete) && t.caret < len(t.text):
		t.text = slices.Delete(t.text, t.caret, t.caret+1)
	case keys.Has(input.HalfSpace) && t.caret > 0 && unicode.Is(unicode.Arabic, t.text[t.caret-1]):
		t.insert("\u200c")
	case keys.Has(input.CaretLeft):
		t.caret = max(t.caret-1, 0)
	case keys.Has(input.CaretRight):
		t.caret = min(t.caret+1, len(t.text))
	case keys.Has(input.CaretHome):
		t.caret = 0
	case keys.Has(input.CaretEnd):
		t.caret = len(t.text)
	}
}

// shown returns what is drawn for some of the characters.
func (t *textField) shown(from, to int) string {
	if t.secret {
		return strings.Repeat("•", to-from)
	}
	return string(t.text[from:to])
}

// keyboard is which field has the keys, and what they are doing to it.
type keyboard struct {
	focus   *textField
	held    input.Edits
	due     time.Time // when held next acts
	touched time.Time // the caret blinks from then
}

// focusAmong keeps the keyboard on one of a page's fields, the first unless another has it. Tab moves it on.
func (f *form) focusAmong(fields ...*textField) {
	if slices.Contains(fields, f.sentence.field) {
		f.in = f.sentence.withheld
	}
	i := slices.Index(fields, f.keyboard.focus)
	if f.in.Typing.Pressed.Has(input.NextField) && i >= 0 {
		if i++; f.in.Shift {
			i += len(fields) - 2
		}
	}
	f.focusOn(fields[max(i, 0)%len(fields)])
}

func (f *form) focusOn(t *textField) {
	if f.keyboard.focus != t {
		f.keyboard = keyboard{focus: t, touched: f.now}
	}
}

// field puts a text field, which shows hint while it is empty.
func (f *form) field(box pixel.Rect, t *textField, hint string) {
	width := func(from, to int) float64 { return f.pen.Width(t.shown(from, to), ui.Body) }
	area, room := f.pixels(box), box.Size().X-2*fieldInset
	hovered := area.Contains(f.in.Cursor)
	if hovered && f.in.Left.Pressed {
		f.focusOn(t)
		x := (f.in.Cursor.X-area.Min.X)/f.pen.Scale - fieldInset
		for t.caret = t.first; t.caret < len(t.text) && width(t.first, t.caret)+width(t.first, t.caret+1) < 2*x; {
			t.caret++
		}
	}
	t.insert(t.pasted)
	t.pasted = ""
	focused := f.keyboard.focus == t
	if focused {
		f.typeInto(t)
	}

	// Keep the caret in sight, and the field full.
	t.first = min(t.first, t.caret)
	t.first += sort.Search(t.caret-t.first, func(n int) bool { return width(t.first+n, t.caret) <= room })
	for t.first > 0 && width(t.first-1, len(t.text)) <= room {
		t.first--
	}
	end := t.caret + sort.Search(len(t.text)-t.caret, func(n int) bool { return width(t.first, t.caret+n+1) > room })

	w := widget{look: entry, text: t.shown(t.first, end), style: ui.Body, chosen: focused, hovered: hovered}
	if len(t.text) == 0 {
		w.text, w.style = hint, ui.Body.In(palette.Muted.Shade(0.7))
	}
	f.put(box, w)
	// It is put even while dark, so that the widgets after it keep their pictures.
	mark := widget{look: label}
	if focused && f.now.Sub(f.keyboard.touched)/blink%2 == 0 {
		mark.look = caret
	}
	f.put(pixel.Box(box.Min.X+fieldInset+width(t.first, t.caret)-1.5, box.Centre().Y-9, 2, 18), mark)
}

// typeInto gives a field the keyboard. The page then hears none of the actions' keys.
func (f *form) typeInto(t *textField) {
	k, typing := &f.keyboard, f.in.Typing
	if f.in.Pressed = 0; typing.Text != "" {
		f.sentence.extend(t, f.now)
	}
	if typing.Pressed.Has(input.Paste) {
		f.clipboard.paste(t)
	}
	t.insert(typing.Text)
	t.edit(typing.Pressed, f.in.Ctrl)

	if typing.Pressed.Has(repeating) {
		k.held, k.due = typing.Pressed&repeating, f.now.Add(repeatDelay)
	}
	for k.held &= typing.Held; k.held != 0 && !f.now.Before(k.due); k.due = k.due.Add(repeatEvery) {
		t.edit(k.held, f.in.Ctrl)
	}
	if typing != (input.Typing{}) {
		k.touched = f.now
	}
}

// submitted reports whether Enter was pressed in a field, and keeps that from the page's main button.
func (f *form) submitted(t *textField) bool {
	if f.keyboard.focus != t || !f.in.Typing.Pressed.Has(input.Submit) {
		return false
	}
	f.in.Typing.Pressed &^= input.Submit
	return true
}

// cancelled reports whether Escape was pressed in a field, and keeps that from the page.
func (f *form) cancelled(t *textField) bool {
	if f.keyboard.focus != t || !f.back() {
		return false
	}
	f.takeKeys()
	return true
}
