package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

var mendings = map[string]predict.Mending{
	"auto": predict.MendAuto, "jump": predict.MendJump, "spline": predict.MendSpline, "second-order": predict.MendSecondOrder,
}

func (p *player) reckon(mending predict.Mending) {
	p.SetFollowing(online.Reckon)
	p.SetMending(mending)
}

func TestADashIsFollowedMoreCloselyWithTheSecondOrderTerm(t *testing.T) {
	const darts = 5
	dash := func(rtt time.Duration, mending predict.Mending) (during samples) {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, column(game.Dart, darts))
			owner, p := m.join(clean(0)), m.join(clean(rtt))
			p.reckon(mending)
			var films []*film
			for _, id := range span(1, darts) {
				films = append(films, p.film(id))
				owner.move(100, owner.view.Find(id).Pos.Y, id)
			}
			m.run(2 * time.Second)
			for _, id := range span(1, darts) {
				owner.cast(id, predict.Vec{X: 100, Y: owner.view.Find(id).Pos.Y})
				m.run(110 * ms)
			}
			m.run(3 * time.Second)
			for _, s := range m.truth.casts() {
				f := films[s.Caster-1]
				for i, e := range f.errors() {
					if tick := f.shots[i].tick; tick >= float64(s.Since) && tick <= float64(s.Lands(&game.Rules{TickRate: rate})) {
						during = append(during, e)
					}
				}
			}
			p.wantExact()
		})
		return during
	}
	for _, rtt := range []time.Duration{150 * ms, 300 * ms} {
		without := dash(rtt, predict.MendSpline).mean()
		for _, name := range []string{"second-order", "auto"} {
			with := dash(rtt, mendings[name]).mean()
			t.Logf("figure: mean error in a Dash at %v: spline %.3f, %s %.3f tiles", rtt, without, name, with)
			atMost(t, name+"'s error", with, 0.75*without)
		}
	}
}

func TestEveryMendPutsAWrongReckoningRight(t *testing.T) {
	const (
		veer    = pair + `order = [{ time = 1, group = "rival", do = "move", to = [120, 90.5] }, { time = 4, group = "rival", do = "move", to = [100, 10] }]`
		uTurn   = pair + `order = [{ time = 1, group = "rival", do = "move", to = [120, 90.5] }, { time = 6, group = "rival", do = "move", to = [1, 90.5] }]`
		maxStep = 0.4 // tiles in a frame, for what still looks like running
	)
	for name, c := range map[string]struct {
		text, mending string
		rtt           time.Duration
		jumps         bool
	}{
		"a jump":                {veer, "jump", 300 * ms, true},
		"a spline":              {veer, "spline", 300 * ms, false},
		"a second-order term":   {veer, "second-order", 300 * ms, false},
		"auto blends when near": {veer, "auto", 300 * ms, false},
		"auto jumps when far":   {uTurn, "auto", 900 * ms, true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, c.text)
				p := m.join(clean(c.rtt))
				p.reckon(mendings[c.mending])
				p.runTo(100)
				unit := p.film(rival)
				m.run(5 * time.Second)

				errors := unit.errors()
				atMost(t, "how far behind the host it is drawn", p.view.Stats.Delay.Abs(), 10*ms)
				atLeast(t, "the wrong guess", errors.percentile(100), 0.5)
				atMost(t, "the error in the end", errors[len(errors)-1], 0.125)
				equal(t, "it jumps", unit.longestStep() > maxStep, c.jumps)
			})
		})
	}
}

func TestReckoningCarriesOnThroughSilenceForABoundedTime(t *testing.T) {
	for following, carried := range map[online.Following]time.Duration{online.Reckon: time.Second, online.Linear: 200 * ms} {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, race)
			p := m.join(clean(100 * ms))
			p.SetFollowing(following)
			m.run(3 * time.Second)
			m.network.Meddle(func(fromHost bool) (time.Duration, bool) { return 0, fromHost })
			m.run(2 * time.Second)
			u := p.view.Find(rival)
			between(t, "seconds past the last news", (u.Pos.X-u.Host.X)/dartSpeed, 0.95*carried.Seconds(), 1.05*carried.Seconds())
		})
	}
}
