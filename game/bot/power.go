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
func powerOf(kind game.Kind, stats *game.Stats, health game.Health) power {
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
