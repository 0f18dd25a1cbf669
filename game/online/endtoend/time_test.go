package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
)

// orderMargin is how early a client means its orders to arrive.
const orderMargin = 40 * ms

// standing returns how far ahead of the host p draws its own units, and how far behind
// it the others. It goes by the host's ticks, and not by what the client believes.
func (p *player) standing() (lead, age time.Duration) {
	const frames = 6
	for range frames {
		p.match.run(time.Until(p.nextFrame))
		host := p.match.truth.now()
		lead += (p.view.Elapsed - host) / frames
		age += (host - time.Duration(p.view.RemoteTick/float64(rate)*float64(time.Second))) / frames
	}
	return lead, age
}

// wantCurrent fails unless p draws within a tick of where it should on a clean link.
func wantCurrent(t *testing.T, p *player) {
	t.Helper()
	lead, age := p.standing()
	oneWay, tick := p.link.Conditions().RTT/2, rate.Duration(1)
	between(t, "lead", lead, oneWay+orderMargin-tick, oneWay+orderMargin+tick)
	between(t, "remote age", age, oneWay, oneWay+4*tick)
}

// walkThrough has both players' units walk east during a stall, and wants neither drawn going back.
func walkThrough(t *testing.T, p *player, stall func()) {
	t.Helper()
	own, other := p.film(scout), p.film(rival)
	stall()
	atMost(t, "the own unit's longest retreat", own.longestRetreat(), 1e-9)
	atMost(t, "the other's longest retreat", other.longestRetreat(), game.Fixed(1).Tiles())
	p.films = nil
	wantCurrent(t, p)
}

func stallClient(p *player, d time.Duration) func() {
	return func() {
		p.stall(d)
		p.match.run(d + time.Second)
	}
}

func stallHost(m *match, d time.Duration) func() {
	return func() {
		m.stallHost(d)
		m.run(d + time.Second)
	}
}

var stalls = []time.Duration{100 * ms, 500 * ms, 1500 * ms, 2500 * ms, 5 * time.Second}

func TestAClientIsCurrentASecondAfterItStalls(t *testing.T) {
	for _, d := range stalls {
		t.Run(d.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, race)
				p := m.join(clean(150 * ms))
				m.run(3 * time.Second)
				walkThrough(t, p, stallClient(p, d))
			})
		})
	}
}

func TestAStalledHostWalksNoUnitBackward(t *testing.T) {
	for _, d := range stalls {
		t.Run(d.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, race)
				p := m.join(clean(150 * ms))
				m.run(3 * time.Second)
				walkThrough(t, p, stallHost(m, d))
			})
		})
	}
}

func TestTheLossShownIsTheLinksAlone(t *testing.T) {
	for name, c := range map[string]struct {
		link      link.Conditions
		stall     time.Duration // of the host, twice a second
		low, high float64
	}{
		"lossy":           {link.Conditions{RTT: 150 * ms, Loss: 0.1}, 0, 0.07, 0.13},
		"out of order":    {link.Conditions{RTT: 150 * ms, Jitter: 50 * ms}, 0, 0, 0.01},
		"a stalling host": {link.Conditions{RTT: 150 * ms}, 100 * ms, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, race)
				p := m.join(setup{link: c.link})
				const readings = 60
				mean := 0.0
				for range readings {
					m.stallHost(c.stall)
					m.run(500 * ms)
					mean += p.view.Stats.Loss / readings
				}
				between(t, "loss", mean, c.low, c.high)
			})
		})
	}
}

func TestTheLeadFollowsTheRoundTrip(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race)
		p := m.join(clean(50 * ms))
		m.run(3 * time.Second)
		for _, rtt := range []time.Duration{250 * ms, 50 * ms} {
			walkThrough(t, p, func() {
				p.link.Set(link.Conditions{RTT: rtt})
				m.run(5 * time.Second)
			})
		}
	})
}

func TestTheLeadHoldsForHalfAnHourOfSkewStallsAndRouteChanges(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for 30 minutes")
	}
	const shuttle = pair + `order = [
  { time = 1,  every = 60, group = "scout", do = "move", to = [120.5, 20.5] },
  { time = 1,  every = 60, group = "rival", do = "move", to = [120.5, 90.5] },
  { time = 31, every = 60, group = "scout", do = "move", to = [10.5, 20.5] },
  { time = 31, every = 60, group = "rival", do = "move", to = [10.5, 90.5] },
]`
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, shuttle)
		p := m.join(setup{link: link.Conditions{RTT: 50 * ms}, fps: 30, skew: 0.001})
		for minute := range 30 {
			p.runTo(float64(rate.Ticks(time.Duration(minute)*time.Minute + 3*time.Second)))
			wantCurrent(t, p)
			d := stalls[minute%len(stalls)]
			walkThrough(t, p, stallClient(p, d))
			walkThrough(t, p, stallHost(m, d))

			p.link.Set(link.Conditions{RTT: []time.Duration{250 * ms, 50 * ms}[minute%2]})
			m.run(5 * time.Second)
			wantCurrent(t, p)
		}
		equal(t, "late orders", p.view.Stats.LateOrders, 0)
		check(t, p.Err())
	})
}

func TestNothingIsNoticedWhenEveryCounterPassesSixteenBits(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 70,000 ticks")
	}
	const (
		idleTicks             = 70_000
		sentry    game.UnitID = 3
		sleepers              = `group = [
  { name = "scout",  player = 1, kind = "dart", at = [10.5, 20.5] },
  { name = "rival",  player = 2, kind = "dart", at = [10.5, 90.5] },
  { name = "sentry", player = 1, kind = "dart", at = [60.5, 60.5] },
]
order = [{ time = 2335, group = "rival", do = "move", to = [20.5, 90.5] }]`
	)
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, sleepers)
		p := m.join(setup{link: link.Conditions{RTT: 100 * ms}, fps: 30})
		// Every tick takes the number of a snapshot, an input and an order.
		for range idleTicks {
			check(t, p.Order(game.Order{Verb: game.Hold, Units: []game.UnitID{sentry}}))
			m.run(p.interval)
			if p.view.Stats.Silence > 100*ms {
				t.Fatalf("snapshots stopped at tick %d", m.truth.tick())
			}
		}
		own, other := p.film(scout), p.film(rival)
		p.move(20.5, 20.5, scout)
		m.run(6 * time.Second)

		equal(t, "the frame of the first move", own.firstMove(), 1)
		atMost(t, "own error", own.errors()[1:].percentile(100), 1e-9)
		atMost(t, "remote error", other.errors().percentile(100), 0.125)
		equal(t, "the scout's place", m.truth.unit(scout).Pos, game.At(20.5, 20.5))
		equal(t, "the rival's place", m.truth.unit(rival).Pos, game.At(20.5, 90.5))
		equal(t, "late orders", p.view.Stats.LateOrders, 0)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
		p.wantExact()
	})
}
