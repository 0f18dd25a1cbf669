package browser

import (
	"strings"
	"syscall/js"
)

// Stage is how far the game has got. The page has a section for each, in web/index.html.
type Stage string

// The stages.
const (
	Joining  Stage = "joining"
	Playing  Stage = "playing"
	BadLink  Stage = "bad-link"
	Unjoined Stage = "unjoined"
	Ended    Stage = "ended"
)

// Tell has the page show a stage, with what led there, if that was an error.
func Tell(stage Stage, cause string) {
	dispatch("headstart", map[string]any{"stage": string(stage), "cause": cause})
}

// dispatch sends the page's scripts an event. What they throw does not come back.
func dispatch(event string, detail map[string]any) {
	js.Global().Call("dispatchEvent", js.Global().Get("CustomEvent").New(event, map[string]any{"detail": detail}))
}

// Query returns what follows the question mark in the page's address.
func Query() string {
	return strings.TrimPrefix(js.Global().Get("location").Get("search").String(), "?")
}

// Hidden reports whether the page is out of sight, and so gets no frames.
func Hidden() bool { return js.Global().Get("document").Get("hidden").Bool() }

// Pointed reports whether the mouse is over the page.
func Pointed() bool {
	return js.Global().Get("document").Get("documentElement").Call("matches", ":hover").Bool()
}

// Pulse returns a channel that is ready several times a second, even in a hidden
// tab, whose own timers may fire only once a minute. web/pulse.js is its source.
// Each beat also wakes Go's scheduler, which then runs every timer that is due.
func Pulse() <-chan struct{} {
	beats := make(chan struct{}, 1)
	js.Global().Call("addEventListener", "headstart-pulse", js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case beats <- struct{}{}:
		default:
		}
		return nil
	}))
	return beats
}
