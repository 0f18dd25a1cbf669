//go:build browser

package web

import (
	"strings"
	"testing"

	"example.com/headstart/game/online"
)

// A page that is not a secure context has no WebTransport, as on a school's network.
func TestAPageOnPlainHTTPPlaysByWebSocketBesideANativeClient(t *testing.T) {
	h, b := startHost(t, "--scenario", "sandbox"), newTab(t)
	b.play(strings.NewReplacer("127.0.0.1", otherName, "localhost", otherName).Replace(h.url) + logged + "&rtt=100&name=Ada")
	b.await("!isSecureContext && !window.WebTransport")
	other := h.joinNatively(t, "")
	other.until("the browser's player", func(v *online.View) bool { return v.Seats[1].Name == "Ada" })

	b.selectArmy()
	before, ordered := b.order(640, 530)
	if army := len(ordered.army(1)); army == 0 || moved(before, ordered) != army {
		t.Errorf("of %d units, %d moved in the frame of the click", army, moved(before, ordered))
	}
	other.until("the browser's order to be obeyed", func(v *online.View) bool {
		for _, u := range v.Units {
			if was, own := before.army(1)[float64(u.ID)]; own && u.Pos.Y > was[1]+1 {
				return true
			}
		}
		return false
	})
	b.screenshot("by-websocket")
}
