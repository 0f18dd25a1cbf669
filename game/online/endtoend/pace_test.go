package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/pace"
)

// paced gives the host a clock, which its players share.
func paced(o *online.HostOptions) { o.Pace = pace.New() }

// play lets d pass on that clock.
func (m *match) play(d time.Duration) {
	m.run(time.Duration(float64(d) / m.pace.Speed().Times()))
}

func TestTheLinkIsAsManyTicksLongAtEverySpeed(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race, paced)
		p := m.join(clean(300 * ms))
		m.run(3 * time.Second)
		usual := p.view.Stats
		for _, speed := range []pace.Speed{-1, pace.Slowest, 0, pace.Fastest, -2, 0} {
			m.pace.SetSpeed(speed)
			from := m.truth.tick()
			m.play(2 * time.Second)
			p.move(120.5, 20.5, scout)
			m.play(time.Second)
			stats := p.view.Stats
			between(t, "ticks in 3 s at "+speed.String(), m.truth.tick()-from, 89, 91)
			between(t, "round trip at "+speed.String(), stats.RoundTrip, 295*ms, 305*ms)
			atMost(t, "the change in lead", (stats.Lead - usual.Lead).Abs(), 10*ms)
			atMost(t, "the change in delay", (stats.Delay - usual.Delay).Abs(), 20*ms)
			between(t, "the ping that the host shows", p.view.Seats[1].Ping, 280*ms, 340*ms)
		}
		equal(t, "late orders", p.view.Stats.LateOrders, 0)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
	})
}

func TestAStoppedClockCatchesDatagramsInFlightForAsLongAsItLikes(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race, paced)
		p := m.join(clean(300 * ms))
		m.run(3 * time.Second)
		m.pace.SetPaused(true)
		m.run(20 * ms)
		tick, own, drawn, stats := m.truth.tick(), p.view.OwnTick, *p.view.Find(scout), p.view.Stats
		p.interval = time.Second
		m.run(10 * time.Minute)
		p.interval = time.Second / 60
		check(t, p.Err())
		equal(t, "the host's tick", m.truth.tick(), tick)
		equal(t, "own tick", p.view.OwnTick, own)
		equal(t, "the scout", *p.view.Find(scout), drawn)
		equal(t, "the newest snapshot's age", p.view.Stats.SnapshotAge, stats.SnapshotAge)
		equal(t, "a bot plays", p.view.Seats[1].Bot, false)

		m.run(time.Second)
		p.move(5.5, 20.5, scout)
		answered := 0
		for step := game.Tick(1); step <= 15; step++ {
			m.pace.Step(rate.Duration(1))
			m.run(time.Second)
			equal(t, "the host's tick", m.truth.tick(), tick+step)
			between(t, "own ticks since the pause", p.view.OwnTick-own, 0.95*float64(step), 1.05*float64(step))
			if answered == 0 && p.view.Find(scout).Host.X < drawn.Host.X {
				answered = int(step)
			}
			drawn = *p.view.Find(scout)
		}
		between(t, "the step in which the host's answer to an order arrives", answered, 10, 15)
		m.pace.SetPaused(false)
		m.run(time.Second)
		equal(t, "late orders", p.view.Stats.LateOrders, 0)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
		atLeast(t, "the budget", p.view.Stats.Budget, stats.Budget)
	})
}

func TestARollbackIsAsDeepInSlowMotion(t *testing.T) {
	var depths, sizes []float64
	for _, speed := range []pace.Speed{0, pace.Slowest} {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, ambush, paced)
			p := m.join(clean(300 * ms))
			m.pace.SetSpeed(speed)
			unit := p.film(scout)
			m.play(6 * time.Second)
			atLeast(t, "rollbacks", p.view.Stats.Rollbacks, 1)
			depths, sizes = append(depths, float64(p.view.Stats.ReplayDepth)), append(sizes, unit.errors().percentile(100))
		})
	}
	between(t, "the depth in slow motion", depths[1], depths[0]-1, depths[0]+1)
	between(t, "the largest error in slow motion", sizes[1], sizes[0]*0.7, sizes[0]*1.3)
}

func TestAnOutageInSlowMotionOutlastsQUICsPatience(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair, paced)
		p := m.join(clean(100 * ms))
		m.run(2 * time.Second)
		p.link.Cut(3 * time.Second)
		p.move(50.5, 20.5, scout)
		m.play(500 * ms)
		m.pace.SetSpeed(pace.Slowest)
		m.play(2400 * ms)
		between(t, "silence", p.view.Stats.Silence, 2850*ms, 2950*ms)
		equal(t, "the host has the order", m.truth.unit(scout).Walking(), false)
		m.play(400 * ms)
		equal(t, "the host has the order after the outage", m.truth.unit(scout).Walking(), true)
		equal(t, "redialling", p.view.Redialling, false)
		check(t, p.Err())
	})
}
