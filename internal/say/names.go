package say

import (
	"strconv"
	"strings"
)

// madeUp are the names that a host gives. No player can take a bot's.
var madeUp = map[string]ID{
	"Player": "names.player", "Script": "names.script",
	"Easy bot": "names.easy_bot", "Normal bot": "names.normal_bot", "Hard bot": "names.hard_bot",
}

// Name returns the name of a player, a bot or a room: translated if the host made it up, and otherwise as it is.
func Name(name string) string {
	if id, ok := madeUp[name]; ok {
		return Text(id)
	}
	if digits, ok := strings.CutPrefix(name, "Player "); ok {
		if n, err := strconv.Atoi(digits); err == nil && strconv.Itoa(n) == digits {
			return Text("names.numbered", n)
		}
	}
	return name
}

// Title returns the name of a map or a scenario: translated if it is built in, and otherwise as it is.
func Title(name string) string { return BuiltIn("title/"+strings.ToLower(name), name) }

// BuiltIn returns the translation of some text of a built-in map or scenario. Its English
// is in that asset's own file, so only the other languages have a built_in.toml.
func BuiltIn(key, original string) string {
	if text, ok := current().Messages[ID("built_in."+key)]; ok {
		return text
	}
	return original
}
