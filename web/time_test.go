//go:build browser

package web

import (
	"math"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

func TestThePageCanBePausedSteppedAndSlowed(t *testing.T) {
	b := newTab(t)
	b.play(startHost(t).url + logged + "&rtt=300&scenario=sandbox")
	// after presses keys, and returns the first frame that comes so long after that.
	after := func(keys string, d time.Duration) frame {
		b.press(keys)
		then := time.Now().Add(d)
		b.until("time to pass", func(f frame) bool { return f.at().After(then) })
		return b.last
	}
	after("", 2*time.Second) // for the clocks to settle

	paused := after(kb.F8, 0)
	if f := after("", 500*time.Millisecond); f.OwnTick != paused.OwnTick || f.RemoteTick != paused.RemoteTick {
		t.Errorf("own units went from tick %g to %g in a pause", paused.OwnTick, f.OwnTick)
	}
	// A drawn time that is far ahead runs at half speed, and one that is behind 5% fast.
	if ticks := after(".", 500*time.Millisecond).OwnTick - paused.OwnTick; ticks < 0.49 || ticks > 1.06 {
		t.Errorf("a step took %g ticks", ticks)
	}
	b.screenshot("paused")

	after(kb.F7, 0)
	from := after(kb.F8, 0)
	to := after("", 2*time.Second)
	if rate := (to.OwnTick - from.OwnTick) / (to.Time - from.Time); math.Abs(rate-15) > 7.6 {
		t.Errorf("%g ticks a second at half speed", rate)
	}
}
