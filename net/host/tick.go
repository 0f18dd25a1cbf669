package host

import (
	"context"
	"time"

	"example.com/headstart/game"
)

// maxCatchUp is the longest stall that a match makes up for. Clients have
// predicted on through it, and catching up proves them right. It is longer than
// they will predict, so time that is let slip beyond it is time that none has drawn.
const maxCatchUp = 3 * time.Second

// run ticks until ctx ends or the match fails.
func (m *match) run(ctx context.Context) *fault {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
		case <-ctx.Done():
			return nil
		}
		var next time.Time
		var decided bool
		if failed := m.do(func() { next, decided = m.advance() }); failed != nil {
			return failed
		}
		if decided {
			m.onOver()
		}
		timer.Reset(time.Until(next))
	}
}

// advance takes the next step if it is due. It returns when the one after is, and
// whether this one decided the match. Ticks are timed from the epoch, so lateness never adds up.
func (m *match) advance() (next time.Time, decided bool) {
	if m.over.Load() && m.rematchAgreed() {
		m.begin()
	}
	now := time.Now()
	if late := now.Sub(m.due(m.world.Tick + 1)); late >= 0 {
		m.epoch = m.epoch.Add(max(late-maxCatchUp, 0))
		m.step()
		// While catching up, a snapshot would be stale before it left. One a
		// second keeps clients going if the host can never quite keep up.
		rate := m.world.Rules.TickRate
		m.report(late <= rate.Duration(1) || m.world.Tick%game.Tick(rate) == 0)
		m.announce()
		m.counters.tick(time.Since(now))
		decided = m.world.Result().Over() && !m.over.Swap(true)
	}
	return m.due(m.world.Tick + 1), decided
}

func (m *match) due(tick game.Tick) time.Time {
	return m.epoch.Add(m.world.Rules.TickRate.Duration(tick))
}

func (m *match) step() {
	world := m.world
	var first [game.MaxPlayers + 1]int // each person's first order
	m.orders = m.orders[:0]
	for i := range m.sides {
		side := &m.sides[i]
		unattended := side.unattended()
		if standIns := side.standIn.orders(world, m.past, unattended); unattended {
			m.orders = append(m.orders, standIns...)
		}
		if first[side.player] = len(m.orders); side.seat != nil {
			m.orders = side.seat.admit(world.Tick+1, m.epoch, m.orders)
			side.applied += int64(len(m.orders) - first[side.player])
		}
	}

	m.concede()
	world.Step(m.orders)
	m.past.record(world)

	for _, side := range m.sides {
		if side.seat != nil {
			m.counters.late.Add(side.seat.applied(world.Tick, m.due(world.Tick), world.Verdicts()[first[side.player]:]))
		}
	}
	if m.onTick != nil {
		m.onTick(world)
	}
}

// report shows the step to every seat, and sends a snapshot of it if send is set.
func (m *match) report(send bool) {
	for _, s := range m.seats {
		if !send || !s.report(m.world, m.due(m.world.Tick)) {
			s.encoder.Watch(m.world)
		}
	}
}
