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

// run ticks until ctx ends. With no world it sleeps.
func (m *match) run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
		case <-m.begun:
		case <-ctx.Done():
			return
		}
		if next, playing := m.advance(); playing {
			timer.Reset(time.Until(next))
		}
	}
}

// advance takes the next step if it is due, and returns when the one after is.
// Ticks are timed from the epoch, so lateness never adds up.
func (m *match) advance() (next time.Time, playing bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.world == nil {
		return time.Time{}, false
	}
	if m.world.Result().Over() && m.everySeat(func(s *seat) bool { return s.rematch.Load() == int64(m.id) }) {
		m.begin()
	}
	if late := time.Since(m.due(m.world.Tick + 1)); late >= 0 {
		m.epoch = m.epoch.Add(max(late-maxCatchUp, 0))
		m.step()
		// While catching up, a snapshot would be stale before it left. One a
		// second keeps clients going if the host can never quite keep up.
		rate := m.world.Rules.TickRate
		m.report(late <= rate.Duration(1) || m.world.Tick%game.Tick(rate) == 0)
	}
	return m.due(m.world.Tick + 1), true
}

func (m *match) due(tick game.Tick) time.Time {
	return m.epoch.Add(m.world.Rules.TickRate.Duration(tick))
}

func (m *match) step() {
	world := m.world
	var first [game.MaxPlayers + 1]int // each player's first order
	m.orders = m.orders[:0]
	for _, side := range m.sides {
		first[side.player] = len(m.orders)
		standIns := side.standIn.orders(world, m.past, side.seat != nil)
		if side.seat != nil {
			m.orders = side.seat.admit(world.Tick+1, m.epoch, m.orders)
		} else {
			m.orders = append(m.orders, standIns...)
		}
	}

	world.Past, world.Strict = m.past, m.sync.NoTrust
	if m.sync.NoLagComp {
		world.Past = nil
	}
	world.Step(m.orders)
	m.past.record(world)

	for _, side := range m.sides {
		if side.seat != nil {
			side.seat.applied(world.Tick, m.due(world.Tick), world.Verdicts()[first[side.player]:])
		}
	}
	if m.onTick != nil {
		m.onTick(world)
	}
}

// report shows the step to every seat, and sends a snapshot of it if send is set.
func (m *match) report(send bool) {
	for _, side := range m.sides {
		if s := side.seat; s != nil && (!send || !s.report(m.world, m.due(m.world.Tick))) {
			s.encoder.Watch(m.world)
		}
	}
}
