package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

func TestConfidenceFallsAsAPredictionComesToDependOnOthers(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newBattle(t, `group = [
  { player = 1, kind = "dart", at = [10, 20], hull = 9000 },
  { player = 2, kind = "mortar", at = [30, 22], hull = 9000 },
]`)
		p, enemy := m.join(clean(300*ms)), m.join(setup{fps: 10})
		check(t, enemy.Order(game.Order{Verb: game.Hold, Units: []game.UnitID{rival}}))
		want := func(when string, level predict.Confidence) {
			t.Helper()
			equal(t, "confidence "+when, p.view.Find(scout).Confidence, level)
		}

		p.move(60, 20, scout)
		m.run(500 * ms)
		want("in the open", predict.High)
		p.cast(scout, predict.Vec{X: 60, Y: 20})
		p.step()
		want("in a cast that has no answer yet", predict.Medium)
		m.run(500 * ms)
		want("once it is accepted", predict.High)
		p.move(60, 20, scout)
		p.until(func() bool { return p.view.Find(scout).Pos.X > 29 })
		want("passing an enemy", predict.Medium)
		p.until(func() bool { return p.view.Find(scout).Pos.X > 37 })
		want("past it", predict.High)

		check(t, p.Order(game.Order{Verb: game.Attack, Units: []game.UnitID{scout}, Target: rival, To: game.At(30, 22)}))
		m.run(100 * ms)
		want("in a chase", predict.Medium)
		m.run(2 * time.Second)
		want("in a fight", predict.Low)
		p.SetPrediction(false)
		p.step()
		want("with nothing predicted", predict.High)
	})
}
