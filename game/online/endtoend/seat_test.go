package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/nettest/rig"
)

func TestTwoClientsSeeEachOtherAndAThirdIsRefused(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		first, second := m.join(rough(50*ms)), m.join(rough(250*ms))
		equal(t, "the first's seat", first.view.Player, 1)
		equal(t, "the second's seat", second.view.Player, 2)
		_, err := m.tryJoin(clean(100 * ms))
		wantError(t, err, rig.HostAddress.String(), "the match is full")
		m.log.Want(t, "client refused", "the match is full")

		m.run(time.Second)
		films := []*film{first.film(rival), second.film(scout)}
		first.move(20.5, 25.5, scout)
		second.move(20.5, 85.5, rival)
		m.run(5 * time.Second)
		for _, unit := range films {
			atMost(t, "remote error, p99", unit.errors().percentile(99), 0.25)
		}
		equal(t, "the scout's place", m.truth.unit(scout).Pos, game.At(20.5, 25.5))
		equal(t, "the rival's place", m.truth.unit(rival).Pos, game.At(20.5, 85.5))
		first.wantExact()
		second.wantExact()
	})
}

func TestASeatIsFreeAgainOnceItsClientHasLeft(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		stayer := m.join(clean(100 * ms))
		for i := range 3 {
			p := m.join(clean(100 * ms))
			equal(t, "seat", p.view.Player, 2)
			x := 14.5 + 4*float64(i)
			p.move(x, 90.5, rival)
			m.run(2 * time.Second)
			equal(t, "the rival's place", m.truth.unit(rival).Pos, game.At(x, 90.5))
			p.wantExact()
			p.leave()
		}
		stayer.wantExact()
		m.log.Want(t, "client left", "Player 2", `reason="the player left"`)
	})
}

func TestASilentClientHoldsUpNobodyAndItsSeatIsKept(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race)
		p, silent := m.join(clean(100*ms)), m.join(clean(100*ms))
		m.run(time.Second)
		silent.link.Cut(time.Hour)
		unit, before := p.film(scout), m.truth.tick()
		m.run(20 * time.Second)

		between(t, "ticks", m.truth.tick()-before, 599, 601)
		atMost(t, "own error", unit.errors().percentile(100), 0.02)
		m.log.Want(t, "client left", "Player 2", "no answer")
		_, err := m.tryJoin(clean(100 * ms))
		wantError(t, err, "the match is full")
	})
}
