package scenario

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
)

// Script plays one player's orders as a match goes on. It is for one goroutine.
type Script struct {
	// Rate is the match's, in whose ticks a cast's claim is counted. It starts as the default.
	Rate game.TickRate

	cues   []cue         // in the order of the file
	played time.Duration // everything up to and including this time has been given
}

// Due returns the orders whose time has come since the last call, by time and
// then in the order of the file. It allocates nothing if there are none.
//
// An order that has repeated several times since then comes once, at its latest
// time, so a caller that stalls gets no flood. An order with a target goes to
// the first unit of that group that locate finds, and is passed over if it
// finds none.
//
// Orders share their Units with the scenario: do not change them.
func (s *Script) Due(elapsed time.Duration, locate func(game.UnitID) (game.Vec, bool)) []game.Order {
	var due []*cue
	for i := range s.cues {
		if c := &s.cues[i]; c.latest(elapsed) > s.played {
			due = append(due, c)
		}
	}
	s.played = max(s.played, elapsed)
	slices.SortStableFunc(due, func(a, b *cue) int { return cmp.Compare(a.latest(elapsed), b.latest(elapsed)) })

	var orders []game.Order
	for _, c := range due {
		if order, ok := c.order(s.Rate, locate); ok {
			orders = append(orders, order)
		}
	}
	return orders
}
