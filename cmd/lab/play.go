package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
)

type playFlags struct {
	launch.Flags
	scenario string
	units    cli.UnitsFlag
	duration cli.Seconds
}

func playCommand() cli.Command {
	f := playFlags{duration: cli.Seconds(defaultDuration)}
	return cli.Command{
		Name:    "play",
		Summary: "Runs the window's client without the window, giving a scenario's orders as clicks would.",
		Needs:   "connect",
		Examples: `lab play --connect localhost --scenario blocked --duration 10s
lab play --connect localhost --scenario my.toml --rtt 150 --prediction off --frame-log frames.jsonl`,
		Flags: func(set *pflag.FlagSet) {
			f.Register(set)
			set.StringVar(&f.scenario, "scenario", "", "give player 1's orders from this built-in scenario's `name`, or this file")
			f.units.Register(set)
			set.Var(&f.duration, "duration", "how long to play")
		},
		Run: f.run,
	}
}

func (f *playFlags) run(ctx context.Context) (err error) {
	if f.units.Given() && f.scenario == "" {
		return cli.BadInput(errors.New("--units needs --scenario here: it only says what the scenario's kinds are, and the host chooses the units"))
	}
	var s *scenario.Scenario
	var script *scenario.Script
	if f.scenario != "" {
		if s, err = f.units.Scenario(f.scenario); err != nil {
			return err
		}
		script = s.Script(1)
	}
	settings, err := launch.Settle(knob.Default(), s, f.Set)
	if err != nil {
		return err
	}
	launcher, err := f.Open(link.Conditions{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, launcher.Close()) }()
	session, err := launcher.Join(ctx, f.Connect, f.Login())
	if err != nil {
		return err
	}
	defer session.Close() // with no host of its own, it cannot fail
	if err := session.FindMatch(ctx); err != nil {
		return err
	}
	// Only the client's share: the host has its own, and the link to it is whatever it is.
	settings.Tune(session.Client)

	stats, err := lab.Play(ctx, session.Client, script, time.Duration(f.duration), launcher.OnFrame)
	if err != nil {
		return err
	}
	return lab.WriteSummary(cli.Stdout(ctx), stats)
}
