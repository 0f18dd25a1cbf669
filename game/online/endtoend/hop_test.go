package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/nettest/rig"
)

func TestAWholeBattleIsFoughtThroughANarrowHop(t *testing.T) {
	for family, hop := range rig.NarrowHops {
		t.Run(family, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newBattle(t, `group = [
					{name = "ours", player = 1, kind = "dart", count = 200, at = [30, 40]},
					{name = "theirs", player = 2, kind = "dart", count = 100, at = [52, 40]},
				]`)
				m.network.MaxPayload.Store(hop.Payload)
				s := clean(100 * ms)
				s.ip, s.fps = hop.IP, 30
				p := m.join(s)
				var silence time.Duration
				p.onFrame = func(v *online.View) { silence = max(silence, v.Stats.Silence) }
				for _, id := range span(1, 200) { // an order each, which fills the datagrams on the way up
					check(t, p.Order(game.Order{Verb: game.AttackMove, Units: []game.UnitID{id}, To: game.At(60, 33+float64(id%14))}))
				}
				m.await("the last enemy to fall", time.Minute, func() bool { return p.view.Units[len(p.view.Units)-1].Player == 1 })

				check(t, p.Err())
				equal(t, "packets too large for the hop", m.network.TooLarge.Load(), 0)
				atMost(t, "the longest silence", silence, 250*ms)
			})
		})
	}
}
