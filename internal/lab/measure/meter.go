// Package measure holds what a client draws against what its host simulates. Both
// are in one process, so one clock times them. Its memory does not grow with the length of a run.
package measure

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab/autoplay"
)

// Player is the seat of the client that is measured.
const Player game.Player = 1

const (
	// warmUp is how long the client's clocks are given to settle. It is left out
	// of any run that lasts at least leastSettled longer.
	warmUp       = 3 * time.Second
	leastSettled = 2 * time.Second
	// sampleEvery is odd, so that samples fall on both halves of a tick.
	sampleEvery = 3
	// maxWaiting bounds the samples that wait for a host that has stalled.
	maxWaiting = 200
)

// Meter measures one match. The host's goroutine calls Tick, and the client's the rest.
type Meter struct {
	truth  truth
	script *scenario.Script // a copy of the one that is played, which says what is clicked when
	sent   func() int64

	frames         int
	last           *sample
	waiting        []*sample // oldest first
	short, settled tally     // for a run too short to leave out the warm-up, and for any other
	start, warm    mark      // at the first frame, and the first after the warm-up
	stopwatch      stopwatch
	journeys       journeys
}

// mark is a reading of the counters that rates are worked out from.
type mark struct {
	when               time.Time
	frames             int
	down, up, received int64
}

// New returns a meter for a match of s. Sent returns the bytes that the host has
// sent so far, and is first called with the first frame.
func New(s *scenario.Scenario, sent func() int64) *Meter {
	return &Meter{script: s.Script(Player), sent: sent}
}

// Tick takes in the world after a step.
func (m *Meter) Tick(w *game.World) { m.truth.add(w, time.Now()) }

// Frame takes in a view as soon as it is made.
func (m *Meter) Frame(v *online.View) {
	before, s := m.last, newSample(v, time.Now())
	m.last = s
	if m.frames++; before == nil {
		m.start = m.mark()
	} else if m.warm.when.IsZero() && m.isSettled(s) {
		m.warm = m.mark()
	}

	m.journeys.frame(v.Stats)
	m.stopwatch.frame(s)
	for _, order := range autoplay.Due(m.script, v) {
		m.stopwatch.start(order, v, before, s)
	}
	if m.frames%sampleEvery == 1 {
		m.waiting = append(m.waiting, s)
		m.judge()
	}
}

// judge tallies the samples that the host has caught up with.
func (m *Meter) judge() {
	// A second is spared, since a change in the link can set the drawn time back.
	oldest := m.waiting[0]
	host := m.truth.since(game.Tick(min(oldest.ownTick, oldest.remoteTick)) - game.Tick(game.DefaultTickRate))
	for len(m.waiting) > 0 {
		s, newest := m.waiting[0], host.newest()
		reached := newest != nil && float64(newest.tick) > max(s.ownTick, s.remoteTick)
		if !reached && len(m.waiting) < maxWaiting {
			return
		}
		if m.waiting = m.waiting[1:]; m.isSettled(s) {
			m.settled.add(s, &host)
		}
		if s.when.Sub(m.start.when) < warmUp+leastSettled {
			m.short.add(s, &host)
		}
	}
}

func (m *Meter) isSettled(s *sample) bool { return s.when.Sub(m.start.when) >= warmUp }

func (m *Meter) mark() mark {
	return mark{m.last.when, m.frames, m.sent(), m.last.stats.BytesUp, m.last.stats.BytesDown}
}

// Figures returns the results up to the last frame.
func (m *Meter) Figures() Figures {
	if m.last == nil {
		return Figures{}
	}
	host, stats, end := m.truth.since(0), m.last.stats, m.mark()
	length := end.when.Sub(m.start.when)
	t, from, skipped := &m.settled, m.warm, warmUp
	if length < warmUp+leastSettled {
		t, from, skipped = &m.short, m.start, 0
	}
	f := Figures{
		Seconds: thousandths(length.Seconds()), WarmUp: skipped.Seconds(),
		Response: m.stopwatch.millis.spread(), ResponseFrames: m.stopwatch.frames.spread(),
		Lead: t.lead.spread(), RemoteAge: t.remoteAge.spread(),
		OwnError: t.ownError.spread(), RemoteError: t.remoteError.spread(), FinalError: finalError(m.last, &host),
		Corrections: Corrections(stats.Corrections), Rollbacks: stats.Rollbacks, LateOrders: stats.LateOrders,
		Rails: host.rails, OthersRails: host.others, Delay: m.journeys.mean(),
		Shown: Shown{
			RoundTrip: t.shownRoundTrip.spread(), Response: m.journeys.responses.spread(),
			Lead: t.shownLead.spread(), RemoteAge: t.shownRemoteAge.spread(),
		},
	}
	if span := end.when.Sub(from.when).Seconds(); span > 0 {
		rate := func(bytes int64) int64 { return int64(math.Round(float64(bytes) / span)) }
		f.FrameRate = thousandths(float64(end.frames-from.frames) / span)
		f.Bytes = &Rates{Down: rate(end.down - from.down), Up: rate(end.up - from.up)}
		f.Shown.Bytes = &Rates{Down: rate(end.received - from.received), Up: f.Bytes.Up}
	}
	if first, newest := host.first, host.newest(); first != nil && newest.when.After(first.when) {
		f.TickRate = thousandths(float64(newest.tick-first.tick) / newest.when.Sub(first.when).Seconds())
	}
	return f
}
