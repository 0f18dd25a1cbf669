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
	// Lag is the age of the oldest view that it aims a cast by.
	Lag time.Duration

	terrain *game.Terrain
	cues    []cue         // its own copies, in the order of the file
	waiting []*cue        // due, and not yet given
	played  time.Duration // everything up to and including this time has fallen due
	spent   time.Duration // of the ration of the step that played is in
}

// Due returns the orders whose time has come since the last call, by time and
// then in the order of the file. It allocates nothing if there are none. Those
// past one step's [game.Ration] wait for the next step.
//
// An order that has repeated several times since then comes once, at its latest
// time, so a caller that stalls gets no flood. An order with a target goes to
// the first unit of that group that locate finds, and is passed over if it
// finds none.
//
// Orders share their Units with the scenario: do not change them.
func (s *Script) Due(elapsed time.Duration, locate func(game.UnitID) (game.Vec, bool)) []game.Order {
	older := len(s.waiting)
	for i := range s.cues {
		if c := &s.cues[i]; !c.waits && c.latest(elapsed) > s.played {
			c.waits, s.waiting = true, append(s.waiting, c)
		}
	}
	if s.Rate.Ticks(elapsed) > s.Rate.Ticks(s.played) {
		s.spent = 0
	}
	s.played = max(s.played, elapsed)
	slices.SortStableFunc(s.waiting[older:], func(a, b *cue) int { return cmp.Compare(a.latest(elapsed), b.latest(elapsed)) })

	var orders []game.Order
	for len(s.waiting) > 0 && s.spent < game.Ration {
		c := s.waiting[0]
		order, ok := c.order(s.Rate, locate)
		s.spent += order.Cost(s.terrain)
		if c.waits, s.waiting = false, s.waiting[1:]; ok {
			orders = append(orders, order)
		}
	}
	return orders
}
