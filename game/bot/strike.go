package bot

import (
	"time"

	"example.com/headstart/game"
)

// rail aims a beam at the enemy that it would harm most.
func (b *Bot) rail(u *game.Unit) (best shot) {
	ability := b.kinds.Ability(u.Kind)
	for _, e := range b.intel.visible {
		if !e.Pos.Within(ability.Range, u.Pos) || !provoked(u, e) {
			continue
		}
		to := b.foresee(e, b.rules.TickRate.Duration(1))
		if gain := harm(e, ability.Damage); gain > best.gain && (!b.skill.careful || b.clearLine(ability, u.Pos, to, e)) {
			best = shot{to, gain, e}
		}
	}
	return best
}

// clearLine reports whether a beam would reach its mark before any wall or other enemy.
func (b *Bot) clearLine(rail *game.Ability, from, to game.Vec, mark *sighting) bool {
	if !b.rules.Terrain.Sees(from, to) {
		return false
	}
	beam := b.rules.Terrain.Beam(rail, from, to)
	far, hit := beam.Strikes(to, mark.stats.Radius)
	for _, e := range b.intel.visible {
		if along, struck := beam.Strikes(e.Pos, e.stats.Radius); struck && e != mark && along < far {
			return false
		}
	}
	return hit
}

// barrage aims a shell at the thickest of the enemy.
func (b *Bot) barrage(u *game.Unit) (best shot) {
	ability := b.kinds.Ability(u.Kind)
	flight := ability.WindUp + ability.Lasts
	for _, e := range b.intel.visible {
		if to := b.foresee(e, flight); to.Within(ability.Range, u.Pos) && provoked(u, e) && b.rules.Terrain.Fits(to) {
			if gain := b.blast(ability, to, flight); gain > best.gain {
				best = shot{to: to, gain: gain}
			}
		}
	}
	return best
}

// slam has a unit strike when enough of the enemy are round it.
func (b *Bot) slam(u *game.Unit) shot {
	const stun game.Health = 25 // the damage that does as much good
	ability := *b.kinds.Ability(u.Kind)
	ability.Damage += stun
	return shot{to: u.Pos, gain: b.blast(&ability, u.Pos, ability.WindUp)}
}

// blast returns the harm that a blast would do after a delay, or zero if it would
// catch too few. A Core cannot step aside, and so is always enough for a shell.
func (b *Bot) blast(ability *game.Ability, at game.Vec, delay time.Duration) (gain power) {
	caught := 0
	for _, e := range b.intel.visible {
		p := b.foresee(e, delay)
		if !p.Within(ability.Radius+e.stats.Radius, at) || b.skill.careful && !b.rules.Terrain.Sees(at, p) {
			continue
		}
		caught, gain = caught+1, gain+harm(e, ability.Damage)
		if e.Kind == game.Core && ability.Range > 0 {
			caught += b.skill.clump
		}
	}
	if caught < b.skill.clump {
		return 0
	}
	return gain
}

// provoked keeps a caster from waking Wardens that it is only passing.
func provoked(u *game.Unit, e *sighting) bool { return e.Player != game.Neutral || u.Target != 0 }

// harm returns the power that a hit takes from an enemy. A kill counts double.
func harm(e *sighting, damage game.Health) power {
	stats, left := e.stats, e.Hull+e.Shield-e.doomed
	full := stats.Hull + stats.Shield
	share := percent(100 * max(min(damage, left), 0) / full)
	if left <= damage {
		share *= 2
	}
	return powerOf(e.Kind, stats, full).times(share)
}
