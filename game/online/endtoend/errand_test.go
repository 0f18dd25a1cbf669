package endtoend

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

// errands has a squad go round a block of holders and a wall, queue in a dead end and patrol.
const errands = `group = [
  { name = "darts",   player = 1, kind = "dart",   count = 9,  at = [20, 20] },
  { name = "mortars", player = 1, kind = "mortar", count = 4,  at = [23, 20] },
  { name = "guards",  player = 1, kind = "lancer", count = 25, at = [30, 20] },
]
wall = [{ from = [33, 23], to = [45, 23] }, { from = [33, 25], to = [45, 25] }, { from = [45, 23], to = [45, 25] }]
order = [
  { time = 1, group = "guards", do = "hold" },
  { time = 2, group = ["darts", "mortars"], do = "move", to = [38, 20] },
  { time = 3, group = ["darts", "mortars"], do = "move", to = [44.5, 24.5], queue = true },
  { time = 4, group = "darts", do = "patrol", to = [25, 24], queue = true },
  { time = 35, group = "darts", do = "stop" },
]`

func TestBypassesQueuesAndPatrolsArePredictedExactly(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, errands)
		p := m.join(clean(200 * ms))
		m.run(34 * time.Second)
		equal(t, "the Darts' task", p.view.Units[0].Task, game.Patrol)
		m.run(16 * time.Second)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
		p.wantExact()
	})
}

func TestAPlayerIsToldOnceWhyAnOrderWasNotCarriedOut(t *testing.T) {
	for _, predicting := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, `group = [{ player = 1, kind = "dart", at = [5, 5] }, { player = 1, kind = "dart", at = [10.5, 0.5] }]
				wall = [{ from = [10, 1], to = [10, 127] }, { from = [30, 0], to = [30, 127] }]`)
			p := m.join(clean(200 * ms))
			p.SetPrediction(predicting)
			var told []game.Why
			p.onFrame = func(v *online.View) {
				for _, e := range v.Events {
					if e.Kind == online.Snagged && e.Unit == 1 {
						told = append(told, e.Why)
					}
				}
			}
			m.run(time.Second)
			check(t, p.Order(game.Order{Verb: game.Hold, Units: span(2, 2)}))
			p.move(40, 5, 1)
			m.run(8 * time.Second)
			for range 2 + game.MaxWaypoints {
				check(t, p.Order(game.Order{Verb: game.Move, Units: span(1, 1), To: game.At(5, 100), Queued: true}))
			}
			m.run(3 * time.Second)
			if want := []game.Why{game.NoWay, game.Blocked, game.QueueFull}; !slices.Equal(told, want) {
				t.Errorf("predicting %v: told %v, want %v", predicting, told, want)
			}
		})
	}
}

func TestAClientsFloodOfOrdersIsSpreadOverSteps(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, `group = [{ player = 1, kind = "dart", count = 200, at = [20, 20] }]
			wall = [{ from = [60, 60], to = [60, 60] }]`)
		p := m.join(clean(50 * ms))
		m.run(time.Second)
		for _, id := range span(1, 200) {
			p.move(100, 20, id)
		}
		m.run(2 * time.Second)
		walking := 0
		for tick := range m.truth.tick() {
			before := walking
			walking = len(slices.DeleteFunc(slices.Clone(m.truth.at(tick+1)), func(u game.Unit) bool { return !u.Walking() }))
			atMost(t, "orders in one step", walking-before, 100)
		}
		equal(t, "units that set off", walking, 200)
	})
}
