package sound

import (
	"example.com/headstart/game"
	"example.com/headstart/net/client"
)

var shots = map[game.Kind]Sound{
	game.Dart: dartShot, game.Lancer: lancerShot, game.Mortar: mortarShot, game.Bulwark: bulwarkShot,
	game.Hopper: hopperShot, game.Warden: wardenShot, game.Core: coreShot,
}

// soundOf returns an event's sound, and the least loudness that it has however
// far off it is: what the player must know of carries across the map.
func soundOf(e client.Event, v *client.View) (s Sound, least float64) {
	switch e.Kind {
	case client.Shot:
		return shots[e.UnitKind], 0
	case client.Shielded:
		return shielded, 0
	case client.Damaged:
		return damaged, 0
	case client.Teleported:
		return teleported, 0
	case client.Died:
		if e.UnitKind == game.Core {
			return coreDied, 0.7
		}
		return died, 0
	case client.Built:
		if e.Player == v.Player {
			return built, 0.6
		}
		return built, 0
	case client.Captured:
		if v.Rules.Hostile(e.Player, v.Player) {
			return WellLost, 0.7
		}
		return WellWon, 0.9
	}
	return Click, 0
}
