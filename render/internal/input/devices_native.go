//go:build !js

package input

import (
	"image"
	"log/slog"
	"slices"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
)

// Devices is a desktop's mouse, keyboard and input method.
type Devices struct {
	composer textinput.Composer
	writing  bool            // the input method has the keyboard
	caret    image.Rectangle // where it puts its candidates

	committed, composing string
}

// NewDevices returns the window's devices.
func NewDevices() *Devices {
	d := &Devices{}
	d.composer = textinput.Composer{
		OnNewSession:  func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: d.caret} },
		OnComposition: func(c *textinput.Composition) { d.composing = c.Text() },
		OnCommit:      func(c *textinput.Commit) { d.committed += c.Text() },
	}
	return d
}

// Finger reports whether the window is worked by touch. A desktop reports a touch screen as a mouse.
func (*Devices) Finger() bool { return false }

// Read returns this frame's input. Call it from Update.
func (d *Devices) Read(keys *Keymap, _, _ float64) State {
	if !d.writing {
		return read(keys, typed())
	}
	wasComposing := d.composing != ""
	d.compose()
	in := read(keys, d.committed)
	if in.Left.Pressed { // what was composed belongs to the field that may now lose the keyboard
		d.committed = ""
		d.composer.Confirm()
		in.Typing.Text += d.committed
	}
	if wasComposing || d.composing != "" { // the keys were the input method's
		text := in.Typing.Text
		in = in.Mouse()
		in.Typing = Typing{Text: text, Composing: d.composing}
	}
	return in
}

// Show says which text fields are on screen after a frame. Passwords are typed without the input method, which would show them.
func (d *Devices) Show(fields []Field) {
	i := slices.IndexFunc(fields, func(f Field) bool { return f.Focused && !f.Secret })
	if i < 0 {
		d.writing = false
		d.composer.Cancel()
		return
	}
	f := fields[i]
	caret := image.Rect(int(f.Caret.X), int(f.Caret.Y), int(f.Caret.X)+1, int(f.Area.Max.Y))
	if d.writing && (caret == d.caret || d.composing != "") {
		return
	}
	// The input method learns where the caret is only as a session starts. It may then
	// report this frame's text again, which the field has already had.
	d.writing, d.caret = true, caret
	d.composer.Cancel()
	d.compose()
}

func (d *Devices) compose() {
	d.committed = ""
	if _, err := d.composer.Update(); err != nil {
		slog.Warn("the input method failed", "error", err)
	}
}
