package main

import (
	"os"
	"testing"

	"example.com/headstart/internal/launch/launchtest"
)

const keptReplay = "../../game/online/testdata/version1.replay"

func TestMain(m *testing.M) {
	if err := os.Setenv("LANGUAGE", "en"); err != nil { // whatever the machine's is
		panic(err)
	}
	launchtest.Main(m, main)
}

func TestBadInputIsRefusedBeforeAWindowOpens(t *testing.T) {
	broken := launchtest.File(t, "broken.map", "type octile\nheight tall\n")
	whole, err := os.ReadFile(keptReplay)
	launchtest.Check(t, err)
	whole[len(whole)/2]++
	for want, args := range map[string][]string{
		"broken.map:2":                {"--map", broken},
		"it is not a replay":          {"--replay", broken},
		"it is damaged":               {"--replay", launchtest.File(t, "damaged.replay", string(whole))},
		"is not one of auto, en, zh":  {"--language", "klingon"},
		"missing.replay":              {"--replay", "missing.replay"},
		"--replay cannot go with":     {"--replay", keptReplay, "--scenario", "sandbox"},
		"cannot go with --scenario":   {"--scenario", "sandbox", "--bots", "hard"},
		"cannot go with --connect":    {"--connect", "localhost", "--players", "3"},
		"--scenario and --connect":    {"--connect", "localhost", "--scenario", "sandbox"},
		`snap-from cannot be "far"`:   {"--connect", "http://localhost/?snap-from=far"},
		`no scenario called "nine"`:   {"--connect", "?lesson=nine"},
		"--lessons: open week-99":     {"--lessons", "week-99"},
		"the built-in scenarios are ": {"--scenario", "no-such-thing"},
	} {
		launchtest.Start(t, args...).WantFailure(2, want)
	}
}
