package host

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// What players can ask for at the end of a match: to lose it, to play it again, or to set up another.

func (l *lobby) resign(m *member) *refusal {
	r, s := m.room, m.seat.Load()
	switch {
	case s == nil || s.watching || !r.playing():
		return refuse(causeRequest, "you are not playing a match")
	case r.endless():
		return refuse(causeRequest, "a scenario is neither won nor lost")
	}
	r.match.resign(s)
	return nil
}

func (l *lobby) rematch(m *member, after wire.MatchID) *refusal {
	if l.drained != nil {
		return errDraining
	}
	if s := m.seat.Load(); s != nil && !s.watching {
		m.room.match.wish(s, after)
	}
	return nil
}

// reopen takes everyone in a match that is over back to its room.
func (l *lobby) reopen(m *member) *refusal {
	switch r := m.room; {
	case r == nil || r.slotOf(m) == nil:
		return refuse(causeRequest, "you are not playing a match")
	case r.playing():
		return refuse(causeRequest, "the match is not over")
	case r.match != nil: // or else another player asked first
		l.halt(r, "its players have gone back to the room")
		r.quick = false
		r.unready()
		l.changed(r)
		for _, other := range r.members() {
			l.dismiss(other, "")
		}
		r.tell(m.name + " has taken everyone back to the room")
	}
	return nil
}

// wish notes that a player wants another match after this one.
func (m *match) wish(s *seat, after wire.MatchID) {
	m.do(func() {
		if m.over.Load() && after == m.id && s.rematch.Swap(int64(after)) != int64(after) {
			m.tell(m.side(s.player).name + " wants a rematch")
		}
	})
}

// rematchAgreed reports whether everyone who is playing has asked for another match.
func (m *match) rematchAgreed() bool {
	asked := func(s *seat) bool { return !s.watching && s.rematch.Load() == int64(m.id) }
	return slices.ContainsFunc(m.seats, asked) && !slices.ContainsFunc(m.seats, func(s *seat) bool { return !s.watching && !asked(s) })
}

// resign notes that a player gives up.
func (m *match) resign(s *seat) {
	m.do(func() {
		if side := m.side(s.player); !side.resigned && !m.over.Load() {
			side.resigned = true
			m.tell(side.name + " gives up")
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
