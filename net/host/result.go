package host

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// The match's part in resigning and in a rematch. The lobby's part is in ending.go.

func (m *match) decided() bool { return m.over.Load() }

func (s *seat) wish(after wire.MatchID) {
	m := s.in
	m.do(func() {
		if m.over.Load() && after == m.id && s.rematch.Swap(int64(after)) != int64(after) {
			m.tell(lobby.RematchWanted.About(s.occupant.name))
		}
	})
}

func (s *seat) withdrawWish() { s.rematch.Store(0) }

// rematchAgreed reports whether everyone who is playing has asked for another match.
func (m *match) rematchAgreed() bool {
	asked := func(s *seat) bool { return !s.watching && s.rematch.Load() == int64(m.id) }
	return slices.ContainsFunc(m.seats, asked) && !slices.ContainsFunc(m.seats, func(s *seat) bool { return !s.watching && !asked(s) })
}

func (s *seat) resign() {
	m := s.in
	m.do(func() {
		if side := m.side(s.player); !side.resigned && !m.over.Load() {
			side.resigned = true
			m.tell(lobby.PlayerResigned.About(s.occupant.name))
		}
	})
}

// concede tells the world of any team that has given up. Bots go along with
// their people, who must all agree.
func (m *match) concede() {
	rules := &m.world.Rules
	var resigned, playingOn [game.MaxPlayers + 1]bool // by team
	for i := range m.sides {
		if side := &m.sides[i]; side.resigned {
			resigned[rules.Team(side.player)] = true
		} else if !side.unattended() {
			playingOn[rules.Team(side.player)] = true
		}
	}
	for team := range resigned {
		if resigned[team] && !playingOn[team] {
			m.world.Concede(game.Team(team))
		}
	}
}
