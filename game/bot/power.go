package bot

import "example.com/headstart/game"

// power is how much something counts in a fight. A new unit's is its cost.
type power int32

// The power of the kinds that have no cost.
const (
	wardenPower power = 50
	corePower   power = 800
)

func (p power) times(share percent) power { return power(int64(p) * int64(share) / 100) }

// powerOf discounts a hurt unit by at most two thirds, since it hits as hard as ever.
func powerOf(kind game.Kind, health game.Health) power {
	stats := kind.Stats()
	whole := power(stats.Cost)
	switch kind {
	case game.Warden:
		whole = wardenPower
	case game.Core:
		whole = corePower
	default:
	}
	full := stats.Hull + stats.Shield
	return whole.times(percent(100 * (full + 2*min(health, full)) / (3 * full)))
}

// kinds is how many kinds can be built.
const kinds = game.Hopper + 1

// edges says how well a kind does against another, for equal cost: from -2, badly, to 2.
var edges = [kinds][kinds]percent{
	game.Dart:    {game.Lancer: 2, game.Mortar: -2, game.Bulwark: -1, game.Hopper: 1},
	game.Lancer:  {game.Dart: -2, game.Bulwark: 1, game.Hopper: -1},
	game.Mortar:  {game.Dart: 2, game.Bulwark: 1, game.Hopper: 1},
	game.Bulwark: {game.Dart: 1, game.Lancer: -1, game.Mortar: -1, game.Hopper: 1},
	game.Hopper:  {game.Dart: -1, game.Lancer: 1, game.Mortar: -1, game.Bulwark: -1},
}
