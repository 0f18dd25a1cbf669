// Command game is the Headstart window. Unless it is told to join a host, it runs one of its own.
package main

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/knob"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/link"
	"example.com/headstart/render"
)

// localRoundTrip gives local play something to feel.
const localRoundTrip = 150 * time.Millisecond

type flags struct {
	launch.Flags
	match    cli.MatchFlags
	sync     cli.SyncFlags
	scenario string
	set      *pflag.FlagSet
}

func main() {
	var f flags
	cli.Main(cli.Command{
		Name:    "game",
		Summary: "Plays Headstart in a window, against a host of its own unless given --connect.",
		Examples: `game
game --rtt 400 --loss 5
game --map citadel --teams 1,2,1,2 --bots hard
game --scenario blocked --prediction off
game --snapshot-rate 5 --remote spline
game --connect 192.0.2.7:7777`,
		Flags: func(set *pflag.FlagSet) {
			f.set = set
			f.match.Register(set)
			set.StringVar(&f.scenario, "scenario", "", "skip the title screen, and play this built-in scenario's `name`, or this file")
			f.sync.Register(set)
			f.Register(set)
		},
		Run: f.run,
	})
}

func (f *flags) run(ctx context.Context) (err error) {
	match, err := f.chosen()
	if err != nil {
		return cli.BadInput(err)
	}
	sync, err := f.sync.Sync()
	if err != nil {
		return err
	}
	conditions := link.Conditions{RTT: localRoundTrip}
	if f.Connect != "" {
		conditions = link.Conditions{}
	}
	launcher, err := f.Open(conditions)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, launcher.Close()) }()

	options := render.Options{Host: starter{launcher, sync, f.set}, Name: f.Name, Preset: match, SettingsFile: settingsFile(), OnFrame: launcher.OnFrame}
	switch {
	case f.Connect != "":
		options.Session, err = options.Host.Join(ctx, render.Login{Address: f.Connect, Name: f.Name, Password: f.Password})
	case match.Scenario != nil:
		options.Session, err = options.Host.Start(ctx, match)
	}
	if err != nil {
		return err
	}
	return render.Run(ctx, options)
}

// chosen returns the local match that the flags describe, if they describe one.
func (f *flags) chosen() (render.Match, error) {
	const matchFlags = "--map, --players, --teams, --bots and --supply"
	switch {
	case f.Connect != "" && f.scenario != "":
		return render.Match{}, errors.New("--scenario and --connect cannot go together: the host chooses the scenario")
	case f.Connect != "" && f.match.Given():
		return render.Match{}, errors.New(matchFlags + " cannot go with --connect: the host chooses the match")
	case f.Connect != "" && f.sync.Given():
		return render.Match{}, errors.New("--tick-rate, --snapshot-rate and --lag-comp cannot go with --connect: they are the host's to choose")
	case f.scenario != "" && f.match.Given():
		return render.Match{}, errors.New(matchFlags + " cannot go with --scenario, which has a map and players of its own")
	case f.scenario != "":
		s, err := knob.Load(f.scenario)
		return render.Match{Scenario: s}, err
	case f.match.Given():
		setup, bots, err := f.match.Setup()
		return render.Match{Setup: &setup, Bots: bots}, err
	}
	return render.Match{}, nil
}

func settingsFile() string {
	dir, err := cli.ConfigDir()
	if err != nil {
		slog.Warn("settings will not be saved", "cause", err)
		return ""
	}
	return filepath.Join(dir, "settings.toml")
}
