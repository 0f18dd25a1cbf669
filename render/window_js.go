package render

import (
	"time"

	"example.com/headstart/internal/launch/browser"
)

// adapt readies a new window for life in a tab.
func (w *window) adapt() {
	w.store.FullScreen, w.fullScreen = false, false // a page may have it only in answer to a gesture
	go w.playWhileHidden()
	// This must not wait for its turn. A frame may hold that while it asks the browser for the keys' names, and the
	// browser cannot answer until this returns. Nor need it, since a page has one thread.
	browser.LeaveBookmarks(func() []byte {
		w.shell.hide(browser.Hidden())
		return w.shell.bookmark()
	})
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
