package render

import (
	"strings"
	"sync/atomic"
	"syscall/js"
	"time"

	"example.com/headstart/internal/browser"
	"example.com/headstart/render/internal/input"
)

// wheelNotch is about how many pixels a browser reports for a notch of the wheel.
const wheelNotch = 100

// adapt readies a new window for life in a tab.
func (w *window) adapt() {
	w.store.FullScreen, w.fullScreen = false, false // a page may have it only in answer to a gesture
	go w.playWhileHidden()
	js.Global().Call("addEventListener", "keydown", js.FuncOf(notePaste))
}

// playWhileHidden runs the game without drawing while the browser gives it no
// frames. The host goes on hearing from the client, so it gives the seat to no bot
// and its baselines stay fresh, and there is nothing to catch up on afterward.
func (w *window) playWhileHidden() {
	for range browser.Pulse() {
		w.turn.Lock()
		if browser.Hidden() && w.size.X > 0 {
			w.shell.update(noInput, w.size, w.theme(), time.Now())
		}
		w.turn.Unlock()
	}
}

// pasted says that Ctrl+V has been pressed since the last frame.
var pasted atomic.Bool

// notePaste finds V on any keyboard layout. Only some browsers will say what each key
// prints, which is what [input.Read] goes by, but all say what a press has printed.
func notePaste(_ js.Value, args []js.Value) any {
	event := args[0]
	if (event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()) && !event.Get("repeat").Truthy() && strings.EqualFold(event.Get("key").String(), "v") {
		pasted.Store(true)
	}
	return nil
}

func (w *window) readInput() input.State {
	in := input.Read(&w.store.Keys)
	if pasted.Swap(false) {
		in.Typing.Pressed |= input.Paste
	}
	in.Wheel /= wheelNotch
	// A page last hears of the mouse at its edge, which would scroll for ever.
	in.Focused = in.Focused && browser.Pointed()
	return in
}
