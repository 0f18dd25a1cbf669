package render

import (
	"syscall/js"
	"time"

	"example.com/headstart/internal/launch/browser"
	"example.com/headstart/render/internal/input"
)

// wheelNotch is about how many pixels a browser reports for a notch of the wheel.
const wheelNotch = 100

// adapt readies a new window for life in a tab.
func (w *window) adapt() {
	w.store.FullScreen, w.fullScreen = false, false // a page may have it only in answer to a gesture
	go w.playWhileHidden()
	js.Global().Call("addEventListener", "keydown", js.FuncOf(noteShortcut))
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

func (w *window) readInput() input.State {
	in := input.Read(&w.store.Keys)
	takeShortcuts(&in.Typing)
	in.Wheel /= wheelNotch
	// A page last hears of the mouse at its edge, which would scroll for ever.
	in.Focused = in.Focused && browser.Pointed()
	return in
}
