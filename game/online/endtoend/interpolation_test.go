package endtoend

import (
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
)

func TestStragglingPacketsFreezeNoUnit(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race)
		p := m.join(clean(100 * ms))
		var mu sync.Mutex
		random := rand.New(rand.NewPCG(1, 2))
		m.network.Meddle(func(bool) (delay time.Duration, lost bool) {
			mu.Lock()
			defer mu.Unlock()
			if random.IntN(10) == 0 {
				delay = 50*ms + time.Duration(random.Int64N(int64(100*ms)))
			}
			return delay, false
		})
		m.run(2 * time.Second)
		own, other := p.film(scout), p.film(rival)
		m.run(22 * time.Second)

		atMost(t, "the own unit's longest freeze", own.longestFreeze(), 100*ms)
		atMost(t, "the other's longest freeze", other.longestFreeze(), 100*ms)
		atMost(t, "the other's longest retreat", other.longestRetreat(), 0)
	})
}

func TestAUnitWhoseStopWasLostSettlesExactlyAndLaterStartsAtFullSpeed(t *testing.T) {
	const stopAndGo = pair + `order = [
  { time = 1,  group = "scout", do = "move", to = [60, 20.5] },
  { time = 1,  group = "rival", do = "move", to = [60, 90.5] },
  { time = 3,  group = "scout", do = "stop" },
  { time = 3,  group = "rival", do = "stop" },
  { time = 13, group = "scout", do = "move", to = [60, 20.5] },
  { time = 13, group = "rival", do = "move", to = [60, 90.5] },
]`
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, stopAndGo)
		p := m.join(clean(150 * ms))
		stop := rate.Ticks(3 * time.Second)
		m.network.Meddle(func(fromHost bool) (time.Duration, bool) {
			tick := m.truth.tick()
			return 0, fromHost && stop <= tick && tick <= stop+4
		})
		m.run(4 * time.Second)
		p.wantExact()

		films := []*film{p.film(scout), p.film(rival)}
		m.run(10 * time.Second)
		for _, unit := range films {
			start := unit.firstMove()
			between(t, "the tick of the start", game.Tick(unit.shots[start].tick), 389, 391)
			// The first step is only part of a frame's, so begin with the second.
			for _, step := range unit.steps()[start : start+10] {
				between(t, "speed", step.Len()/p.interval.Seconds(), 0.9*dartSpeed, 1.1*dartSpeed)
			}
		}
	})
}

func TestATurnAcrossZeroGoesTheShortWay(t *testing.T) {
	// Both head 10° north of east, and then 10° south of it.
	const veer = pair + `order = [
  { time = 1, group = "scout", do = "move", to = [110.5, 2.87] },
  { time = 1, group = "rival", do = "move", to = [110.5, 72.87] },
  { time = 3, group = "scout", do = "move", to = [119.4, 36.57] },
  { time = 3, group = "rival", do = "move", to = [119.4, 106.57] },
]`
	degrees := func(radians float64) float64 { return math.Remainder(radians, 2*math.Pi) * 180 / math.Pi }
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, veer)
		p := m.join(clean(150 * ms))
		m.run(2 * time.Second)
		films := []*film{p.film(scout), p.film(rival)}
		m.run(2 * time.Second)
		for _, unit := range films {
			var turned float64
			for i, s := range unit.shots[1:] {
				turned += math.Abs(degrees(s.Facing - unit.shots[i].Facing))
			}
			between(t, "first heading", degrees(unit.shots[0].Facing), -12, -8)
			between(t, "degrees turned", turned, 17, 23)
		}
	})
}

func TestAWorldOfManyDatagramsEndsExactOnALossyLink(t *testing.T) {
	each := 1000
	if testing.Short() {
		each = 300
	}
	hordes := fmt.Sprintf(`group = [
  { name = "ours",   player = 1, kind = "dart", count = %[1]d, at = [30, 30] },
  { name = "theirs", player = 2, kind = "dart", count = %[1]d, at = [30, 90] },
]
order = [
  { time = 2, group = "ours",   do = "move", to = [42, 34] },
  { time = 2, group = "theirs", do = "move", to = [42, 86] },
]`, each)
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, hordes)
		s := rough(150 * ms)
		s.link.Loss, s.fps = 0.1, 30
		p := m.join(s)
		for range 15 {
			equal(t, "units drawn", len(p.view.Units), 2*each)
			m.run(time.Second)
		}
		for _, id := range []int{1, 2 * each} {
			atLeast(t, "tiles walked", p.view.Units[id-1].Walked, 10)
		}
		p.wantExact()
	})
}
