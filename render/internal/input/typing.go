package input

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Typing is the keyboard as a text field sees it. No setting changes these keys.
type Typing struct {
	Text          string // what was typed in this frame, in the user's own layout
	Pressed, Held Edits
	// Composing is what an input method is still working on. It stands at the caret.
	Composing string
	Rewrite   *Rewrite // or nil
}

// Writes reports whether the frame puts anything into a field.
func (t Typing) Writes() bool { return t.Text != "" || t.Composing != "" || t.Rewrite != nil }

// Edits is a set of the keys that work a text field.
type Edits uint16

// The edits.
const (
	Backspace Edits = 1 << iota
	Delete
	CaretLeft
	CaretRight
	CaretHome
	CaretEnd
	Paste
	Submit
	NextField
	Escape
	// HalfSpace is Shift and Space, where those type nothing. A Persian keyboard has the
	// zero-width non-joiner there, which the engine drops as unprintable.
	HalfSpace
)

// Has reports whether any of others is in the set.
func (e Edits) Has(others Edits) bool { return e&others != 0 }

var editKeys = map[ebiten.Key]Edits{
	ebiten.KeyBackspace: Backspace, ebiten.KeyDelete: Delete,
	ebiten.KeyArrowLeft: CaretLeft, ebiten.KeyArrowRight: CaretRight, ebiten.KeyHome: CaretHome, ebiten.KeyEnd: CaretEnd,
	ebiten.KeyEnter: Submit, ebiten.KeyNumpadEnter: Submit, ebiten.KeyTab: NextField, ebiten.KeyEscape: Escape,
}

func typed() string { return string(ebiten.AppendInputChars(nil)) }

func readTyping(text string, ctrl, shift bool) Typing {
	t := Typing{Text: text}
	for key, edit := range editKeys {
		if inpututil.IsKeyJustPressed(key) {
			t.Pressed |= edit
		}
		if inpututil.KeyPressDuration(key) > 0 {
			t.Held |= edit
		}
	}
	// AltGr counts as Ctrl on Windows, but unlike a shortcut it types something.
	shortcut := ctrl && t.Text == ""
	isV := func(key ebiten.Key) bool { return pastes(ebiten.KeyName(key), key == ebiten.KeyV) }
	if shortcut && slices.ContainsFunc(inpututil.AppendJustPressedKeys(nil), isV) || shift && inpututil.IsKeyJustPressed(ebiten.KeyInsert) {
		t.Pressed |= Paste
	}
	if shift && !strings.Contains(t.Text, " ") && inpututil.IsKeyJustPressed(ebiten.KeySpace) {
		t.Pressed |= HalfSpace
	}
	return t
}

// pastes reports whether Ctrl pastes with a key, given what the user's layout prints
// on that. It is the key that prints V or, in another alphabet, the one in V's place.
func pastes(prints string, inVsPlace bool) bool {
	if len(prints) == 1 {
		return strings.EqualFold(prints, "v")
	}
	first, _ := utf8.DecodeRuneInString(prints)
	return inVsPlace && !unicode.Is(unicode.Latin, first)
}

// Mouse returns the state without the keyboard.
func (s State) Mouse() State {
	return State{
		Cursor: s.Cursor, Left: s.Left, Middle: s.Middle, Right: s.Right, Wheel: s.Wheel, Focused: s.Focused,
		Finger: s.Finger, Stroke: s.Stroke, Sideways: s.Sideways, Reach: s.Reach, Pinch: s.Pinch,
	}
}

// Keyboard returns the state without the mouse's buttons and wheel.
func (s State) Keyboard() State {
	s.Left, s.Middle, s.Right, s.Wheel, s.Pinch = Button{}, Button{}, Button{}, 0, Pinch{}
	return s
}
