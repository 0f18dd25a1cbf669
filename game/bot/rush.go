package bot

import "example.com/headstart/game"

const (
	// shortRush is the gap under which a Dash or a Leap saves too little walking.
	shortRush = 2 * game.Tile
	// dangerRange is how near an enemy must be for a unit that flees to spend its ability.
	dangerRange = 7 * game.Tile
)

// pounce has a unit dash or leap at a gun that outranges it. It does
// so only in a fight that its squad has chosen.
func (b *Bot) pounce(s *squad, u *game.Unit) (best shot) {
	if s.scout || u.Target == 0 || u.Firing && b.effect(u) == game.Dash {
		return shot{}
	}
	ability, gun := b.kinds.Ability(u.Kind), b.kinds.Stats(u.Kind)
	least := gun.Range + min(ability.Range, dangerRange)
	for _, e := range b.intel.visible {
		if b.skill.careful && e.stats.Range <= gun.Range+shortRush || !e.soldier() {
			continue
		}
		at := b.foresee(e, ability.Lasts/2)
		far := gap(at, u.Pos)
		if far >= least || b.effect(u) == game.Dash && !b.rules.Terrain.Sees(u.Pos, at) {
			continue
		}
		least, best = far, shot{}
		if far > gun.Range+shortRush { // or else it has prey at hand already
			best = shot{to: u.Pos.Add(stretched(at.Sub(u.Pos), far-gun.Range)), gain: power(gun.Cost) / 3}
		}
	}
	return best
}

// bolt has a unit dash or leap toward home with the enemy at its heels.
func (b *Bot) bolt(u *game.Unit) shot {
	if armyNear(b.intel.enemies, u.Pos, dangerRange) == 0 {
		return shot{}
	}
	return shot{to: b.home.paths.ahead(u.Pos, b.kinds.Ability(u.Kind).Range), gain: power(b.kinds.Stats(u.Kind).Cost) / 3}
}
