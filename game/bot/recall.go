package bot

import "example.com/headstart/game"

// farFromHome is the walk that is worth a Recall.
const farFromHome = 22 * game.Tile

// recall blinks home the squads that are wanted at the Core, or else one that is being cut down as it runs.
func (b *Bot) recall(own []game.Unit) {
	var core *game.Unit
	for i := range own {
		if own[i].Kind == game.Core {
			core = &own[i]
		}
	}
	if core == nil || b.now < core.Ready || b.casting.holds(core) {
		return
	}
	var party []*game.Unit
	var strength power
	for _, s := range b.squads {
		if b.home.paths.distance(s.centre) > farFromHome && (b.besieged(core) || b.skill.rescues && b.routed(s)) {
			party, strength = append(party, s.units...), strength+s.power
		}
	}
	if strength >= leastFront && b.hands.command(party, game.Order{Verb: game.Recall}) {
		b.casting[core.ID] = b.now + b.ticks(patience)
		for _, u := range party {
			b.errands[u.ID] = b.now + 1 // this thought's plans are for where it was
		}
	}
}

// besieged reports whether the Core has lost as much as the bot will bear, to
// more than it and the units beside it can see off.
func (b *Bot) besieged(core *game.Unit) bool {
	stats := b.kinds.Stats(core.Kind)
	if lost := 100 - percent(100*(core.Hull+core.Shield)/(stats.Hull+stats.Shield)); lost < b.skill.alarm {
		return false
	}
	guard := corePower / 2
	for _, s := range b.squads {
		if s.centre.Within(siteRange, core.Pos) {
			guard += s.power
		}
	}
	return armyNear(b.intel.enemies, core.Pos, siteRange) > guard
}

// routed reports whether a squad is running, with a stronger enemy close enough to shoot it.
func (b *Bot) routed(s *squad) bool {
	return b.now < s.fleeing && armyNear(b.intel.enemies, s.centre, dangerRange) > s.power
}
