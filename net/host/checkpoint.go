package host

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
)

// A match's part in being stored, and in being played on from the store. It only
// codes its state and hands that over; the room's keeper (keeper.go) does the rest.

const (
	// checkpointInterval is how often a match is stored, and so about the most that it goes back if its host dies.
	checkpointInterval = time.Second
	// resultWait is for how long the store may have been failing, and a result still be kept back for it. That outlasts an election.
	resultWait = 10 * time.Second
)

// checkpoint is a match at one tick, on its way to the store.
type checkpoint struct {
	storedMatch
	// Its state is the last tick of pending. chunks are those that its replay has finished since the last checkpoint.
	header, pending record.Piece
	chunks          []record.Piece
	// stored is called once the store has it.
	stored func()
}

// checkpointIfDue takes one, unless the match is not stored, or the last is recent, or nothing can have changed.
func (m *match[S, H, O]) checkpointIfDue() {
	if fleets && m.keeper != nil && !m.over.Load() && m.clock.Now().Sub(m.checkpointed) >= checkpointInterval {
		m.checkpoint(false)
	}
}

// checkpoint hands the match as it is now to its keeper. The channel is closed once that is stored.
func (m *match[S, H, O]) checkpoint(over bool) <-chan struct{} {
	r, stored := m.recording, make(chan struct{})
	if m.checkpointed = m.clock.Now(); r.written != m.tick {
		m.writeTick()
	}
	if r.writer == nil {
		m.keeper.fleet.health.note(time.Now(), errors.New("a match has a state that cannot be stored"))
		close(stored)
		return stored
	}
	c := &checkpoint{header: r.header, pending: r.writer.Pending(), chunks: r.chunks}
	c.storedMatch = storedMatch{UID: m.uid, Tick: m.tick, Over: over, Spans: r.earlier}
	if r.chunks = nil; r.tape != nil {
		c.Recorded, c.First = true, r.tape.first
	}
	if p := m.table.Latest(); m.table.Left(m.now()) > 0 {
		c.PausedBy, c.PauseLeft = lobby.Player(p.By), min(m.table.Left(m.now()), m.rules.Rate.Duration(p.Length))
	}
	for i := range m.sides {
		side := &m.sides[i]
		kept := storedSide{
			Player: side.Player, Team: side.Team, Bot: botName(&m.game.Lobby, side.Bot),
			Pauses: side.paused, Resigned: side.resigned, Finisher: side.finisher,
		}
		if side.occupant != nil {
			kept.Orders, kept.Unattended = side.occupant.applied, m.unattended(side)
		}
		c.Sides = append(c.Sides, kept)
	}
	c.stored = func() {
		close(stored)
		m.do(func() { m.settle(&c.storedMatch) })
	}
	m.keeper.offer(m, c)
	return stored
}

// settle tells each player how many of their orders are safe in the store.
func (m *match[S, H, O]) settle(stored *storedMatch) {
	for i, side := range stored.Sides {
		if s := m.sides[i].seat; s != nil && stored.UID == m.uid && side.Orders > s.settled {
			s.settled = side.Orders
			s.notify(&wire.Notice{Settled: &wire.Settled{Match: m.uid, Orders: side.Orders}})
		}
	}
}

// storeResult waits until the store has the step that decided the match, so that no player sees a result which another
// host could undo. It reports whether that may now be shown, which it may not if the room has been taken away.
//
// A store that stays down need not be waited for while every player is here, since only a player can take the match elsewhere.
func (m *match[S, H, O]) storeResult() bool {
	stored := m.checkpoint(true)
	absent := func(s side[S, H, O]) bool { return s.occupant != nil && (s.seat == nil || s.seat.quiet() > liveTime) }
	// They must be heard for a while, since a host that has been frozen first reads what they sent long ago.
	for present := time.Duration(0); present <= 2*liveTime || m.keeper.fleet.health.failingFor() < resultWait; {
		select {
		case <-stored:
			return true
		case <-m.stopped:
			return false
		case <-time.After(retryPause):
		}
		if present += retryPause; slices.ContainsFunc(m.sides, absent) {
			present = 0
		}
	}
	return true
}

func (m *match[S, H, O]) halt(halted func()) {
	m.do(func() {
		if m.halted = true; !m.over.Load() {
			m.checkpoint(false)
		}
		halted()
	})
}

func (m *match[S, H, O]) carryOn() { m.do(func() { m.halted = false }) }

// resumeMatch reads a stored room's match, and returns what sets that going. It changes nothing.
func resumeMatch[S, H, O any](game *ruleset.Game[S, H, O], s *storedRoom, r *room) (_ func(matchEnv) matchHandle, err error) {
	defer func() {
		if cause := recover(); cause != nil { // in the game's Restore
			err = fmt.Errorf("%v\n%s", cause, debug.Stack())
		}
	}()
	file, err := record.Join(s.replay)
	if err != nil {
		return nil, err
	}
	setup := s.setup(r)
	begun, err := game.Resume(setup, file)
	if err != nil {
		return nil, err
	}
	return func(env matchEnv) matchHandle {
		env.sync.TickRate, env.sync.SnapshotRate = file.TickRate, min(env.sync.SnapshotRate, file.TickRate)
		env.replays = s.Match.Recorded
		m := emptyMatch(game, setup, env)
		m.over.Store(s.Match.Over)
		for _, slot := range r.slots {
			if slot.occupant != nil {
				m.side(slot.occupant.player).occupant = slot.occupant
			}
		}
		m.do(func() { m.resumeFrom(begun, &earlierReplay{s.Match, file, s.replay[:s.Match.HeaderBytes]}) })
		return m
	}, nil
}

// resumeFrom sets the match up as it was stored. It then stands still until a player is back.
func (m *match[S, H, O]) resumeFrom(begun ruleset.Begun[S, H, O], from *earlierReplay) {
	m.uid, m.dormant = from.UID, true
	m.setUp(begun)
	for i, kept := range from.Sides {
		side := &m.sides[i]
		side.paused, side.resigned, side.finisher = min(kept.Pauses, m.pauses.Each), kept.Resigned, lobby.CleanText(kept.Finisher, lobby.MaxName)
		if side.occupant != nil {
			side.occupant.applied, side.occupant.covered = kept.Orders, kept.Unattended
		}
	}
	if from.PausedBy != 0 {
		m.table.Enter(wire.Pause{Tick: m.tick + 1, Length: m.rules.Rate.Ticks(min(max(from.PauseLeft, 0), m.pauses.Longest)), By: int64(from.PausedBy)})
	}
	m.rewindClock()
	m.record(from)
	if m.checkpoint(from.Over); from.Over {
		m.endRecording()
	}
}

// wake ends the wait of a match that has been resumed, if one of these seats is a player's.
func (m *match[S, H, O]) wake(seats []*seat[S, H, O]) {
	if m.dormant && slices.ContainsFunc(seats, func(s *seat[S, H, O]) bool { return !s.watching }) {
		m.dormant = false
		m.rewindClock()
	}
}

// rewindClock makes the present tick due now, and starts the time that each absent player has to come back.
func (m *match[S, H, O]) rewindClock() {
	m.epoch = m.lastBeat().Add(-m.rules.Rate.Duration(m.tick))
	for _, side := range m.sides {
		if who := side.occupant; who != nil {
			if who.heard = m.epoch.Add(m.rules.Rate.Duration(m.tick)); who.covered {
				who.heard = who.heard.Add(-botDelay)
			}
		}
	}
}
