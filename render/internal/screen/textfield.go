package screen

import (
	"slices"
	"sort"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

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
	// selected is how many characters before the caret are. Only a browser selects any.
	selected int

	// pasted waits until the field is next put, so that a page sees it come as it sees typing.
	pasted string
}

func (t *textField) String() string { return strings.TrimSpace(string(t.text)) }

func (t *textField) set(text string) {
	t.text, t.caret, t.first, t.selected = nil, 0, 0, 0
	t.insert(text)
}

// insert types at the caret as much as there is room for, less whatever is not printable.
func (t *textField) insert(text string) {
	for _, r := range text {
		if unicode.IsSpace(r) {
			r = ' '
		}
		if (unicode.IsGraphic(r) || lobby.Shapes(r)) && len(t.text) < t.limit {
			t.text, t.caret, t.selected = slices.Insert(t.text, t.caret, r), t.caret+1, 0
		}
	}
}

// rewrite repeats an edit that a browser made.
func (t *textField) rewrite(r input.Rewrite) {
	erased, text, kept := r.Change()
	end := max(len(t.text)-kept, 0)
	t.caret = max(end-erased, 0)
	t.text = slices.Delete(t.text, t.caret, end)
	t.insert(text)
	t.caret = max(len(t.text)-utf8.RuneCountInString(r.Now.After), 0)
	t.selected = min(utf8.RuneCountInString(r.Now.Selected), t.caret)
}

func (t *textField) line() input.Line {
	start := t.caret - t.selected
	return input.Line{Before: string(t.text[:start]), Selected: string(t.text[start:t.caret]), After: string(t.text[t.caret:])}
}

func (t *textField) edit(keys input.Edits, ctrl bool) {
	if keys.Has(repeating | input.CaretHome | input.CaretEnd) {
		t.selected = 0
	}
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
		for i := range f.fields {
			f.fields[i].Focused = false
		}
	}
}

// Fields returns the text fields that the last update left in sight.
func (s *Screens) Fields() []input.Field { return s.form.fields }

// field puts a text field, which shows hint while it is empty.
func (f *form) field(box pixel.Rect, t *textField, hint string) {
	area, hovered := f.pixels(box), f.over(box)
	if hovered && f.in.Left.Pressed {
		f.clickInto(t, (f.in.Cursor.X-area.Min.X)/f.pen.Scale-fieldInset)
	}
	t.insert(t.pasted)
	t.pasted = ""
	focused := f.keyboard.focus == t
	composing := ""
	if focused {
		f.typeInto(t)
		composing = f.in.Typing.Composing
	}
	caretAt := f.putText(box, t, composing, widget{look: entry, text: hint, chosen: focused, hovered: hovered})

	if !f.clip.Empty() {
		area = pixel.Rect{Min: f.clip.Clamp(area.Min), Max: f.clip.Clamp(area.Max)}
	}
	if focused || !area.Empty() {
		f.fields = append(f.fields, input.Field{Area: area, Caret: caretAt, Line: t.line(), Label: hint, Limit: t.limit, Secret: t.secret, Focused: focused})
	}
}

// clickInto gives a field the keyboard, with its caret so many points into what it shows.
func (f *form) clickInto(t *textField, x float64) {
	if last := f.keyboard.focus; last != nil && last != t { // the click has ended a composition there
		f.writeInto(last)
	}
	f.focusOn(t)
	width := func(to int) float64 { return f.pen.Width(t.shown(t.first, to), ui.Body) }
	for t.caret, t.selected = t.first, 0; t.caret < len(t.text) && width(t.caret)+width(t.caret+1) < 2*x; {
		t.caret++
	}
}

// putText puts a field's box, text and caret, and returns where the caret is in pixels. The box comes with its hint.
func (f *form) putText(box pixel.Rect, field *textField, composing string, w widget) pixel.Point {
	t, marked := *field, field.selected
	if composing != "" {
		t.text, t.limit, t.selected = slices.Clone(t.text), len(t.text)+len(composing), 0
		t.insert(composing)
		marked = t.caret - field.caret
	}
	width := func(from, to int) float64 { return f.pen.Width(t.shown(from, to), ui.Body) }
	room := box.Size().X - 2*fieldInset

	// Keep the caret in sight, and the field full.
	t.first = min(t.first, t.caret)
	t.first += sort.Search(t.caret-t.first, func(n int) bool { return width(t.first+n, t.caret) <= room })
	for t.first > 0 && width(t.first-1, len(t.text)) <= room {
		t.first--
	}
	field.first = min(t.first, field.caret)
	end := t.caret + sort.Search(len(t.text)-t.caret, func(n int) bool { return width(t.first, t.caret+n+1) > room })

	if w.style = ui.Body.In(palette.Muted.Shade(0.7)); len(t.text) > 0 {
		w.text, w.style = t.shown(t.first, end), ui.Body
	}
	f.put(box, w)
	x := func(at int) float64 { return box.Min.X + fieldInset + width(t.first, at) }
	y := box.Centre().Y

	// The caret is put even while dark, so that the widgets after it keep their pictures.
	mark, place := widget{look: label}, pixel.Box(x(t.caret)-1.5, y-9, 2, 18)
	top := f.pixels(place).Min
	switch from := x(max(t.caret-marked, t.first)); {
	case w.chosen && marked > 0: // a selection or a composition is underlined
		mark.look, place = caret, pixel.Box(from, y+9, max(x(t.caret)-from, 1), 2)
	case w.chosen && f.now.Sub(f.keyboard.touched)/blink%2 == 0:
		mark.look = caret
	}
	f.put(place, mark)
	return top
}

// writeInto takes a frame's text out of the input, and puts it in a field.
func (f *form) writeInto(t *textField) {
	typing := &f.in.Typing
	t.insert(typing.Text)
	if typing.Rewrite != nil {
		t.rewrite(*typing.Rewrite)
	}
	typing.Text, typing.Rewrite = "", nil
}

// typeInto gives a field the keyboard. The page then hears none of the actions' keys.
func (f *form) typeInto(t *textField) {
	k, typing := &f.keyboard, f.in.Typing
	if f.in.Pressed = 0; typing.Writes() {
		f.sentence.extend(t, f.now)
	}
	if typing.Pressed.Has(input.Paste) {
		f.clipboard.paste(t)
	}
	f.writeInto(t)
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
