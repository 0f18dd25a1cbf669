package host

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

const (
	// A person is shown as lagging past either of these.
	laggingSilence = time.Second
	laggingPing    = 500 * time.Millisecond
	// rosterInterval is how often the roster is looked over.
	rosterInterval = 500 * time.Millisecond
)

// whoPlays returns the roster: an entry for each player, from player 1 on.
func (m *match[S, H, O]) whoPlays() []wire.Seat {
	roster := make([]wire.Seat, m.game.Lobby.Players)
	for i := range roster {
		roster[i].StandIn = lobby.NoBot
	}
	for i := range m.sides {
		side := &m.sides[i]
		entry := wire.Seat{Bot: m.unattended(side), StandIn: side.Bot, Pauses: int64(m.pauses.Each - side.paused)}
		if side.occupant != nil {
			entry.Name, entry.Away = side.occupant.name, side.seat == nil
		}
		if side.seat != nil {
			roundTrip := side.seat.path().RTT
			entry.Ping, entry.Lagging = wire.PingOf(roundTrip), roundTrip > laggingPing || side.seat.quiet() > laggingSilence
		}
		if side.occupant == nil && side.finisher != "" { // the result is theirs, and not the stand-in's
			entry = wire.Seat{Name: side.finisher, Away: true}
		}
		roster[side.Player-1] = entry
	}
	return roster
}

// announce looks the roster over, if that is due in this tick.
func (m *match[S, H, O]) announce() {
	if m.tick%max(m.rules.Rate.Ticks(rosterInterval), 1) == 0 {
		m.lookOver()
	}
}

// lookOver tells everyone of a change in who is playing, or in how well.
func (m *match[S, H, O]) lookOver() {
	m.lookedOver = m.clock.Now()
	for i := range m.sides {
		if side := &m.sides[i]; side.occupant != nil && m.unattended(side) != side.occupant.covered {
			side.occupant.covered = !side.occupant.covered
			m.tell(side.attendance())
		}
	}
	if roster := m.whoPlays(); !slices.Equal(roster, m.roster) {
		m.roster = roster
		for _, s := range m.seats {
			s.notify(&wire.Notice{Seats: roster})
		}
	}
}

// attendance returns the news that the side's occupant has gone quiet, or is back.
func (s *side[S, H, O]) attendance() lobby.Reason {
	switch who := s.occupant; {
	case !who.covered:
		return lobby.PlayerBack.About(who.name)
	case s.Bot == lobby.NoBot:
		return lobby.PlayerAway.About(who.name)
	default:
		return lobby.Reason{Code: lobby.BotStandsIn, Name: who.name, Bot: s.Bot}
	}
}

// tell gives everyone in the match a piece of news.
func (m *match[S, H, O]) tell(what lobby.Reason) {
	line := news(what)
	for _, s := range m.seats {
		s.notify(&wire.Notice{Chat: line})
	}
}
