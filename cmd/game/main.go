//go:build !js

package main

import (
	"context"
	"errors"
	"fmt"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render"
)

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
game --replay duel.replay
game --web bin/web
game --lessons week3
game --connect 192.0.2.7:7777
game --connect 'http://192.0.2.7:7777/?lesson=2-lag&rtt=300'`,
		Flags: f.register,
		Run:   f.run,
	})
}

func (f *flags) run(ctx context.Context) (err error) {
	query, err := cli.QueryOf(f.Connect)
	if err != nil {
		return fmt.Errorf("--connect: %w", err)
	}
	if query.Alone {
		f.page, _ = lobby.CutInvite(f.Connect)
		f.Connect, f.query = "", query
	}
	conditions := link.Conditions{RTT: localRoundTrip}
	if f.Connect != "" {
		conditions = link.Conditions{}
	}
	options, launcher, err := f.open(conditions)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, launcher.Close()) }()
	options.Browse = browse

	switch {
	case f.Connect != "":
		options.Login = render.Login{Address: f.Connect, Name: f.Name, Password: f.Login().Password}
		options.Session, err = options.Host.Join(ctx, options.Login)
	case f.Set.Changed(launch.ReplayFlag):
		options.Replay, err = render.OpenReplay(f.replay)
		err = cli.BadInput(err)
	case options.Preset.Scenario != nil:
		options.Session, err = options.Host.Start(ctx, options.Preset)
	case namesScenario(f.query):
		options.Session, err = options.Host.Join(ctx, render.Login{})
	}
	if err != nil {
		return err
	}
	return render.Run(ctx, options)
}
