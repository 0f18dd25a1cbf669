package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

const (
	// maxCatchUp is the longest stall that a match makes up for. Clients have
	// predicted on through it, and catching up proves them right. It is longer than
	// they will predict, so time that is let slip beyond it is time that none has drawn.
	maxCatchUp = 3 * time.Second
	// lateSnapshotInterval is how often a match that is behind sends snapshots.
	lateSnapshotInterval = 100 * time.Millisecond

	// beatsPerTick is at how many moments in a tick a host's matches may step. With
	// fewer, the last match in each would wait long for the others.
	beatsPerTick = 4

	// A match that is farBehind says so in the log, once in each warningInterval.
	farBehind       = time.Second
	warningInterval = time.Minute
)

// fault is a panic that has ended a match.
type fault struct{ text, stack string }

// run ticks until ctx ends or the match fails. The rules and the snapshot coder run
// nowhere else, so a panic in them costs the players of one match and nobody else.
func (m *match[S, H, O]) run(ctx context.Context, log *slog.Logger) (failed *fault) {
	defer func() {
		if cause := recover(); cause != nil {
			failed = &fault{fmt.Sprint(cause), string(debug.Stack())}
		}
		if errors.Is(context.Cause(ctx), errReleased) {
			m.breakOffRecording()
		}
		m.endRecording()
	}()
	m.log, m.stopped = log, ctx.Done()
	warning := rate.Sometimes{Interval: warningInterval}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		for _, f := range m.mailbox.take() {
			f()
		}
		if m.halted || m.dormant {
			select {
			case <-m.mailbox.added:
			case <-ctx.Done():
			}
			continue
		}
		m.checkpointIfDue()
		// Ticks are timed from the epoch, so lateness never adds up.
		next := m.due(m.tick + 1)
		late := m.clock.Now().Sub(next)
		if late >= farBehind {
			warning.Do(func() {
				log.Warn("match is behind", "by", late.Round(time.Millisecond).String(), "tick", int64(m.tick))
			})
		}
		if late >= 0 {
			m.advance(late)
			continue
		}
		if m.stopping() && m.table.Left(m.now()) > 0 {
			if pulse := m.pulse(); pulse.Before(next) {
				next = pulse
			}
		}
		wait, repaced := m.clock.Until(next)
		timer.Reset(wait)
		select {
		case <-repaced:
		case <-timer.C:
		case <-m.mailbox.added:
		case <-ctx.Done():
		}
	}
	return nil
}

// advance takes the next step, which was due so long ago, or begins a rematch in its place.
func (m *match[S, H, O]) advance(late time.Duration) {
	if m.over.Load() && m.rematchAgreed() {
		m.begin()
		return
	}
	began := time.Now()
	m.epoch = m.epoch.Add(max(late-maxCatchUp, 0))
	m.takeStep()
	decides := m.rules.Over != nil && !m.over.Load() && m.rules.Over(m.state)
	if fleets && decides && m.keeper != nil && !m.storeResult() {
		return
	}
	m.report(late > m.rules.Rate.Duration(1))
	m.announce()
	m.recordTick()
	if m.counters.ticks.add(time.Since(began)); decides {
		m.finish()
	}
}

// finish acts on a result.
func (m *match[S, H, O]) finish() {
	if m.over.Store(true); m.keeper == nil { // which reports it once it is stored
		m.log.Info("match over", "match", int64(m.uid), "tick", int64(m.tick))
	}
	m.cancelPause()
	m.endRecording()
	for _, s := range m.seats {
		m.handOut(s)
	}
	m.onOver()
}

// lastBeat returns the epoch for a match that begins now. Matches that step on the same
// beat share their threads' wake-ups, which cost more than a small match's step.
func (m *match[S, H, O]) lastBeat() time.Time {
	beats := m.rules.Rate * beatsPerTick
	return m.beat.Add(beats.Duration(beats.Ticks(m.clock.Now().Sub(m.beat))))
}

func (m *match[S, H, O]) due(tick predict.Tick) time.Time {
	return m.epoch.Add(m.table.Due(tick))
}

// now returns the time since tick 0, pauses included.
func (m *match[S, H, O]) now() time.Duration { return m.clock.Now().Sub(m.epoch) }

// played returns how far into the match a time was, pauses left out.
func (m *match[S, H, O]) played(at time.Time) time.Duration { return m.table.Match(at.Sub(m.epoch)) }

// waited returns for how much of the match an input that applies in this step has been at the host.
func (m *match[S, H, O]) waited(arrived time.Time) time.Duration {
	return m.rules.Rate.Duration(m.tick) - m.played(arrived)
}

func (m *match[S, H, O]) takeStep() {
	m.tick++
	step := &m.step
	step.Tick, step.LagComp, step.Trust, step.Seats, step.Orders = m.tick, !m.sync.NoLagComp, !m.sync.NoTrust, step.Seats[:0], step.Orders[:0]
	for i := range m.sides {
		side := &m.sides[i]
		seat := sim.Seat[H]{Seat: side.Seat, Taken: side.occupant != nil, Resigned: side.resigned, Unattended: m.unattended(side)}
		if side.seat != nil {
			// Whoever has gone silent has not meant to hold a key down for as long.
			if step.Orders = side.seat.admit(step.Orders); side.seat.quiet() < laggingSilence {
				seat.Held = side.seat.held
			}
		}
		step.Seats = append(step.Seats, seat)
	}

	m.rules.Schema.ClearEvents(m.state)
	orders := step.Orders
	m.rules.Step(m.state, step)
	step.Orders = orders // which a game may have taken from
	m.remember()

	for i := range m.sides {
		if s := m.sides[i].seat; s != nil {
			orders = s.applied(orders)
		}
	}
	if m.onTick != nil {
		m.onTick(m.state)
	}
}

// report shows the step to every seat, and sends a snapshot to those that are due one.
//
// Snapshots are normally spaced by ticks. A match that is behind spaces them by the
// clock: its ticks either come in a rush, each stale at once, or are far apart.
func (m *match[S, H, O]) report(behind bool) {
	send := !behind || m.stopping() || m.clock.Now().Sub(m.reported) >= max(lateSnapshotInterval, m.sync.snapshotInterval())
	for _, s := range m.seats {
		if send && behind {
			s.slot = noSlot
		}
		if !send || !s.report() {
			must(s.encoder.Observe(m.tick, s.look(true)))
		}
	}
	if send {
		m.reported = m.clock.Now()
	}
}
