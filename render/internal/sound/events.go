package sound

import (
	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

var shots = map[game.Kind]Sound{
	game.Dart: dartShot, game.Lancer: lancerShot, game.Mortar: mortarShot, game.Bulwark: bulwarkShot,
	game.Hopper: hopperShot, game.Warden: wardenShot, game.Core: coreShot,
}

// The sounds of each stage of an ability, by its caster's kind.
var (
	beginnings = map[game.Kind]Sound{game.Dart: dash, game.Lancer: rail, game.Mortar: barrageWindUp, game.Bulwark: slamWindUp, game.Hopper: leap}
	landings   = map[game.Kind]Sound{game.Lancer: railHit, game.Mortar: barrageBurst, game.Bulwark: slam}
)

// sourceOf returns the place that an event is heard from.
func sourceOf(e client.Event) predict.Vec {
	if e.Kind == client.Landed {
		return e.To
	}
	return e.From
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
		if e.Player == v.Player {
			return teleported, 0.8
		}
		return teleported, 0
	case client.CastBegun:
		return beginnings[e.UnitKind], 0
	case client.Launched:
		return barrageLaunch, 0
	case client.Landed:
		return landings[e.UnitKind], 0
	case client.Refused:
		return fizzle, 1
	case client.Snagged:
		return fizzle, 0.4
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
