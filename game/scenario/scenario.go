// Package scenario reads maps, and scenario files: a map, the units on it and the orders
// that they are given. Lessons, tests and benchmarks are all scenarios.
// docs/maps.md and docs/scenarios.md describe the formats.
package scenario

import (
	"slices"

	"example.com/headstart/game"
)

// Scenario is the start of a match and the orders that follow. It never
// changes, and is safe to share between goroutines.
type Scenario struct {
	name        string
	files       Files
	builtIn     string // its name, if it is one
	terrain     *game.Terrain
	fog, combat bool
	kinds       *game.Kinds

	byName map[string]*group // folded
	groups []*group          // in the order of the file
	cues   []cue             // likewise

	netcode []Setting
	lesson  *Lesson
}

// Name returns the name that the file gives or, failing that, the file's own.
func (s *Scenario) Name() string { return s.name }

// BuiltIn returns the name of the built-in scenario that s is. A copy of one in a file is its author's own.
func (s *Scenario) BuiltIn() (name string, ok bool) { return s.builtIn, s.builtIn != "" }

// NewWorld returns the match at tick 0, with its units numbered from 1 in the
// order of the file. Any that fall on a wall stand on the nearest ground.
func (s *Scenario) NewWorld(rate game.TickRate) *game.World {
	world := game.NewWorld(game.Rules{Terrain: s.terrain, TickRate: rate, Kinds: s.kinds, Fog: s.fog, Peaceful: !s.combat})
	for _, g := range s.groups {
		for _, place := range g.places() {
			u := world.Spawn(g.player, g.kind, place)
			u.Hull, u.Shield = g.hull, g.shield
		}
	}
	return world
}

// Players returns the players that have units, ascending. Neutral is not one.
func (s *Scenario) Players() []game.Player {
	var players []game.Player
	for _, g := range s.groups {
		if g.player != game.Neutral && !slices.Contains(players, g.player) {
			players = append(players, g.player)
		}
	}
	slices.Sort(players)
	return players
}

// Script returns the orders of one player, ready to play from the start.
func (s *Scenario) Script(p game.Player) *Script {
	script := &Script{Rate: game.DefaultTickRate, terrain: s.terrain, played: never}
	for _, c := range s.cues {
		if c.player == p {
			script.cues, script.Lag = append(script.cues, c), max(script.Lag, c.lag)
		}
	}
	return script
}
