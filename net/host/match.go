package host

import (
	"log/slog"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/timetable"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/pace"
	"example.com/headstart/net/record"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// match is one state and the clients that play in it. A rematch puts a new
// state under the same clients. It belongs to its own goroutine: others read over, and
// ask for all else through [match.do].
type match[S, H, O any] struct {
	game     *ruleset.Game[S, H, O]
	setup    lobby.Setup
	lastID   *atomic.Int64 // of any match on the host
	counters *counters
	beat     time.Time   // that every match on the host keeps to
	clock    *pace.Clock // nil for real time
	pauses   Pauses
	onTick   func(*S)
	onRecord func(*S, []record.Seat)
	onOver   func()
	over     atomic.Bool
	mailbox  mailbox

	name    string  // of its room
	people  int     // who were in that when it began
	keeper  *keeper // nil if it is not stored
	stopped <-chan struct{}
	// No tick is due while it is halted for a move, or dormant until a player has followed it here.
	halted, dormant bool
	checkpointed    time.Time

	sync   Sync
	uid    wire.MatchUID
	id     wire.MatchID
	rules  *ruleset.Match[S, H, O]
	info   []byte
	state  *S
	tick   predict.Tick
	epoch  time.Time // when tick 0 was due
	table  timetable.Table
	sides  []side[S, H, O]
	seats  []*seat[S, H, O] // of the sides, and of spectators
	behind []*seat[S, H, O] // spectators who watch from the replay, and so have no snapshots
	roster []wire.Seat      // as last announced
	step   sim.Step[H, O]   // the one being taken

	folder    archive
	delay     time.Duration // of spectators
	wanted    atomic.Bool   // somebody has asked for replays
	recording *recording[S] // of the present state, if it has a replay or is stored
	described []record.Seat // as of the last tick that was recorded
	log       *slog.Logger
	chores    sync.WaitGroup // that compress and save them

	reported   time.Time // when snapshots were last sent
	lookedOver time.Time // when the roster last was
}

// side is a player of the match.
type side[S, H, O any] struct {
	lobby.Seat
	resigned bool
	paused   int            // times in this match, whoever has played it
	finisher string         // who played it to the end, if they have left since
	occupant *occupant      // nil if the side is nobody's
	seat     *seat[S, H, O] // nil while they are away
}

// lastHeard returns when the side's person was.
func (s *side[S, H, O]) lastHeard() time.Time {
	if s.seat != nil {
		return s.seat.inbox.lastHeard()
	}
	return s.occupant.heard
}

// unattended reports whether the stand-in is to play a side. Silence during a pause does not count.
func (m *match[S, H, O]) unattended(s *side[S, H, O]) bool {
	return s.occupant == nil || m.table.Match(m.now())-m.played(s.lastHeard()) >= botDelay
}

func newMatch[S, H, O any](game *ruleset.Game[S, H, O], setup lobby.Setup, env matchEnv) *match[S, H, O] {
	m := emptyMatch(game, setup, env)
	m.do(m.begin)
	return m
}

// emptyMatch returns a match that has no state yet.
func emptyMatch[S, H, O any](game *ruleset.Game[S, H, O], setup lobby.Setup, env matchEnv) *match[S, H, O] {
	m := &match[S, H, O]{
		game: game, setup: setup, sync: env.sync, lastID: env.lastID, counters: env.counters, beat: env.beat, onOver: env.onOver,
		mailbox: mailbox{added: transport.NewSignal()},
	}
	m.folder, m.delay, m.clock, m.pauses = env.folder, env.delay, env.clock, env.pauses
	m.name, m.people, m.keeper = env.name, env.people, env.keeper
	m.wanted.Store(env.replays)
	if env.observed {
		m.onTick, m.onRecord = game.OnTick, game.OnRecord
	}
	for _, s := range setup.Players {
		m.sides = append(m.sides, side[S, H, O]{Seat: s})
	}
	return m
}

// must ends the match on an error, which says what is wrong with the game.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (m *match[S, H, O]) side(player lobby.Player) *side[S, H, O] {
	return &m.sides[slices.IndexFunc(m.sides, func(s side[S, H, O]) bool { return s.Player == player })]
}

// begin sets up a new state, and starts everyone who has a seat in it.
func (m *match[S, H, O]) begin() {
	begun, err := m.game.Begin(m.setup, m.sync.rate())
	must(err)
	m.endRecording()
	m.uid = wire.MatchUID(1 + rand.Int64N(1<<53-1)) // so that it is exact in any reader of JSON
	m.setUp(begun)
	if len(m.seats) > 0 { // it is a rematch
		m.people = len(slices.DeleteFunc(slices.Clone(m.seats), func(s *seat[S, H, O]) bool { return s.watching }))
	}
	m.log.Info("match started", "name", m.name, "people", m.people, "match", int64(m.uid))
	m.over.Store(false)
	for i := range m.sides {
		side := &m.sides[i]
		if side.resigned, side.paused, side.finisher = false, 0, ""; side.occupant != nil {
			side.occupant.applied = 0
		}
	}
	m.record(nil)
	m.start(m.seats)
	m.recordTick()
	m.checkpointed = time.Time{}
	for _, s := range m.behind {
		m.handOut(s)
	}
}

