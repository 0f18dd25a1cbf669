package scenario

import (
	"strings"
	"testing"

	"example.com/headstart/game"
)

func TestFaultNamesItsLineKeyAndCause(t *testing.T) {
	// Each case makes one change to the sample.
	for _, c := range []struct{ name, old, new, want string }{
		{"unclosed text", `"Measured"`, `"Measured`, `1: name: not valid TOML`},
		{"text without quotes", `"open"`, `open`, `2: map: not valid TOML: unexpected character U+006F 'o' at start of value; text goes in "straight quotes"`},
		{"no-break space", `fog = `, "fog =\u00a0", `4: fog: not valid TOML: unexpected character U+00A0`},
		{"capital flag", `true`, `True`, `4: fog: not valid TOML`},
		{"no equals", `count = 3`, `count 3`, `16: "count 3": not valid TOML`},
		{"unknown setting", `fog`, `mist`, `4: mist: unknown key; the keys here are name, map, fog, combat, wall, group, order`},
		{"unknown group key", `hull`, `hp`, `18: hp: unknown key; the keys here are name, player,`},
		{"unknown order key", `every`, `each`, `28: each: unknown key; the keys here are time, every,`},
		{"dotted key", `hull`, `hull.max`, `18: hull.max: unknown key`},
		{"key twice", `hull = 5000`, `COUNT = 4`, `18: count: is already set on line 16`},
		{"unknown table", `[[order]]`, `[[orders]]`, `20: orders: unknown table; the tables are [[group]], [[order]],`},
		{"single brackets", `[[group]]`, `[group]`, `6: group: needs double brackets`},
		{"list and tables", `fog = true`, `order = []`, `20: order: is already given as a list`},
		{"list of numbers", `fog = true`, `order = [1]`, `4: order: must be [[order]] tables or a list`},
		{"one table for a list", `fog = true`, `order = {}`, `4: order: must be [[order]] tables or a list`},
		{"number for text", `"Measured"`, `7`, `1: name: must be a name in quotes, not 7`},
		{"text for flag", `true`, `"yes"`, `4: fog: must be true or false, not "yes"`},
		{"unknown map", `"open"`, `"moon"`, `2: map: must be "open"`},
		{"player too high", `player = 3`, `player = 5`, `8: player: must be a whole number from 0 to 4, not 5`},
		{"player that wraps", `player = 3`, `player = 257`, `8: player: must be`},
		{"player in quotes", `player = 3`, `player = "3"`, `8: player: must be`},
		{"no player", `player = 3`, ``, `6: player: is missing; it must be a whole number from 0 to 4`},
		{"unknown kind", `"dart"`, `"tank"`, `9: kind: must be "dart"`},
		{"no kind", `kind = "dart"`, ``, `6: kind: is missing`},
		{"name twice", `"squad"`, `"PROBE"`, `13: name: must be a name that no earlier group has`},
		{"no place", `at = [4.5, 4.5]`, ``, `6: at: is missing; it must be [x, y]`},
		{"one number", `[4.5, 4.5]`, `[4.5]`, `10: at: must be [x, y]`},
		{"three numbers", `[4.5, 4.5]`, "[1,\n 2, 3]", `10: at: must be [x, y] on the map, from [0, 0] to [128, 128], not [1, 2, 3]`},
		{"place off the map", `[4.5, 4.5]`, `[4.5, 128.1]`, `10: at: must be`},
		{"place that wraps", `[4.5, 4.5]`, `[16777220, 4]`, `10: at: must be`},
		{"place not a number", `[4.5, 4.5]`, `[nan, 4]`, `10: at: must be`},
		{"block off the map", `[32, 55.0]`, `[0.2, 55]`, `17: at: a block of 2 x 2 units centred here runs off the 128 x 128 map`},
		{"count of none", `count = 3`, `count = 0`, `16: count: must be a whole number from 1 to 20000, not 0`},
		{"count in part", `count = 3`, `count = 2.5`, `16: count: must be`},
		{"count past 64 bits", `count = 3`, `count = 99999999999999999999`, `16: count: must be`},
		{"too many in all", `count = 3`, `count = 20_000`, `16: count: this group makes 20001 units in all; the limit is 20000`},
		{"no hull", `5000`, `0`, `18: hull: must be a whole number from 1 to 1000000`},
		{"too much hull", `5000`, `1000001`, `18: hull: must be`},
		{"no time", `time = 4`, ``, `20: time: is missing`},
		{"negative time", `time = 4`, `time = -1`, `21: time: must be a number of seconds from 0 to 1000000, not -1`},
		{"endless time", `time = 4`, `time = inf`, `21: time: must be`},
		{"time of day", `time = 4`, `time = 00:00:04`, `21: time: must be`},
		{"short period", `8.0`, `0.05`, `28: every: must be a number of seconds from 0.1 to`},
		{"unknown group", `group = "probe"`, `group = "prob"`, `22: group: must be the name of a group ("probe", "squad"), not "prob"`},
		{"unknown target", `target = "probe"`, `target = ""`, `31: target: must be the name of a group`},
		{"unknown verb", `"move"`, `"dance"`, `23: do: must be "stop" or "move" or "attack-move" or "hold"`},
		{"move to nowhere", `to = [7.5, 4.5]`, ``, `20: to: is missing; "move" needs to = [x, y] or target = "GROUP"`},
		{"move off the map", `[7.5, 4.5]`, `[-1, 4]`, `24: to: must be`},
		{"place and target", `every = 8.0`, `to = [1, 1]`, `31: target: an order takes to or target, not both`},
		{"cast at nothing", "do = \"move\"\nto = [7.5, 4.5]", `do = "cast"`, `20: to: is missing; "cast" needs`},
		{"lag on a walk", `every = 8.0`, `lag = 0.2`, `28: lag: is for a cast`},
		{"too much shield", `hull = 5000`, `shield = 5000`, `18: shield: must be a whole number from 0 to`},
		{"lesson as a list", `[[order]]`, `[[lesson]]`, `20: lesson: needs single brackets`},
		{"missing map file", `"open"`, `"nowhere.map"`, `2: map: must be "open" or "crossroads"`},
		{"neutral Dart", `player = 3`, `player = 0`, `8: player: 0 is neutral, which only the kind "warden" can be`},
		{"order to a Warden", "player = 3\nkind = \"dart\"", "\nkind = \"warden\"", `22: group: is neutral`},
		{"attack on a place", `"move"`, `"attack"`, `23: do: "attack" needs target = "GROUP"`},
		{"attack on a friend", "\"attack-move\"\ntarget = \"probe\"", "\"attack\"\ntarget = \"squad\"", `31: target: is the same player's`},
		{"queue in words", `every = 8.0`, `queue = "yes"`, `28: queue: must be true or false`},
		{"unknown group in a list", `group = "probe"`, `group = ["probe", "prob"]`, `22: group: no group is called "prob" ("probe", "squad")`},
		{"empty list", `group = "probe"`, `group = []`, `22: group: must be the name of a group, or a list`},
		{"number in a list", `group = "probe"`, `group = ["probe", 2]`, `22: group: must be the name of a group, or a list`},
		{"two players", `group = "probe"`, `group = ["probe", "squad"]`, `22: group: names groups of different players`},
		{"rally with no Core", `"move"`, `"rally"`, `22: group: "rally" is for a group whose kind is "core"`},
		{"kind on a walk", `every = 8.0`, `kind = "dart"`, `28: kind: is for "build"`},
		{"stop at a place", `"move"`, `"stop"`, `24: to: "stop" goes nowhere`},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := Parse("test.toml", []byte(strings.Replace(sample, c.old, c.new, 1)), game.BuiltinKinds())
			if err == nil || !strings.Contains(err.Error(), "test.toml:"+c.want) {
				t.Errorf("got  %v\nwant test.toml:%s", err, c.want)
			}
		})
	}
}

func TestFaultInAnInlineTableNamesItsOwnLine(t *testing.T) {
	for old, want := range map[string]string{
		"player = 2, ": "test.toml:3: player: is missing",
		"20, ":         "test.toml:3: at: must be",
	} {
		_, err := Parse("test.toml", []byte(strings.Replace(twoSides, old, "", 1)), game.BuiltinKinds())
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}
