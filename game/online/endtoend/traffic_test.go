package endtoend

import (
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/link"
)

const armies = `group = [
  { name = "west", player = 1, kind = "dart", count = %[1]d, at = [%[2]d, 64] },
  { name = "east", player = 2, kind = "dart", count = %[1]d, at = [%[3]d, 64] },
]
`

// traffic is what a client's link carries in a second.
type traffic struct{ down, up, packets int64 }

func (p *player) traffic(seconds int64) traffic {
	var packets atomic.Int64
	p.match.network.Meddle(func(bool) (time.Duration, bool) { packets.Add(1); return 0, false })
	before := p.view.Stats
	p.match.run(time.Duration(seconds) * time.Second)
	after := p.view.Stats
	return traffic{(after.BytesDown - before.BytesDown) / seconds, (after.BytesUp - before.BytesUp) / seconds, packets.Load() / seconds}
}

// Whether an acknowledgement finds a datagram to ride with depends on where in a tick it falls, and so on the round trip.
func TestAThousandUnitsAtRestCostLittleMoreThanTheirPackets(t *testing.T) {
	for _, rtt := range []time.Duration{135 * ms, 143 * ms, 150 * ms, 158 * ms} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, fmt.Sprintf(armies, 500, 40, 88))
				p := m.join(setup{link: link.Conditions{RTT: rtt}})
				m.run(2 * time.Second)
				got := p.traffic(3)
				t.Logf("%+v", got)
				between(t, "bytes a second down", got.down, 500, 1200)
				between(t, "bytes a second up", got.up, 500, 1200)
				between(t, "packets a second", got.packets, 50, 70)
			})
		})
	}
}

func TestABattleOf200TakesFewBytesAndPackets(t *testing.T) {
	for _, rtt := range []time.Duration{135 * ms, 143 * ms, 150 * ms, 158 * ms} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newBattle(t, fmt.Sprintf(armies, 100, 52, 76)+`order = [{ time = 1, group = "east", do = "attack-move", to = [52, 64] }]`)
				p := m.join(setup{link: link.Conditions{RTT: rtt}})
				m.run(3 * time.Second)
				got := p.traffic(27) // to the end of its first half minute, as in docs/performance.md
				t.Logf("%+v", got)
				between(t, "bytes a second down", got.down, 1500, 4500)
				between(t, "packets a second", got.packets, 50, 75)
			})
		})
	}
}

func TestAtTenPercentLossNoOtherUnitIsEverATileOff(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes minutes of play for several losses to fall on one turn")
	}
	for seed := range 2 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, fmt.Sprintf(armies, 36, 20+seed, 76)+`order = [
					{ time = 1, every = 1.3, group = "east", do = "move", to = [60, 64] },
					{ time = 1.6, every = 1.3, group = "east", do = "move", to = [90, 64] },
				]`)
				p := m.join(setup{link: link.Conditions{RTT: 200 * ms, Jitter: 30 * ms, Loss: 0.1}})
				m.run(3 * time.Second)
				film := p.film(50)
				m.run(240 * time.Second)
				between(t, "the largest error", slices.Max(film.errors()), 0.01, 1)
			})
		})
	}
}
