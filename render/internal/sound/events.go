package sound

import (
	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

var shots = [game.Weapons]Sound{
	game.BoltWeapon: dartShot, game.BeamWeapon: lancerShot, game.ShellWeapon: mortarShot, game.RammingWeapon: bulwarkShot,
	game.SlashWeapon: hopperShot, game.LightningWeapon: wardenShot, game.SalvoWeapon: coreShot,
}

// The sounds of each stage of an ability.
var (
	beginnings = map[game.Effect]Sound{game.Dash: dash, game.Rail: rail, game.Barrage: barrageWindUp, game.Slam: slamWindUp, game.Leap: leap}
	landings   = map[game.Effect]Sound{game.Rail: railHit, game.Barrage: barrageBurst, game.Slam: slam}
)

// soundOf returns an event's sound, and the least loudness that it has however
// far off it is: what the player must know of carries across the map.
func soundOf(e online.Event, v *online.View) (s Sound, least float64) {
	switch e.Kind {
	case online.Shot:
		return shots[v.Rules.Kinds.Stats(e.UnitKind).Weapon], 0
	case online.Shielded:
		return shielded, 0
	case online.Damaged:
		return damaged, 0
	case online.Teleported:
		if e.Player == v.Player {
			return teleported, 0.8
		}
		return teleported, 0
	case online.CastBegun:
		return beginnings[v.Rules.Kinds.Ability(e.UnitKind).Effect], 0
	case online.Launched:
		return barrageLaunch, 0
	case online.Landed:
		return landings[v.Rules.Kinds.Ability(e.UnitKind).Effect], 0
	case online.Refused:
		return fizzle, 1
	case online.Snagged:
		return fizzle, 0.4
	case online.Died:
		if e.UnitKind == game.Core {
			return coreDied, 0.7
		}
		return died, 0
	case online.Built:
		if e.Player == v.Player {
			return built, 0.6
		}
		return built, 0
	case online.Captured:
		if v.Rules.Hostile(e.Player, v.Player) {
			return WellLost, 0.7
		}
		return WellWon, 0.9
	}
	return Click, 0
}
