// Package input turns the keyboard, the mouse and the touch screen into a plain value for each
// frame, so that whatever acts on them can be tested without a display.
package input

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"example.com/headstart/render/internal/pixel"
)

// State is what the player did since the frame before.
type State struct {
	Cursor              pixel.Point
	Left, Middle, Right Button
	Wheel               float64 // notches away from the player
	Shift, Ctrl         bool
	Focused             bool
	// Finger says that Cursor and Left are a finger, which points at nothing while it is lifted.
	Finger   bool
	Stroke   Stroke
	Sideways bool    // the drag that is under way set off more across than up or down
	Reach    float64 // how many pixels from Cursor that finger may have been aimed
	Pinch    Pinch

	Pressed Actions // went down in this frame, even if they came up again
	Extra   Taps    // further presses of those, in a slow frame
	Held    Actions
	// AnyChord is a chord that went down in this frame, bound or not, or nil.
	AnyChord *Chord
	Typing   Typing
}

// Button is a mouse button. A slow frame can hold both edges, in either order:
// Down tells which came last.
type Button struct{ Pressed, Released, Down bool }

// read returns what the engine knows of this frame's input, given the text that was typed.
func read(keys *Keymap, text string) State {
	// The engine counts a modifier as down for the whole of the frame in which it
	// came up, so a chord that is tapped within one frame still is a chord.
	ctrl := ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta)
	shift := ebiten.IsKeyPressed(ebiten.KeyShift)
	_, wheel := ebiten.Wheel()
	pressed := keys.match(ctrl, inpututil.IsKeyJustPressed)
	return State{
		Cursor:   pixel.Pt(ebiten.CursorPositionF()),
		Left:     readButton(ebiten.MouseButtonLeft),
		Middle:   readButton(ebiten.MouseButtonMiddle),
		Right:    readButton(ebiten.MouseButtonRight),
		Wheel:    wheel,
		Shift:    shift,
		Ctrl:     ctrl,
		AnyChord: readChord(ctrl),
		Typing:   readTyping(text, ctrl, shift),
		Focused:  ebiten.IsFocused(),
		Pressed:  pressed,
		Extra:    readExtraTaps(keys, pressed),
		Held:     keys.match(ctrl, ebiten.IsKeyPressed),
	}
}

func readButton(b ebiten.MouseButton) Button {
	return Button{
		Pressed:  inpututil.IsMouseButtonJustPressed(b),
		Released: inpututil.IsMouseButtonJustReleased(b),
		// IsMouseButtonPressed would also be true of a click that is already over.
		Down: inpututil.MouseButtonPressDuration(b) > 0,
	}
}

func readChord(ctrl bool) *Chord {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		if !slices.Contains(modifiers, key) {
			return &Chord{Key: key, Ctrl: ctrl}
		}
	}
	return nil
}
