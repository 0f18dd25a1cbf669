package input

import (
	"syscall/js"
	"time"

	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/render/internal/pixel"
)

// wheelNotch is about how many pixels a browser reports for a notch of the wheel.
const wheelNotch = 100

// Devices is a page's mouse, keyboard and touch screen. The engine polls touches, and so would
// miss a tap within one frame, and it cannot raise a phone's keyboard. web/touch.js and
// web/typing.js therefore queue the page's own events, which are collected here once a frame.
type Devices struct {
	touch, typing js.Value

	hand   Hand
	finger bool // the layout is a finger's
	width  float64
	scale  float64
	fields int // how many the page knows of
}

// NewDevices returns the page's devices.
func NewDevices() *Devices {
	d := &Devices{touch: js.Global().Get("headstartTouch"), typing: js.Global().Get("headstartTyping")}
	d.finger = d.touch.Get("finger").Bool()
	return d
}

// Finger reports whether the page is worked by touch. It follows the device that was last
// used, but only between gestures, so that nothing moves from under a finger or a click.
func (d *Devices) Finger() bool { return d.finger }

// Read returns this frame's input, for a window of a width and with so many pixels to a CSS pixel. Call it from Update.
func (d *Devices) Read(keys *Keymap, width, scale float64) State {
	in := read(keys, typed())
	in.Wheel /= wheelNotch
	// A page last hears of the mouse at its edge, which would scroll for ever.
	in.Focused = in.Focused && browser.Pointed()
	if d.fields > 0 {
		d.readField(&in)
	}

	if d.readTouches(); width != d.width { // the phone has been turned; a keyboard changes only the height
		d.hand.Drop()
	}
	d.width, d.scale = width, scale
	finger, idle := d.touch.Get("finger").Bool(), d.hand.Idle()
	if finger || !idle {
		d.hand.Apply(&in, milliseconds(js.Global().Get("performance").Call("now")), scale)
	}
	if idle && in.Left == (Button{}) {
		d.finger = finger
	}
	return in
}

func (d *Devices) readTouches() {
	touches := d.touch.Call("take")
	for i := range touches.Length() {
		t := touches.Index(i)
		d.hand.Add(Touch{
			Finger: t.Get("finger").Int(), Phase: Phase(t.Get("phase").Int()),
			At: pixel.Pt(t.Get("x").Float(), t.Get("y").Float()), Time: milliseconds(t.Get("time")),
		})
	}
}

func milliseconds(v js.Value) time.Duration {
	return time.Duration(v.Float() * float64(time.Millisecond))
}

var fieldKeys = map[string]Edits{"Enter": Submit, "Escape": Escape, "Tab": NextField}

// readField adds what was done in the page's own input element.
func (d *Devices) readField(in *State) {
	edit := d.typing.Call("take")
	text := func(name string) string { return edit.Get(name).String() }
	if in.Typing.Composing = text("composing"); edit.Get("changed").Truthy() {
		in.Typing.Rewrite = &Rewrite{Was: text("was"), Now: Line{text("before"), text("selected"), text("after")}}
	}
	in.Typing.Pressed |= fieldKeys[text("key")]
	in.Shift = in.Shift || edit.Get("shift").Truthy()
}

// Show says which text fields are on screen after a frame.
func (d *Devices) Show(fields []Field) {
	if len(fields) == 0 && d.fields == 0 {
		return
	}
	d.fields = len(fields)
	list := make([]any, len(fields))
	for i, f := range fields {
		corner, size := f.Area.Min.Scale(1/d.scale), f.Area.Size().Scale(1/d.scale)
		list[i] = map[string]any{
			"x": corner.X, "y": corner.Y, "width": size.X, "height": size.Y,
			"before": f.Line.Before, "selected": f.Line.Selected, "after": f.Line.After,
			"label": f.Label, "limit": f.Limit, "secret": f.Secret, "focused": f.Focused,
		}
	}
	d.typing.Call("show", list)
}
