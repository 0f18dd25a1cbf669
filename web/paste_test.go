//go:build browser

package web

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func TestCtrlVPastesOnceWhereverTheLayoutHasV(t *testing.T) {
	h, b := startHost(t), newTab(t)
	b.play(h.url + "?join=off")
	run(b, chromedp.Evaluate[bool](`{ let n = 0; navigator.clipboard.readText = async () => "Ada" + ++n; true }`))
	b.click(input.MouseButtonLeft, 1050, 620)                                                         // Multiplayer
	for _, layout := range []struct{ place, want string }{{"KeyV", "Ada1"}, {"Period", "Ada1Ada2"}} { // US, and Dvorak
		const ctrl = 2
		for _, event := range []input.DispatchKeyEventParams{
			{Type: input.DispatchKeyEventTypeRawKeyDown, Key: "Control", Code: "ControlLeft", Modifiers: ctrl},
			{Type: input.DispatchKeyEventTypeRawKeyDown, Key: "v", Code: layout.place, Modifiers: ctrl},
			{Type: input.DispatchKeyEventTypeKeyUp, Key: "v", Code: layout.place, Modifiers: ctrl},
			{Type: input.DispatchKeyEventTypeKeyUp, Key: "Control", Code: "ControlLeft"},
		} {
			call(b, input.DispatchKeyEvent, event)
		}
		b.await(`localStorage.getItem("headstart/settings.toml")?.includes('"` + layout.want + `"') === true`)
	}
}
