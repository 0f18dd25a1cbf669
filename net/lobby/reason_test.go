package lobby

import (
	"strings"
	"testing"
)

func TestEveryCodeHasWordsOfItsOwn(t *testing.T) {
	seen := map[string]Code{}
	for code := Code(1); code < codes; code++ {
		text := code.About("Ada", 1, 2, 3).String()
		if other, twice := seen[text]; twice || text == "" || strings.ContainsAny(text, "{}") {
			t.Errorf("code %d reads %q (as does %d)", code, text, other)
		}
		seen[text] = code
	}
}

func TestAReasonReadsWithItsArguments(t *testing.T) {
	for want, reason := range map[string]Reason{
		"":                                    {},
		"a match needs 2 to 4 players, not 1": PlayerCount.With(2, 4, 1),
		"{0} {bot} %d has left":               PlayerLeft.About("{0} {bot} %d"),
		"Bo is not answering, so Hard bot plays until they are back": {Code: BotStandsIn, Name: "Bo", Bot: 1},
		"Bo is not answering, so a bot plays until they are back":    {Code: BotStandsIn, Name: "Bo", Bot: 2},
		"the game's rules do not allow that (code 1001)":             (FirstGameCode + 1).With(),
		"the host gave an unknown reason (code 999)":                 (FirstGameCode - 1).With(),
	} {
		if got := reason.English([]string{"Easy bot", "Hard bot"}); got != want {
			t.Errorf("%#v reads %q, want %q", reason, got, want)
		}
	}
}
