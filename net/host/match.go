package host

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// maxCatchUp is the longest stall that a match makes up for. Clients have
// predicted on through it, and catching up proves them right. It is longer than
// they will predict, so time that is let slip beyond it is time that none has drawn.
const maxCatchUp = 3 * time.Second

// match is one world and the clients that play in it.
type match struct {
	id      wire.MatchID
	onTick  func(*game.World)
	started chan struct{} // closed when the first client is seated

	mu     sync.Mutex // held for a whole tick, and to take or leave a seat
	world  *game.World
	epoch  time.Time // when tick 0 was due
	sides  []side
	orders []game.Order
}

// side is a player of the match. Its script plays while its seat is empty.
type side struct {
	player game.Player
	script *scenario.Script // nil for player 1, whose scripted orders are a client's to give
	seat   *seat
}

func newMatch(s *scenario.Scenario, onTick func(*game.World)) *match {
	m := &match{
		id: 1, onTick: onTick, started: make(chan struct{}),
		world: s.NewWorld(game.DefaultTickRate), sides: []side{{player: 1}},
	}
	for _, player := range s.Players() {
		if player != 1 {
			m.sides = append(m.sides, side{player: player, script: s.Script(player)})
		}
	}
	return m
}

// join gives a connection the first empty seat.
func (m *match) join(conn *transport.Conn) (*seat, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.IndexFunc(m.sides, func(s side) bool { return s.seat == nil })
	if i < 0 {
		return nil, fmt.Errorf("the match is full: every one of its seats (%d) is taken", len(m.sides))
	}
	s, err := newSeat(conn, m.id, m.sides[i].player, m.world)
	if err != nil {
		return nil, err
	}
	m.sides[i].seat = s
	if m.epoch.IsZero() {
		m.epoch = time.Now()
		close(m.started)
	}
	return s, nil
}

func (m *match) leave(s *seat) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sides[slices.IndexFunc(m.sides, func(side side) bool { return side.seat == s })].seat = nil
}

// run ticks until ctx ends.
func (m *match) run(ctx context.Context) {
	select {
	case <-m.started:
	case <-ctx.Done():
		return
	}
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
			timer.Reset(time.Until(m.advance()))
		case <-ctx.Done():
			return
		}
	}
}

// advance takes the next step if it is due, and returns when the one after is.
// Ticks are timed from the epoch, so lateness never adds up.
func (m *match) advance() (next time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	late := time.Since(m.due(m.world.Tick + 1))
	if late >= 0 {
		m.epoch = m.epoch.Add(max(late-maxCatchUp, 0))
		m.step()
		// While catching up, a snapshot would be stale before it left. One a
		// second keeps clients going if the host can never quite keep up.
		behind := late > m.world.Rules.TickRate.Duration(1)
		if !behind || m.world.Tick%game.Tick(m.world.Rules.TickRate) == 0 {
			m.report()
		}
	}
	return m.due(m.world.Tick + 1)
}

func (m *match) due(tick game.Tick) time.Time {
	return m.epoch.Add(m.world.Rules.TickRate.Duration(tick))
}

func (m *match) step() {
	tick := m.world.Tick + 1
	m.orders = m.orders[:0]
	for _, side := range m.sides {
		var scripted []game.Order
		if side.script != nil {
			scripted = side.script.Due(m.world.Rules.TickRate.Duration(tick), m.locate)
		}
		if side.seat != nil {
			m.orders = side.seat.admit(tick, m.orders)
		} else {
			m.orders = append(m.orders, scripted...)
		}
	}
	m.world.Step(m.orders)
	if m.onTick != nil {
		m.onTick(m.world)
	}
}

func (m *match) locate(id game.UnitID) (game.Vec, bool) {
	if u := game.Find(m.world.Units, id); u != nil {
		return u.Pos, true
	}
	return game.Vec{}, false
}

func (m *match) report() {
	for _, side := range m.sides {
		if side.seat != nil {
			side.seat.report(m.world, m.due(m.world.Tick))
		}
	}
}
