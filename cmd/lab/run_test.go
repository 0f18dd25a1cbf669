package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"example.com/headstart/internal/launch/launchtest"
)

const lesson = errand + `
[netcode]
rtt = 30
jitter = 5
prediction = "off"

[lesson]
text = "Before."
then = "After."
switch = "lag-comp"
to = "off"
length = 5
look = [10, 20]
`

// printed is part of what run --json prints.
type printed struct {
	Settings    map[string]string
	Corrections map[string]int
	Seconds     float64
}

func parse(t *testing.T, r launchtest.Result) (p printed) {
	t.Helper()
	launchtest.Check(t, json.Unmarshal([]byte(r.Stdout), &p))
	if r.Stderr != "" {
		t.Errorf("standard error has %q, want nothing when it is no terminal", r.Stderr)
	}
	for _, tier := range []string{"accepted", "smooth", "hard"} {
		if _, ok := p.Corrections[tier]; !ok {
			t.Errorf("the corrections are %v, without %s", p.Corrections, tier)
		}
	}
	return p
}

func TestRunAndReportRefuseBadInputBeforeTheyPlay(t *testing.T) {
	file := launchtest.File(t, "errand.toml", errand)
	for name, c := range map[string]struct{ args, words []string }{
		"no scenario":      {[]string{"run"}, []string{"--scenario"}},
		"unknown scenario": {[]string{"run", "--scenario", "blokced"}, []string{"blokced"}},
		"another host":     {[]string{"run", "--scenario", file, "--connect", "127.0.0.1"}, []string{"--connect"}},
		"no lesson":        {[]string{"run", "--scenario", file, "--flip"}, []string{"--flip", "not a lesson"}},
		"tick rate":        {[]string{"run", "--scenario", file, "--tick-rate", "45"}, []string{"--tick-rate", "60"}},
		"snapshot rate":    {[]string{"run", "--scenario", file, "--snapshot-rate", "60"}, []string{"--snapshot-rate", "30"}},
		"no folder":        {[]string{"report"}, []string{"--out"}},
		"file for folder":  {[]string{"report", "--out", file}, []string{"--out", "errand.toml"}},
	} {
		t.Run(name, func(t *testing.T) { launchtest.Start(t, c.args...).WantFailure(2, c.words...) })
	}
}

func TestSettingsComeFromTheScenarioThenTheFlagsThenTheFlip(t *testing.T) {
	plain, taught := launchtest.File(t, "errand.toml", errand), launchtest.File(t, "lesson.toml", lesson)
	for name, c := range map[string]struct {
		args []string
		want map[string]string
	}{
		"neither":  {[]string{plain}, map[string]string{"rtt": "0 ms", "prediction": "on"}},
		"scenario": {[]string{taught}, map[string]string{"rtt": "30 ms", "prediction": "off", "lag-comp": "on"}},
		"flags": {
			[]string{taught, "--rtt", "10", "--prediction", "on", "--tick-rate", "60", "--flip"},
			map[string]string{"rtt": "10 ms", "jitter": "5 ms", "prediction": "on", "tick-rate": "60", "lag-comp": "off"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := parse(t, launchtest.Start(t, append([]string{"run", "--json", "--duration", "0", "--scenario"}, c.args...)...).WantSuccess())
			for knob, want := range c.want {
				if got.Settings[knob] != want {
					t.Errorf("%s is %q, want %q", knob, got.Settings[knob], want)
				}
			}
		})
	}
}

func TestAnInterruptedRunPrintsWhatItHas(t *testing.T) {
	frames := filepath.Join(t.TempDir(), "frames.jsonl")
	p := launchtest.Start(t, "run", "--scenario", launchtest.File(t, "errand.toml", errand), "--duration", "1h", "--frame-log", frames)
	launchtest.AwaitText(t, frames, "[1,1,11.5000,20.5000,")
	p.Signal(os.Interrupt)
	launchtest.WantMention(t, p.WantSuccess().Stdout, "a clean link", "response, frames", "bytes a second", "click to answer")
}

func TestPlayTakesTheClientsShareOfAScenarioButNotItsLink(t *testing.T) {
	s := serve(t)
	slow := launchtest.File(t, "slow.toml", errand+"\n[netcode]\nloss = 100\nprediction = 'off'")
	launchtest.Start(t, "play", "--connect", s.Addr().String(), "--scenario", slow, "--duration", "100ms", "--frame-log", s.frameLog).WantSuccess()
	log, err := os.Open(s.frameLog)
	launchtest.Check(t, err)
	defer log.Close()
	var frame struct {
		Own    float64 `json:"own_tick"`
		Remote float64 `json:"remote_tick"`
	}
	for lines := json.NewDecoder(log); lines.More(); {
		if launchtest.Check(t, lines.Decode(&frame)); frame.Own != frame.Remote {
			t.Fatalf("own units are drawn at tick %g and others at %g, want no prediction", frame.Own, frame.Remote)
		}
	}
}

func TestReportWritesItsFilesEvenWithNothingToShow(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "report")
	r := launchtest.Start(t, "report", "--out", dir, "--duration", "0").WantSuccess()
	launchtest.WantMention(t, r.Stdout, "Prediction off")
	if files, err := os.ReadDir(dir); err != nil || len(files) != 9 {
		t.Errorf("the folder has %v (%v), want a page, four tables and four plots", files, err)
	}
}
