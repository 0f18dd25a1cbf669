package input

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Typing is the keyboard as a text field sees it. No setting changes these keys.
type Typing struct {
	Text          string // what was typed in this frame, in the user's own layout
	Pressed, Held Edits
}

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
)

// Has reports whether any of others is in the set.
func (e Edits) Has(others Edits) bool { return e&others != 0 }

var editKeys = map[ebiten.Key]Edits{
	ebiten.KeyBackspace: Backspace, ebiten.KeyDelete: Delete,
	ebiten.KeyArrowLeft: CaretLeft, ebiten.KeyArrowRight: CaretRight, ebiten.KeyHome: CaretHome, ebiten.KeyEnd: CaretEnd,
	ebiten.KeyEnter: Submit, ebiten.KeyNumpadEnter: Submit, ebiten.KeyTab: NextField, ebiten.KeyEscape: Escape,
}

func readTyping(ctrl, shift bool) Typing {
	t := Typing{Text: string(ebiten.AppendInputChars(nil))}
	for key, edit := range editKeys {
		if inpututil.IsKeyJustPressed(key) {
			t.Pressed |= edit
		}
		if inpututil.KeyPressDuration(key) > 0 {
			t.Held |= edit
		}
	}
	// AltGr counts as Ctrl on Windows, but unlike a shortcut it types something.
	if ctrl && t.Text == "" && inpututil.IsKeyJustPressed(ebiten.KeyV) || shift && inpututil.IsKeyJustPressed(ebiten.KeyInsert) {
		t.Pressed |= Paste
	}
	return t
}

// Mouse returns the state without the keyboard.
func (s State) Mouse() State {
	return State{Cursor: s.Cursor, Left: s.Left, Middle: s.Middle, Right: s.Right, Wheel: s.Wheel, Focused: s.Focused}
}
