// Command game is the Headstart window. Unless it is told to join a host, it runs one of its own.
package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/link"
	"example.com/headstart/render"
)

// localRoundTrip gives local play something to feel.
const localRoundTrip = 150 * time.Millisecond

type flags struct {
	launch.Flags
	scenario string
}

func main() {
	var f flags
	cli.Main(cli.Command{
		Name:    "game",
		Summary: "Plays Headstart in a window, against a host of its own unless given --connect.",
		Examples: `game
game --rtt 400 --loss 5
game --scenario blocked --prediction off
game --connect 192.0.2.7:7777`,
		Flags: func(set *pflag.FlagSet) {
			f.Register(set)
			set.StringVar(&f.scenario, "scenario", "", "play this built-in scenario's `name`, or this file (default sandbox)")
		},
		Run: f.run,
	})
}

func (f *flags) run(ctx context.Context) (err error) {
	var session *launch.Session
	switch {
	case f.Connect != "" && f.scenario != "":
		return cli.BadInput(errors.New("--scenario and --connect cannot go together: the host chooses the scenario"))
	case f.Connect != "":
		session, err = f.Join(ctx)
	default:
		if f.scenario == "" {
			f.scenario = "sandbox"
		}
		s, loadErr := scenario.Load(f.scenario)
		if loadErr != nil {
			return cli.BadInput(loadErr)
		}
		session, err = f.Local(ctx, s, link.Conditions{RTT: localRoundTrip})
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	return render.Run(ctx, render.Options{Client: session.Client, Link: session.Link, OnFrame: session.OnFrame})
}
