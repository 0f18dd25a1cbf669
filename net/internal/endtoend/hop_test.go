package endtoend

import (
	"net"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// What a hop of 1,280 bytes leaves for UDP's payload, after the headers of each family.
var narrowHops = map[string]struct {
	ip      net.IP
	payload int64
}{
	"IPv4": {elsewhere, 1280 - 20 - 8},
	"IPv6": {net.ParseIP("2001:db8::7"), 1280 - 40 - 8},
}

func TestAWholeBattleIsFoughtThroughANarrowHop(t *testing.T) {
	for family, hop := range narrowHops {
		t.Run(family, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newBattle(t, `group = [
					{name = "ours", player = 1, kind = "dart", count = 200, at = [30, 40]},
					{name = "theirs", player = 2, kind = "dart", count = 100, at = [52, 40]},
				]`)
				m.network.maxPayload.Store(hop.payload)
				s := clean(100 * ms)
				s.ip, s.fps = hop.ip, 30
				p := m.join(s)
				var silence time.Duration
				p.onFrame = func(v *online.View) { silence = max(silence, v.Stats.Silence) }
				for _, id := range span(1, 200) { // an order each, which fills the datagrams on the way up
					check(t, p.Order(game.Order{Verb: game.AttackMove, Units: []game.UnitID{id}, To: game.At(60, 33+float64(id%14))}))
				}
				m.await("the last enemy to fall", time.Minute, func() bool { return p.view.Units[len(p.view.Units)-1].Player == 1 })

				check(t, p.Err())
				equal(t, "packets too large for the hop", m.network.tooLarge.Load(), 0)
				atMost(t, "the longest silence", silence, 250*ms)
			})
		})
	}
}

func TestABrowserPlaysThroughANarrowHop(t *testing.T) {
	for family, hop := range narrowHops {
		t.Run(family, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, `group = [{name = "ours", player = 1, kind = "dart", count = 1000, at = [40, 40]}]`, withPage)
				m.network.maxPayload.Store(hop.payload)
				session, start, err := m.browse(hop.ip).greet()
				check(t, err)
				order := encoded(0, game.Order{Verb: game.Move, Units: span(1, 1000), To: game.At(90, 90)})
				check(t, session.SendDatagram(new(wire.Codec).Encode(&wire.Input{Match: start.Match, Seq: 1, First: 1, Orders: []wire.Order{order}})))

				largest := 0
				for range 60 {
					datagram, err := session.ReceiveDatagram(t.Context())
					check(t, err)
					largest = max(largest, len(datagram))
				}
				atLeast(t, "the largest snapshot", largest, transport.MaxDatagram-wire.SnapshotOverhead)
				equal(t, "packets too large for the hop", m.network.tooLarge.Load(), 0)
			})
		})
	}
}
