package endtoend

import (
	"testing"
	"testing/synctest"
	"time"
)

// A cellular link holds packets up for seconds, in one direction or in both.
func TestAnOrderOnAStalledUplinkCarriesItsUnitOnlyALittleAhead(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m, start := newMatch(t, `group = [{ name = "a", player = 1, kind = "dart", at = [10.5, 10.5] }]`), time.Now()
		m.network.Meddle(func(fromHost bool) (time.Duration, bool) {
			from, to := 3*time.Second, 7*time.Second
			if fromHost {
				from, to = 4*time.Second, 5200*ms
			}
			if now := time.Since(start); from <= now && now < to {
				return to - now + now/1000 + 40*ms, false // in order
			}
			return 40 * ms, false
		})
		p := m.join(setup{})
		m.run(time.Until(start.Add(3700 * ms)))
		p.move(60, 10.5, 1)
		var farthest float64
		for time.Since(start) < 7*time.Second {
			m.run(20 * ms)
			farthest = max(farthest, p.view.Units[0].Pos.X-10.5)
		}
		if farthest < 0.3 || farthest > 1.5 {
			t.Errorf("it is drawn up to %.1f tiles ahead of the host, which has yet to hear of the order", farthest)
		}
		m.run(15 * time.Second)
		p.wantExact()
	})
}