// setUp makes a state the match's own, with its tick due now.
func (m *match[S, H, O]) setUp(b ruleset.Begun[S, H, O]) {
	m.state, m.tick, m.info, m.rules = b.State, b.Tick, b.Info, b.Rules
	m.step = sim.Step[H, O]{Seconds: 1 / float64(m.sync.TickRate)}
	if m.rules.Rewind != nil {
		m.step.Past = sim.NewPast(m.sync.TickRate)
	}
	m.remember()
	m.id, m.epoch = wire.MatchID(m.lastID.Add(1)), m.lastBeat().Add(-m.rules.Rate.Duration(m.tick))
	m.table = timetable.Table{Rate: m.rules.Rate}
}

// remember notes where things are, for lag compensation.
func (m *match[S, H, O]) remember() {
	if m.step.Past != nil {
		sim.Record(m.step.Past, m.tick, m.rules.Schema, m.rules.Rewind, m.state)
	}
}

// start puts clients into the match. All are in before any is told who is playing.
func (m *match[S, H, O]) start(seats []*seat[S, H, O]) {
	starts := make([]*wire.Start, len(seats))
	for i, s := range seats {
		starts[i] = s.start()
	}
	roster := m.whoPlays()
	for i, s := range seats {
		s.notify(&wire.Notice{Start: starts[i], Sync: m.sync.message(), Seats: roster})
		m.handOut(s)
	}
	m.roster = nil // these clients and the others may now differ
}

func (m *match[S, H, O]) restart() { m.do(m.begin) }

func (m *match[S, H, O]) setSync(sync Sync) {
	m.do(func() {
		before := m.sync
		if m.sync = sync; sync.TickRate != before.TickRate {
			m.begin()
			if len(m.seats) > 1 {
				m.tell(lobby.TickRateChanged.With())
			}
		} else if sync != before {
			for _, s := range m.seats {
				s.tune()
				s.notify(&wire.Notice{Sync: sync.message()})
			}
		}
	})
}

// sit gives sides to the members of some slots, who may be coming back to them.
func (m *match[S, H, O]) sit(slots ...*slot) {
	seats := make([]*seat[S, H, O], len(slots))
	for i, s := range slots {
		seats[i] = m.assign(s.member, &seat[S, H, O]{player: s.occupant.player, occupant: s.occupant, token: s.member.token})
	}
	m.do(func() {
		for _, s := range seats {
			side := m.side(s.player)
			side.occupant, side.seat = s.occupant, s
		}
		m.add(seats...)
	})
}

// watch lets a member see the whole match, from the first player's side.
func (m *match[S, H, O]) watch(who *member) {
	s := m.assign(who, &seat[S, H, O]{player: m.setup.Players[0].Player, watching: true})
	m.do(func() {
		if m.delay == 0 {
			m.add(s)
		} else {
			m.behind = append(m.behind, s)
			m.handOut(s)
		}
	})
}

// assign makes s a member's seat at once, though the match has yet to hear of it.
func (m *match[S, H, O]) assign(who *member, s *seat[S, H, O]) *seat[S, H, O] {
	s.in, s.member, s.inbox.last = m, who, m.clock.Now()
	if who.swapSeat(s); who.replays {
		m.wanted.Store(true)
	}
	return s
}

func (m *match[S, H, O]) add(seats ...*seat[S, H, O]) {
	m.wake(seats)
	m.seats = append(m.seats, seats...)
	m.start(seats)
}

func (s *seat[S, H, O]) leave(forGood bool) {
	m := s.in
	m.do(func() {
		same := func(other *seat[S, H, O]) bool { return other == s }
		m.seats, m.behind = slices.DeleteFunc(m.seats, same), slices.DeleteFunc(m.behind, same)
		if s.watching {
			return
		}
		side := m.side(s.player)
		s.occupant.heard, side.seat = s.inbox.lastHeard(), nil
		if forGood {
			m.vacate(side)
		}
	})
}

func (m *match[S, H, O]) giveUp(who *occupant) {
	m.do(func() {
		for i := range m.sides {
			if side := &m.sides[i]; side.occupant == who {
				m.vacate(side)
			}
		}
	})
}

// vacate makes a side nobody's.
func (m *match[S, H, O]) vacate(side *side[S, H, O]) {
	if m.over.Load() {
		side.finisher = side.occupant.name
	}
	if m.table.Latest().By == int64(side.Player) {
		m.resume(side.occupant.name)
	}
	side.occupant = nil
}
