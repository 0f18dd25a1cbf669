package host

import (
	"slices"
	"sync/atomic"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// match is one world and the clients that play in it. A rematch puts a new
// world under the same clients. It belongs to its own goroutine: others read over, and
// ask for all else through [match.do].
type match struct {
	plan     plan
	lastID   *atomic.Int64 // of any match on the host
	counters *counters
	onTick   func(*game.World)
	onOver   func()
	over     atomic.Bool
	mailbox  mailbox

	sync   Sync
	id     wire.MatchID
	world  *game.World
	past   *past
	epoch  time.Time // when tick 0 was due
	sides  []side
	seats  []*seat     // of the sides, and of spectators
	roster []wire.Seat // as last announced
	orders []game.Order

	reported time.Time // when snapshots were last sent
}

// side is a player of the match.
type side struct {
	player   game.Player
	standIn  standIn
	bot      lobby.Bot // which one that is
	resigned bool
	finisher string    // who played it to the end, if they have left since
	occupant *occupant // nil if the side is nobody's
	seat     *seat     // nil while they are away
}

// quiet returns how long it is since the side's person was heard from.
func (s *side) quiet() time.Duration {
	if s.seat != nil {
		return s.seat.inbox.quiet()
	}
	return time.Since(s.occupant.heard)
}

// unattended reports whether the stand-in is to play.
func (s *side) unattended() bool { return s.occupant == nil || s.quiet() >= botDelay }

func newMatch(p plan, s Sync, lastID *atomic.Int64, c *counters) *match {
	m := &match{plan: p, sync: s, lastID: lastID, counters: c, mailbox: mailbox{added: make(chan struct{}, 1)}}
	m.do(m.begin)
	return m
}

func (m *match) side(player game.Player) *side {
	return &m.sides[slices.IndexFunc(m.sides, func(s side) bool { return s.player == player })]
}

// begin sets up a new world, and starts everyone who has a seat in it.
func (m *match) begin() {
	before := m.sides
	m.world, m.sides = m.plan.begin(m.sync.TickRate)
	m.past = newPast(m.world)
	m.compensate()
	m.id, m.epoch = wire.MatchID(m.lastID.Add(1)), time.Now()
	m.over.Store(false)
	for i, side := range before {
		if side.occupant != nil {
			side.occupant.applied = 0
		}
		m.sides[i].occupant, m.sides[i].seat = side.occupant, side.seat
	}
	m.start(m.seats)
}

// compensate tells the world how to judge shots.
func (m *match) compensate() {
	m.world.Past, m.world.Strict = m.past, m.sync.NoTrust
	if m.sync.NoLagComp {
		m.world.Past = nil
	}
}

// start puts clients into the world. All are in before any is told who is playing.
func (m *match) start(seats []*seat) {
	starts := make([]*wire.Start, len(seats))
	for i, s := range seats {
		starts[i] = s.start(m.id, m.world, m.sync)
	}
	roster := m.whoPlays()
	for i, s := range seats {
		s.notify(&wire.Notice{Start: starts[i], Sync: m.sync.message(), Seats: roster})
	}
	m.roster = nil // these clients and the others may now differ
}

func (m *match) restart() { m.do(m.begin) }

func (m *match) setSync(sync Sync) {
	m.do(func() {
		before := m.sync
		if m.sync = sync; sync.TickRate != before.TickRate {
			m.begin()
			if len(m.seats) > 1 {
				m.tell(lobby.TickRateChanged.With())
			}
		} else if sync != before {
			m.compensate()
			for _, s := range m.seats {
				s.tune(sync)
				s.notify(&wire.Notice{Sync: sync.message()})
			}
		}
	})
}

// sit gives sides to the members of some slots, who may be coming back to them.
func (m *match) sit(slots ...*slot) {
	seats := make([]*seat, len(slots))
	for i, s := range slots {
		seats[i] = m.assign(s.member, &seat{player: game.Player(s.occupant.player), occupant: s.occupant})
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
func (m *match) watch(who *member) {
	s := m.assign(who, &seat{player: 1, watching: true})
	m.do(func() { m.add(s) })
}

// assign makes s a member's seat at once, though the match has yet to hear of it.
func (m *match) assign(who *member, s *seat) *seat {
	s.in, s.member, s.inbox.last = m, who, time.Now()
	who.swapSeat(s)
	return s
}

func (m *match) add(seats ...*seat) {
	m.seats = append(m.seats, seats...)
	m.start(seats)
}

func (s *seat) leave(forGood bool) {
	m := s.in
	m.do(func() {
		m.seats = slices.DeleteFunc(m.seats, func(other *seat) bool { return other == s })
		if s.watching {
			return
		}
		side := m.side(s.player)
		s.occupant.heard, side.seat = time.Now().Add(-s.quiet()), nil
		if forGood {
			if m.over.Load() {
				side.finisher = s.occupant.name
			}
			side.occupant = nil
		}
	})
}
