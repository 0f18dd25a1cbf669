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
	before, ordered := b.order(530)
	if army := len(ordered.army(1)); army == 0 || moved(before, ordered) != army {
		t.Errorf("of %d units, %d moved in the frame of the click", army, moved(before, ordered))
	}
	other.untilObeyed(before)
	b.screenshot("by-websocket")
}
