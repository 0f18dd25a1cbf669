package main

import (
	"testing"

	"example.com/headstart/internal/launch/launchtest"
)

func TestMain(m *testing.M) { launchtest.Main(m, main) }

func TestBadInputIsRefusedBeforeAWindowOpens(t *testing.T) {
	broken := launchtest.File(t, "broken.map", "type octile\nheight tall\n")
	for want, args := range map[string][]string{
		"broken.map:2":                {"--map", broken},
		"cannot go with --scenario":   {"--scenario", "sandbox", "--bots", "hard"},
		"cannot go with --connect":    {"--connect", "localhost", "--players", "3"},
		"--scenario and --connect":    {"--connect", "localhost", "--scenario", "sandbox"},
		"the built-in scenarios are ": {"--scenario", "no-such-thing"},
	} {
		launchtest.Start(t, args...).WantFailure(2, want)
	}
}
