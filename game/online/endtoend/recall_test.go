package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
)

// wantJumps fails unless the unit is only ever drawn near its Core or near its
// post in siege, and goes between the two so many times, each with one effect.
func (f *film) wantJumps(t *testing.T, want int) {
	t.Helper()
	jumps := 0
	for i, step := range f.steps() {
		s, effects := f.shots[i+1], 0
		if s.Pos.X > 14 && s.Pos.X < 39 {
			t.Fatalf("it is drawn on the way, at %v", s.Pos)
		}
		for _, e := range s.events {
			if e.Kind == online.Teleported {
				effects++
				atMost(t, "the effect's distance from where it was", e.From.Sub(f.shots[i].Pos).Len(), 0.01)
				atMost(t, "the effect's distance from where it is", e.To.Sub(s.Pos).Len(), 0.01)
			}
		}
		jumps += effects
		equal(t, "it has jumped", step.Len() > 1, effects == 1)
	}
	equal(t, "jumps", jumps, want)
}

func TestARecallShowsOnTheNextFrameAndNeedsNoCorrection(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, siege)
		p := m.join(clean(400 * ms))
		m.run(2 * time.Second)
		unit := p.film(mortar)
		p.recall(mortar)
		m.run(2 * time.Second)
		equal(t, "first frame to move", unit.firstMove(), 1)
		unit.wantJumps(t, 1)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
		p.wantExact()
	})
}

func TestARefusedRecallEndsInOneHardCorrection(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m, p := slamTheMortar(t, 400*ms)
		unit, shown := p.film(mortar), p.tape()
		p.recall(mortar)
		m.run(3 * time.Second)
		unit.wantJumps(t, 2)
		equal(t, "hard corrections", p.view.Stats.Corrections.Hard, 1)
		equal(t, "reason", shown.only(t, online.Refused).is.Verdict, game.IsStunned)
		equal(t, "Recall's cooldown", p.view.Find(m.first(1, game.Core).ID).Cooldown, 0)
		p.wantExact()
	})
}

func TestARecallThatIsNotPredictedIsDrawnWithNoSliding(t *testing.T) {
	for name, following := range followings {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, siege, synced(host.Sync{SnapshotRate: 5}))
				owner, onlooker := m.join(clean(100*ms)), m.join(clean(150*ms))
				owner.SetPrediction(false)
				owner.SetFollowing(following)
				onlooker.SetFollowing(following)
				m.run(2 * time.Second)
				films := []*film{owner.film(mortar), onlooker.film(mortar)}
				owner.recall(mortar)
				m.run(2 * time.Second)
				for _, unit := range films {
					unit.wantJumps(t, 1)
				}
				onlooker.wantExact()
			})
		})
	}
}
