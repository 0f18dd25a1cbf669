package host

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

const (
	// A person is shown as lagging past either of these.
	laggingSilence = time.Second
	laggingPing    = 500 * time.Millisecond
	// rosterInterval is how often the roster is looked over.
	rosterInterval = 500 * time.Millisecond
)

// whoPlays returns the roster: an entry for each player, from player 1 on.
func (m *match) whoPlays() []wire.Seat {
	roster := make([]wire.Seat, game.MaxPlayers)
	for i := range m.sides {
		side := &m.sides[i]
		if side.player == game.Neutral {
			continue
		}
		entry := wire.Seat{Name: cmp.Or(side.name, side.standIn.name()), Bot: side.unattended(), Away: side.name != "" && side.seat == nil}
		if side.seat != nil {
			roundTrip := side.seat.path().RTT
			entry.Ping, entry.Lagging = wire.PingOf(roundTrip), roundTrip > laggingPing || side.quiet() > laggingSilence
		}
		if side.name == "" && side.finisher != "" { // the result is theirs, and not the stand-in's
			entry = wire.Seat{Name: side.finisher, Away: true}
		}
		roster[side.player-1] = entry
	}
	return roster
}

// announce tells everyone of a change in who is playing, or in how well.
func (m *match) announce() {
	if m.world.Tick%m.world.Rules.TickRate.Ticks(rosterInterval) != 0 {
		return
	}
	for i := range m.sides {
		side := &m.sides[i]
		if covered := side.name != "" && side.unattended(); covered != side.covered {
			if side.covered = covered; covered {
				m.tell(fmt.Sprintf("%s is not answering, so %s plays until they are back", side.name, side.standIn.name()))
			} else {
				m.tell(side.name + " is back")
			}
		}
	}
	if roster := m.whoPlays(); !slices.Equal(roster, m.roster) {
		m.roster = roster
		for _, s := range m.seats {
			s.notify(&wire.Notice{Seats: roster})
		}
	}
}
