package lobby

import (
	"strings"
	"testing"
)

func TestAMistakeInRulesIsNamed(t *testing.T) {
	mode := Setting{Name: "mode", Choices: []string{"duel"}}
	for want, rules := range map[string]Rules{
		"Players is 0":          {},
		"Players is 17":         {Players: MaxPlayers + 1},
		"9 settings":            {Players: 2, Settings: make([]Setting, MaxSettings+1)},
		`setting 0 is named ""`: {Players: 2, Settings: make([]Setting, 1)},
		"two settings":          {Players: 2, Settings: []Setting{mode, mode}},
		`"map" has 0 choices`:   {Players: 2, Settings: []Setting{{Name: "map"}}},
		`choice "a\nb"`:         {Players: 2, Settings: []Setting{{Name: "map", Choices: []string{"a\nb"}}}},
		"2 details for 1":       {Players: 2, Settings: []Setting{{Name: "map", Choices: []string{"a"}, Details: make([][]byte, 2)}}},
		"over 8192 bytes":       {Players: 2, Settings: []Setting{{Name: "map", Choices: []string{"a"}, Details: [][]byte{make([]byte, MaxDetail+1)}}}},
		"17 bots":               {Players: 2, Bots: make([]string, MaxBots+1)},
		"bot 1 is named":        {Players: 2, Bots: []string{"Easy", ""}},
		"DefaultBot is 1":       {Players: 2, Bots: []string{"Easy"}, DefaultBot: 1},
		"Layout has 3 slots":    {Players: 2, Layout: []Team{1, 2, 1}},
		"Layout has team 3":     {Players: 2, Layout: []Team{1, 3}},
		"opens no slot":         {Players: 2, Layout: []Team{0}},
		"a new room 2":          {Players: 4, Layout: []Team{1, 2, 3}, Capacity: func([]int) int { return 2 }},
	} {
		if err := rules.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that mentions %s", err, want)
		}
	}
}

func TestRulesNeedOnlyANumberOfPlayers(t *testing.T) {
	rules := Rules{Players: 4}
	if err := rules.Validate(); err != nil || rules.Seats(nil) != 4 {
		t.Errorf("a room seats %d, and the error is %v", rules.Seats(nil), err)
	}
}
