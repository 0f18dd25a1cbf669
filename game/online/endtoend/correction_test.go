package endtoend

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

func TestAMoveOrderedIntoAnOutageArrivesWithOneHardCorrection(t *testing.T) {
	for _, rtt := range []time.Duration{50 * ms, 150 * ms, 300 * ms} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, pair)
				p := m.join(clean(rtt))
				m.run(3 * time.Second)
				unit := p.film(scout)
				p.link.Cut(2 * time.Second)
				p.move(50.5, 20.5, scout)
				m.run(16 * time.Second)

				equal(t, "the scout's place", m.truth.unit(scout).Pos, game.At(50.5, 20.5))
				p.wantExact()
				equal(t, "hard corrections", p.view.Stats.Corrections.Hard, 1)
				equal(t, "late orders", p.view.Stats.LateOrders, 1)

				jumps := 0
				for i, s := range unit.shots[1:] {
					from := unit.shots[i].Pos
					for _, event := range s.events {
						jumps++
						// Its ends are consecutive frames, so no point between was drawn.
						equal(t, "event", event, online.Event{Kind: online.Teleported, Unit: scout, Player: 1, From: from, To: s.Pos})
						atLeast(t, "length of the jump", s.Pos.Sub(from).Len(), 5)
					}
					if len(s.events) == 0 {
						atMost(t, "a step that is no teleport", s.Pos.Sub(from).Len(), 0.25)
					}
				}
				equal(t, "teleports", jumps, 1)
			})
		})
	}
}

// ambush has a line step into the scout's way, too late for its client to foresee.
const ambush = `group = [
  { name = "scout", player = 1, kind = "dart", at = [52.0, 64.5] },
  { name = "a", player = 2, kind = "dart", at = [64.5, 63.50] },
  { name = "b", player = 2, kind = "dart", at = [64.5, 62.75] },
  { name = "c", player = 2, kind = "dart", at = [64.5, 62.00] },
  { name = "d", player = 2, kind = "dart", at = [64.5, 61.25] },
]
order = [
  { time = 1.0, group = "scout", do = "move", to = [72.5, 64.5] },
  { time = 3.4, group = "a", do = "move", to = [64.5, 65.60] },
  { time = 3.4, group = "b", do = "move", to = [64.5, 64.85] },
  { time = 3.4, group = "c", do = "move", to = [64.5, 64.10] },
  { time = 3.4, group = "d", do = "move", to = [64.5, 63.35] },
]`

func TestAnEnemyThatStepsInTheWayIsCorrectedForSmoothly(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, ambush)
		p := m.join(clean(200 * ms))
		unit := p.film(scout)
		m.run(10 * time.Second)

		atLeast(t, "smooth corrections", p.view.Stats.Corrections.Smooth, 1)
		equal(t, "hard corrections", p.view.Stats.Corrections.Hard, 0)
		// Near an enemy confidence is lower, and an offset shrinks at 7.5 tiles a second.
		atMost(t, "longest step", unit.longestStep(), 1.05*(dartSpeed+7.5)*p.interval.Seconds())
		p.wantExact()

		// It may be drawn overlapping the line, but it gets past only round the end.
		past := slices.IndexFunc(unit.shots, func(s shot) bool { return s.Pos.X > 64.5 })
		atLeast(t, "drawn y as it passes", unit.shots[past].Pos.Y, 65.6)
		closest := math.Inf(1)
		for tick := range m.truth.tick() {
			units := m.truth.at(tick)
			for _, enemy := range units[1:] {
				closest = min(closest, enemy.Pos.Sub(units[0].Pos).Len().Tiles())
			}
		}
		between(t, "closest approach on the host", closest, 0.4, 0.75)
	})
}
