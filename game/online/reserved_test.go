package online

import (
	"slices"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
)

// A host reads no messages, so it has its own list of these words.
func TestEveryWordThatStandsForANameIsReservedInEveryLanguage(t *testing.T) {
	options := HostOptions{Setup: &game.Setup{Map: must(scenario.LoadMap("crossroads")), Teams: []game.Team{1, 2}}}
	rules := must(options.Game()).Lobby
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for _, id := range []say.ID{
			"names.easy_bot", "names.normal_bot", "names.hard_bot", "names.script",
			"room.open", "room.closed", "result.you", "result.your_team", "result.other_team",
		} {
			if word := say.Text(id); !slices.Contains(slices.Concat(rules.Bots, rules.ReservedNames), word) {
				t.Errorf("a player could be called %s, which is the message %s", word, id)
			}
		}
	})
}
