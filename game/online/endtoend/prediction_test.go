package endtoend

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// squads is 24 units a side. The rival's turn every few seconds.
const squads = `group = [
  { name = "ours",   player = 1, kind = "dart", count = 24, at = [20, 20] },
  { name = "theirs", player = 2, kind = "dart", count = 24, at = [20, 90] },
]
order = [
  { time = 2, group = "theirs", do = "move", to = [40, 90] },
  { time = 5, group = "theirs", do = "move", to = [30, 100] },
  { time = 8, group = "theirs", do = "move", to = [35, 92] },
]`

// zigzag clicks ten times, at every phase of a tick, and wants each shown by the next frame.
func zigzag(t *testing.T, p *player) {
	t.Helper()
	for i := range 10 {
		p.match.run(time.Second + 7*ms)
		unit := p.film(1)
		p.move(24+float64(i), 20+float64(i%2*8), span(1, 24)...)
		p.match.run(p.interval)
		if before, after := unit.shots[0], unit.shots[1]; after.Pos == before.Pos || after.Destination == before.Destination {
			t.Errorf("the frame after click %d does not show it", i)
		}
		equal(t, "reported response in frames", p.view.Stats.ResponseFrames, 1)
	}
	p.match.run(4 * time.Second)
}

func TestACleanLinkIsPredictedPerfectlyAtAnyRoundTrip(t *testing.T) {
	for _, rtt := range []time.Duration{0, 50 * ms, 150 * ms, 300 * ms, 500 * ms} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, squads)
				p := m.join(clean(rtt))
				own := p.film(1)
				zigzag(t, p)
				atMost(t, "own error, p95", own.errors().percentile(95), 0.02)
				equal(t, "late orders", p.view.Stats.LateOrders, 0)
				equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
				between(t, "round trip", p.view.Stats.RoundTrip, rtt-ms, rtt+ms)
				p.wantExact()
			})
		})
	}
}

func TestJitterAndLossCostLittleAtAnyRoundTrip(t *testing.T) {
	for _, rtt := range []time.Duration{0, 150 * ms, 500 * ms} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, squads)
				p := m.join(rough(rtt))
				own, other := p.film(1), p.film(25)
				zigzag(t, p)
				atMost(t, "own error, p95", own.errors().percentile(95), 0.1)
				atMost(t, "remote error, p99", other.errors().percentile(99), 0.25)
				atMost(t, "lead", p.view.Stats.Lead, rtt/2+100*ms)
				atMost(t, "remote age", p.view.Stats.Delay, rtt/2+150*ms)
				p.wantExact()
			})
		})
	}
}

func TestAnUnobstructedMarchIsNeverCorrected(t *testing.T) {
	if testing.Short() {
		t.Skip("marches 200 units for a minute")
	}
	const march = `group = [{ name = "army", player = 1, kind = "dart", count = 200, at = [15, 30] }]
order = [
  { time = 1,  group = "army", do = "move", to = [115, 30] },
  { time = 21, group = "army", do = "move", to = [15, 70] },
  { time = 41, group = "army", do = "move", to = [115, 110] },
]`
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, march)
		const rtt, margin = 150 * ms, 40 * ms
		p := m.join(clean(rtt))
		m.run(time.Second)
		unit := p.film(200)
		m.run(60 * time.Second)

		atLeast(t, "tiles walked", p.view.Units[0].Walked, 59*dartSpeed)
		equal(t, "rollbacks", p.view.Stats.Rollbacks, 0)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
		deepest := slices.MaxFunc(unit.shots, func(a, b shot) int { return int(a.stats.ReplayDepth - b.stats.ReplayDepth) })
		// A snapshot ages a tick before the next one comes, and one more step is provisional.
		atMost(t, "replay depth", deepest.stats.ReplayDepth, predict.Tick(rate.Ticks(rtt+margin)+2))
	})
}

func TestTheFrameRateDoesNotChangeTheMatch(t *testing.T) {
	const ticks = 240
	var first *truth
	for _, fps := range []int{30, 60, 144} {
		t.Run(fmt.Sprint(fps, "fps"), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				m := newMatch(t, squads)
				s := clean(150 * ms)
				s.fps = fps
				p := m.join(s)
				unit := p.film(1)
				for i, ownTick := range []float64{45.5, 70.5, 71.5, 130.5} {
					p.runTo(ownTick)
					p.move(30-4*float64(i), 20+float64(i), span(1, game.UnitID(24-5*i))...) // through their friends
				}
				p.runTo(ticks + 10)

				// A click takes the current step again, so the frames just before it are out.
				atMost(t, "own error, p95", unit.errors().percentile(95), 1e-9)
				equal(t, "rollbacks", p.view.Stats.Rollbacks, 0)
				if first == nil {
					first = m.truth
				}
				for tick := range game.Tick(ticks) {
					if !slices.Equal(m.truth.at(tick), first.at(tick)) {
						t.Fatalf("at tick %d the world differs from that at the first frame rate", tick)
					}
				}
			})
		})
	}
}

func TestWithoutPredictionAClickWaitsForTheRoundTrip(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p := m.join(rough(150 * ms))
		p.SetPrediction(false)
		for i := range 5 {
			m.run(2*time.Second + 7*ms)
			unit := p.film(scout)
			p.move(12.5+2*float64(i), 20.5, scout)
			m.run(time.Second)

			seen := unit.shots[unit.firstMove()].at.Sub(unit.shots[0].at)
			between(t, "response", seen, 150*ms, 350*ms)
			between(t, "reported response", p.view.Stats.Response, seen-2*p.interval, seen+2*p.interval)
		}
		equal(t, "own tick", p.view.OwnTick, p.view.RemoteTick)
		equal(t, "late orders", p.view.Stats.LateOrders, 0)
		p.wantExact()
	})
}

func TestSwitchingPredictionMidWalkNeitherJumpsNorWalksBackward(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race)
		p := m.join(clean(150 * ms))
		m.run(3 * time.Second)
		unit := p.film(scout)
		for _, on := range []bool{false, true, false, true} {
			p.SetPrediction(on)
			m.run(2 * time.Second)
			equal(t, "predicting", p.view.Predicting, on)
			equal(t, "own units drawn ahead", p.view.OwnTick > p.view.RemoteTick, on)
			atMost(t, "longest step", unit.longestStep(), 2.5*dartSpeed*p.interval.Seconds())
			atMost(t, "longest retreat", unit.longestRetreat(), 1e-9)

			unit.cut()
			m.run(time.Second)
			atMost(t, "error once settled", unit.errors().percentile(100), 0.02)
		}
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
	})
}
