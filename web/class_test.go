//go:build browser

package web

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/headstart/assets"
	"example.com/headstart/internal/launch/launchtest"
)

func TestAPupilGetsTheHostsLessonAndALinkCarriesItsSettings(t *testing.T) {
	text, _ := assets.Scenario("first-move")
	file := launchtest.File(t, "1 起步.toml", strings.Replace(string(text), "rtt = 400", "rtt = 600", 1))
	h, b := startHost(t, "--scenario", "1 起步", "--lessons", filepath.Dir(file)), newTab(t)
	// Prediction draws own units a round trip ahead of the others, and 600 ms is 18 ticks.
	predicting := func(f frame) bool { return f.OwnTick-f.RemoteTick >= 18 }
	waiting := func(f frame) bool { return f.OwnTick == f.RemoteTick }

	b.play(h.url + logged)
	b.until("the lesson's own order, on its link", func(f frame) bool { return len(f.Ordered) > 0 && predicting(f) })
	b.screenshot("lesson")
	b.press("l")
	b.until("the switch", waiting)

	b.play(h.url + logged + "&websocket=true&lesson=1+起步&rtt=1500&prediction=off")
	b.until("the lesson's own order, unpredicted", func(f frame) bool { return len(f.Ordered) > 0 && waiting(f) })
	b.press("l")
	b.until("the switch, flipped back on the longer link", func(f frame) bool { return f.OwnTick-f.RemoteTick >= 45 })

	b.do(chromedp.Navigate(h.url + "?lesson=2"))
	b.wantSection("bad-link", "choose from 1 起步")
}
