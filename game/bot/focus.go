package bot

import (
	"slices"
	"time"

	"example.com/headstart/game"
)

// keptInHand is how many orders focusing and casting leave for more pressing things.
const keptInHand = 2

// focus turns guns that are already firing on the enemies that are best killed
// first. It moves nobody: a unit is given only a target that is in its range.
func (b *Bot) focus() {
	var guns []*game.Unit
	for _, s := range b.squads {
		if b.now >= s.fleeing {
			guns = append(guns, s.those(func(u *game.Unit) bool {
				return u.Firing && u.Task != game.Attack && b.kinds.Stats(u.Kind).Splash == 0 && !b.errands.holds(u)
			})...)
		}
	}
	targets := slices.Clone(b.intel.visible)
	slices.SortStableFunc(targets, func(e, f *sighting) int { return priority(f) - priority(e) })

	for _, e := range targets {
		if len(guns) == 0 || b.hands.spare() <= keptInHand {
			return
		}
		var party []*game.Unit
		left, turned := e.Hull+e.Shield-e.doomed, 0
		guns = slices.DeleteFunc(guns, func(u *game.Unit) bool {
			gun := b.kinds.Stats(u.Kind)
			if left <= 0 || !u.Pos.Within(gun.Range+e.stats.Radius, e.Pos) || !b.rules.Terrain.Sees(u.Pos, e.Pos) {
				return false
			}
			party, left = append(party, u), left-damageRate(gun)
			if u.Target != e.ID {
				turned++
			}
			return true
		})
		if turned > 0 {
			b.hands.command(party, game.Order{Verb: game.Attack, Target: e.ID, To: e.Pos})
		}
	}
}

// priority is the harm that a kill prevents, for the work that it takes.
func priority(e *sighting) int {
	harm := damageRate(e.stats)
	if e.stats.Splash > 0 {
		harm *= 3
	}
	return int(harm << 10 / max(e.Hull+e.Shield, 1))
}

// damageRate returns what a kind deals in a second.
func damageRate(gun *game.Stats) game.Health {
	return game.Health(time.Duration(gun.Damage) * time.Second / gun.Reload)
}
