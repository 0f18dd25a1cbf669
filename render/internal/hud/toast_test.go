package hud

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

func TestAToastNamesAPlayerOnlyIfTheNameIsTheirsAlone(t *testing.T) {
	v := &online.View{Player: 1, Rules: &game.Rules{}}
	v.Rules.Teams[1], v.Rules.Teams[2], v.Rules.Teams[3], v.Rules.Teams[4] = 1, 2, 1, 2
	v.Seats[2].Name, v.Seats[3].Name, v.Seats[4].Name = "Normal bot", "Normal bot", "Hard bot"
	for p, want := range map[game.Player]string{2: "An enemy", 3: "An ally", 4: "Hard bot"} {
		if got := who(v, p); got != want {
			t.Errorf("player %d is %q, want %q", p, got, want)
		}
	}
}
