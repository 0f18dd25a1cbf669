package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Setup describes a match that is played to win.
type Setup struct {
	Map *Map
	// Teams has an entry for each player, from player 1 on.
	Teams []Team
	// SupplyCap and TickRate have their defaults if they are zero.
	SupplyCap Supply
	TickRate  TickRate
	// Kinds is the table of units. Nil means the built-in one.
	Kinds *Kinds
}

const startingEnergy Energy = 200

// Check reports what is wrong with s, if anything.
func (s *Setup) Check() error {
	players := len(s.Teams)
	if s.Map == nil {
		return errors.New("a match needs a map")
	}
	switch layout := s.Map.For(players); {
	case layout.Terrain == nil:
		return fmt.Errorf("the map %s has no terrain", s.Map.Name)
	case players < 2 || players > int(MaxPlayers):
		return fmt.Errorf("a match needs 2 to %d players, not %d", MaxPlayers, players)
	case players > len(s.Map.Starts):
		return fmt.Errorf("the map %s has starts for %d players, not %d", s.Map.Name, len(s.Map.Starts), players)
	case len(layout.Wells) > MaxWells:
		return fmt.Errorf("the map %s has %d wells; the limit is %d", s.Map.Name, len(layout.Wells), MaxWells)
	case slices.Min(s.Teams) < 1 || slices.Max(s.Teams) > Team(MaxPlayers):
		return fmt.Errorf("teams are numbered from 1 to %d", MaxPlayers)
	case slices.Min(s.Teams) == slices.Max(s.Teams):
		return errors.New("a match needs at least two teams")
	case s.SupplyCap < 0 || s.SupplyCap > MaxSupplyCap:
		return fmt.Errorf("a supply cap of %d: the most is %d", s.SupplyCap, MaxSupplyCap)
	case s.TickRate != 0 && !s.TickRate.Valid():
		return fmt.Errorf("a tick rate of %d: it must be 30 or 60", s.TickRate)
	}
	return nil
}

// WinningScore returns the points that win the match, which follow from its wells and its teams.
func (s *Setup) WinningScore() Score {
	teams := slices.Compact(slices.Sorted(slices.Values(s.Teams)))
	return target(len(s.Map.For(len(s.Teams)).Wells), len(teams))
}

// NewMatch returns a match at tick 0: a Core and a few units for each player,
// Wardens on each well, and fog over it all.
func NewMatch(s Setup) (*World, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	layout := s.Map.For(len(s.Teams))
	rules := Rules{
		Terrain: layout.Terrain, TickRate: cmp.Or(s.TickRate, DefaultTickRate), Kinds: s.Kinds, Fog: true,
		Starts: layout.Starts[:len(s.Teams)], Wells: layout.Wells, SupplyCap: s.SupplyCap, Target: s.WinningScore(),
	}
	copy(rules.Teams[1:], s.Teams)
	w := NewWorld(rules)

	for i, start := range rules.Starts {
		p, ahead := Player(i+1), w.inward(start)
		w.Spawn(p, Core, start).Facing = ahead.Angle()
		w.economies[p].Energy, w.economies[p].Income = startingEnergy, CoreIncome
		w.deploy(p, start)
	}
	for _, well := range rules.Wells {
		// A pair, either side of the line to the map's middle, is the same to every start.
		side := w.inward(well).Right().withLen(Tile)
		w.Spawn(Neutral, Warden, well.Add(side))
		w.Spawn(Neutral, Warden, well.Sub(side))
	}
	return w, nil
}

// deploy places a player's first units at the rally point, facing the middle of
// the map: a row for each kind, with the first in front.
func (w *World) deploy(p Player, start Vec) {
	ahead, row := w.inward(start), Tile/2
	for _, kind := range w.Rules.Kinds.army {
		count := w.stats(kind).Start
		for i := range count {
			at := w.economies[p].Rally.Add(ahead.withLen(row)).Add(ahead.Right().withLen(Fixed(2*i+1-count) * Tile / 2))
			w.Spawn(p, kind, w.Rules.Terrain.reachable(start, at)).Facing = ahead.Angle()
		}
		if count > 0 {
			row -= Tile
		}
	}
}

// inward returns the way from p to the middle of the map, or some way if it is there.
func (w *World) inward(p Vec) Vec {
	t := w.Rules.Terrain
	return cmp.Or(Vec{Fixed(t.width) * Tile / 2, Fixed(t.height) * Tile / 2}.Sub(p), Vec{0, Tile})
}

// forecourt returns where the units of a Core at site gather, until told otherwise.
func (w *World) forecourt(site Vec) Vec {
	return w.Rules.Terrain.reachable(site, site.Add(w.inward(site).withLen(4*Tile)))
}
