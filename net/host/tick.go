package host

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/game"
)

const (
	// maxCatchUp is the longest stall that a match makes up for. Clients have
	// predicted on through it, and catching up proves them right. It is longer than
	// they will predict, so time that is let slip beyond it is time that none has drawn.
	maxCatchUp = 3 * time.Second
	// lateSnapshotInterval is how often a match that is behind sends snapshots.
	lateSnapshotInterval = 100 * time.Millisecond

	// A match that is farBehind says so in the log, once in each warningInterval.
	farBehind       = time.Second
	warningInterval = time.Minute
)

// fault is a panic that has ended a match.
type fault struct{ text, stack string }

// run ticks until ctx ends or the match fails. The rules and the snapshot coder run
// nowhere else, so a panic in them costs the players of one match and nobody else.
func (m *match) run(ctx context.Context, log *slog.Logger) (failed *fault) {
	defer func() {
		if cause := recover(); cause != nil {
			failed = &fault{fmt.Sprint(cause), string(debug.Stack())}
		}
	}()
	warning := rate.Sometimes{Interval: warningInterval}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		for _, f := range m.mailbox.take() {
			f()
		}
		// Ticks are timed from the epoch, so lateness never adds up.
		late := time.Since(m.due(m.world.Tick + 1))
		if late >= farBehind {
			warning.Do(func() {
				log.Warn("match is behind", "by", late.Round(time.Millisecond).String(), "tick", int64(m.world.Tick), "units", len(m.world.Units))
			})
		}
		if late >= 0 {
			m.advance(late)
			continue
		}
		timer.Reset(-late)
		select {
		case <-timer.C:
		case <-m.mailbox.added:
		case <-ctx.Done():
		}
	}
	return nil
}

// advance takes the next step, which was due so long ago, or begins a rematch in its place.
func (m *match) advance(late time.Duration) {
	if m.over.Load() && m.rematchAgreed() {
		m.begin()
		return
	}
	began := time.Now()
	m.epoch = m.epoch.Add(max(late-maxCatchUp, 0))
	m.step()
	m.report(late > m.world.Rules.TickRate.Duration(1))
	m.announce()
	m.counters.tick(time.Since(began))
	if m.world.Result().Over() && !m.over.Swap(true) {
		m.onOver()
	}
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
			side.occupant.applied += int64(len(m.orders) - first[side.player])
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

// report shows the step to every seat, and sends a snapshot to those that are due one.
//
// Snapshots are normally spaced by ticks. A match that is behind spaces them by the
// clock: its ticks either come in a rush, each stale at once, or are far apart.
func (m *match) report(behind bool) {
	send := !behind || time.Since(m.reported) >= max(lateSnapshotInterval, m.sync.snapshotInterval())
	for _, s := range m.seats {
		if send && behind {
			s.slot = noSlot
		}
		if !send || !s.report(m.world, m.due(m.world.Tick)) {
			s.encoder.Watch(m.world)
		}
	}
	if send {
		m.reported = time.Now()
	}
}
