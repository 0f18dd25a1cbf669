package main

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/headstart/internal/launch/launchtest"
)

const keptReplay = "../../game/online/testdata/version1.replay"

func TestReplayWritesTheTruthOrWhatAPlayerSaw(t *testing.T) {
	t.Parallel()
	read := func(flags ...string) []launchtest.Entry {
		log := filepath.Join(t.TempDir(), "ticks.jsonl")
		launchtest.Start(t, append([]string{"replay", keptReplay, "--tick-log", log, "--from", "4000"}, flags...)...).WantSuccess()
		return launchtest.ReadLog(t, log)
	}
	truth, seen := read(), read("--ticks", "3", "--player", "2")
	if len(truth) != 501 || len(seen) != 3 || seen[2].Tick != 4002 || len(seen[0].Units) == 0 || len(seen[0].Units) >= len(truth[0].Units) {
		t.Errorf("%d ticks of the truth begin with %+v, and player 2 sees %+v", len(truth), truth[0], seen)
	}
}

func TestReplayNamesWhatIsWrongAndLosesNothing(t *testing.T) {
	t.Parallel()
	whole, err := os.ReadFile(keptReplay)
	launchtest.Check(t, err)
	sound, log := launchtest.File(t, "sound.replay", string(whole)), filepath.Join(t.TempDir(), "ticks.jsonl")
	spoilt := func(at int) string {
		return launchtest.File(t, "spoilt.replay", string(whole[:at])+"\x7f"+string(whole[at+1:]))
	}
	for want, args := range map[string][]string{
		"a FILE is needed":            {"--tick-log", log},
		"--tick-log is needed":        {sound},
		"it is not a replay":          {spoilt(0), "--tick-log", log},
		"from a later release":        {spoilt(9), "--tick-log", log},
		"it is damaged":               {spoilt(len(whole) / 2), "--tick-log", log},
		"ends at tick 4500":           {sound, "--tick-log", log, "--from", "9000"},
		"had no such player":          {sound, "--tick-log", log, "--player", "3"},
		"which writing would destroy": {sound, "--tick-log", sound},
	} {
		launchtest.Start(t, append([]string{"replay"}, args...)...).WantFailure(2, want)
	}
}
