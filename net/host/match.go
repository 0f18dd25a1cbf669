package host

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// match is one world and the clients that play in it. A rematch puts a new
// world under the same clients.
type match struct {
	plan   plan
	onTick func(*game.World)
	begun  chan struct{} // wakes the tick loop

	mu     sync.Mutex // held for a whole tick, and to take or leave a seat
	sync   Sync
	id     wire.MatchID
	world  *game.World // nil while there is nobody to play for
	past   *past
	epoch  time.Time // when tick 0 was due
	sides  []side
	orders []game.Order
}

// side is a player of the match.
type side struct {
	player  game.Player
	seat    *seat // nil if empty
	standIn standIn
}

func newMatch(p plan, s Sync, onTick func(*game.World)) *match {
	return &match{plan: p, sync: s, onTick: onTick, begun: make(chan struct{}, 1)}
}

// begin sets up a new world, and starts everyone who has a seat in it.
func (m *match) begin() {
	before := m.sides
	m.world, m.sides = m.plan.begin(m.sync.TickRate)
	m.past = newPast(m.world)
	m.id, m.epoch = m.id+1, time.Now()
	for i, side := range before {
		m.sides[i].seat = side.seat
	}
	for _, side := range m.sides {
		if side.seat != nil {
			side.seat.start(m.id, m.world, m.sync, m.seats())
		}
	}
	select {
	case m.begun <- struct{}{}:
	default:
	}
}

func (m *match) restart() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.world != nil {
		m.begin()
	}
}

func (m *match) setSync(s Sync) {
	m.mu.Lock()
	defer m.mu.Unlock()
	before := m.sync
	if m.sync = s; m.world != nil && s.TickRate != before.TickRate {
		m.begin()
		return
	}
	for _, side := range m.sides {
		if side.seat != nil && s != before {
			side.seat.tune(s)
			side.seat.notify(&wire.Notice{Sync: s.message()})
		}
	}
}

// join gives a connection the first empty seat.
func (m *match) join(conn *transport.Conn) (*seat, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.world == nil {
		m.begin()
	}
	i := slices.IndexFunc(m.sides, func(s side) bool { return s.seat == nil })
	if i < 0 {
		return nil, fmt.Errorf("the match is full: every one of its seats (%d) is taken", len(m.sides))
	}
	s := &seat{conn: conn, player: m.sides[i].player}
	m.sides[i].seat = s
	s.start(m.id, m.world, m.sync, m.seats())
	m.announce(s)
	return s, nil
}

// leave empties a seat. A match that is played to win is abandoned with its last
// client, so that the next to come gets a new one; a scenario runs on.
func (m *match) leave(s *seat) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sides[slices.IndexFunc(m.sides, func(side side) bool { return side.seat == s })].seat = nil
	m.announce(nil)
	if len(m.world.Rules.Starts) > 0 && m.everySeat(func(*seat) bool { return false }) {
		m.world, m.sides = nil, nil
	}
}

// everySeat reports whether test holds for each seat that is taken.
func (m *match) everySeat(test func(*seat) bool) bool {
	return !slices.ContainsFunc(m.sides, func(s side) bool { return s.seat != nil && !test(s.seat) })
}

func (m *match) seats() []wire.Seat {
	seats := make([]wire.Seat, game.MaxPlayers)
	for _, side := range m.sides {
		seats[side.player-1] = side.standIn.seat()
		if side.seat != nil {
			seats[side.player-1] = wire.Seat{Name: fmt.Sprint("Player ", side.player)}
		}
	}
	return seats
}

// announce tells every client but one who is playing now.
func (m *match) announce(except *seat) {
	for _, side := range m.sides {
		if side.seat != nil && side.seat != except {
			side.seat.notify(&wire.Notice{Seats: m.seats()})
		}
	}
}
