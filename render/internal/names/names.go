// Package names gives the words of the game's rules in the player's language.
package names

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/say"
)

// builtIn has the message for each name and role of the built-in table of units.
var builtIn = func() map[string]say.ID {
	ids := map[string]say.ID{}
	for kind, words := range map[game.Kind][]say.ID{
		game.Dart:    {"unit.dart", "unit.dart_role", "unit.dash", "unit.dash_role"},
		game.Lancer:  {"unit.lancer", "unit.lancer_role", "unit.rail", "unit.rail_role"},
		game.Mortar:  {"unit.mortar", "unit.mortar_role", "unit.barrage", "unit.barrage_role"},
		game.Bulwark: {"unit.bulwark", "unit.bulwark_role", "unit.slam", "unit.slam_role"},
		game.Hopper:  {"unit.hopper", "unit.hopper_role", "unit.leap", "unit.leap_role"},
		game.Core:    {"unit.core", "unit.core_role", "unit.recall", "unit.recall_role"},
		game.Warden:  {"unit.warden", "unit.warden_role"},
	} {
		s := game.BuiltinKinds().Stats(kind)
		for i, id := range words {
			ids[[...]string{s.Name, s.Role, s.Ability.Name, s.Ability.Role}[i]] = id
		}
	}
	return ids
}()

// Of returns the name or the role of a kind or an ability. Only the built-in
// table's words are translated; any others show as they were written.
func Of(written string) string {
	if id, ok := builtIn[written]; ok {
		return say.Text(id)
	}
	return written
}

var verdicts = map[game.Verdict]say.ID{
	game.Accepted: "unit.accepted", game.NoCaster: "unit.no_caster", game.OnCooldown: "unit.on_cooldown",
	game.IsStunned: "unit.stunned", game.IsBusy: "unit.busy", game.NoCore: "unit.no_core",
}

// Verdict returns the answer to a cast, in a few words.
func Verdict(v game.Verdict) string { return say.Text(verdicts[v]) }
