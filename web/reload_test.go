//go:build browser

package web

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// interruptFrames tells the page that its visibility has changed whenever a frame is waiting for the browser.
const interruptFrames = `{
	const ask = navigator.keyboard.getLayoutMap;
	navigator.keyboard.getLayoutMap = async () => {
		await null;
		dispatchEvent(new Event("visibilitychange"));
		window.interrupted = true;
		return ask.call(navigator.keyboard);
	};
}`

func TestALocalMatchWaitsWhileHiddenAndOutlastsAReload(t *testing.T) {
	h, b := startHost(t), newTab(t)
	b.beforeEachPage(interruptFrames)
	b.play(h.url + "?join=off&frame-log=console#room=ABCDEFGH")
	b.await("window.interrupted === true")
	b.press(kb.Enter) // Play
	b.until("the match to start", func(f frame) bool { return len(f.army(1)) > 0 })
	start := b.last
	b.pressWithCtrl("a")
	b.order(450)
	b.until("the army to set off", func(f frame) bool { return moved(start, f) > 0 && f.OwnTick > 90 })
	b.untilAtRest()
	before := b.last

	show := b.hide()
	hidden := time.Now()
	b.until("a first frame in hiding", func(f frame) bool { return f.at().After(hidden) })
	hid := b.last
	b.until("two seconds in hiding", func(f frame) bool { return f.Time > hid.Time+2 })
	if ticks := b.last.OwnTick - hid.OwnTick; ticks > 30 {
		t.Errorf("%.0f ticks were played in hiding", ticks)
	}
	show()

	b.reload()
	loaded := run(b, chromedp.Evaluate[float64]("performance.timeOrigin / 1000"))
	b.until("the match to be back", func(f frame) bool { return f.Time > loaded && len(f.army(1)) > 0 })
	back := b.last
	if back.OwnTick < before.OwnTick-15 || moved(before, back) > 0 {
		t.Errorf("it was at tick %.0f with the army %v, and is back at %.0f with %v", before.OwnTick, before.army(1), back.OwnTick, back.army(1))
	}
	b.until("it to play on", func(f frame) bool { return f.OwnTick > back.OwnTick+15 })
	b.screenshot("reloaded")
}
