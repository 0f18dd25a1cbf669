package host

import (
	"slices"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// The match's part in resigning and in a rematch. The lobby's part is in ending.go.

func (m *match[S, H, O]) decided() bool { return m.over.Load() }

func (s *seat[S, H, O]) requestRematch(after wire.MatchID) {
	m := s.in
	m.do(func() {
		if m.over.Load() && after == m.id && s.rematch.Swap(int64(after)) != int64(after) {
			m.tell(lobby.RematchWanted.About(s.occupant.name))
		}
	})
}

func (s *seat[S, H, O]) cancelRematch() { s.rematch.Store(0) }

// rematchAgreed reports whether everyone who is playing has asked for another match.
func (m *match[S, H, O]) rematchAgreed() bool {
	asked := func(s *seat[S, H, O]) bool { return !s.watching && s.rematch.Load() == int64(m.id) }
	return slices.ContainsFunc(m.seats, asked) && !slices.ContainsFunc(m.seats, func(s *seat[S, H, O]) bool { return !s.watching && !asked(s) })
}

func (s *seat[S, H, O]) resign() {
	m := s.in
	m.do(func() {
		if side := m.side(s.player); !side.resigned && !m.over.Load() {
			side.resigned = true
			m.tell(lobby.PlayerResigned.About(s.occupant.name))
			m.resume(s.occupant.name) // it takes a step to have any effect
		}
	})
}
