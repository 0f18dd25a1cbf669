// Command host serves Headstart without a window.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/jsonlog"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

type flags struct {
	listen   cli.ListenAddress
	scenario string
	tickLog  string
	link     cli.LinkFlags
	match    cli.MatchFlags
	sync     cli.SyncFlags
}

func main() {
	f := flags{listen: ":7777"}
	cli.Main(cli.Command{
		Name:    "host",
		Summary: "Serves a Headstart match over QUIC, without a window.",
		Examples: `host
host --players 4 --teams 1,2,1,2 --bots hard
host --listen 127.0.0.1:9000 --rtt 150 --jitter 10 --loss 1
host --tick-rate 60 --snapshot-rate 10 --lag-comp off
host --scenario my.toml --tick-log ticks.jsonl`,
		Flags: func(set *pflag.FlagSet) {
			set.Var(&f.listen, "listen", "the UDP `address` to serve on")
			set.StringVar(&f.scenario, "scenario", "", "in place of a match, play this built-in scenario's `name`, or this file")
			set.StringVar(&f.tickLog, "tick-log", "", "write every tick to this `file`, as JSON Lines")
			f.match.Register(set)
			f.sync.Register(set)
			f.link.Register(set)
		},
		Run: f.run,
	})
}

func (f *flags) run(ctx context.Context) (err error) {
	options := host.Options{Address: string(f.listen), Logger: slog.Default()}
	playing, err := f.choose(&options)
	if err != nil {
		return err
	}
	if options.Sync, err = f.sync.Sync(); err != nil {
		return err
	}
	if f.link.Given() {
		if options.Link, err = f.link.Link(link.Conditions{}); err != nil {
			return err
		}
	}
	dir, err := cli.ConfigDir()
	if err != nil {
		return err
	}
	options.KeyFile = filepath.Join(dir, "host.key")
	var log *jsonlog.TickLog
	if f.tickLog != "" {
		options.OnTick = func(world *game.World) { log.Write(world) }
	}

	h, err := host.Listen(options)
	if err != nil {
		return err
	}
	// The port comes first: the same command, run twice, must not empty the log
	// of the host that is already running.
	if f.tickLog != "" {
		if log, err = jsonlog.CreateTickLog(f.tickLog); err != nil {
			return cli.BadInput(err)
		}
		defer func() { err = errors.Join(err, log.Close()) }()
	}
	fmt.Println("listening on", h.Addr())
	slog.Info("serving", "match", playing, "key", h.Fingerprint())
	return h.Serve(ctx)
}

// choose sets what the host plays, and returns its name.
func (f *flags) choose(options *host.Options) (string, error) {
	if f.scenario == "" {
		setup, level, err := f.match.Setup()
		if err != nil {
			return "", err
		}
		options.Setup, options.Bots = &setup, level
		return setup.Map.Name, nil
	}
	if f.match.Given() {
		return "", cli.BadInput(errors.New("--scenario holds its own map and players, so it takes no flag that sets up a match"))
	}
	s, err := scenario.Load(f.scenario)
	if err != nil {
		return "", cli.BadInput(err)
	}
	options.Scenario = s
	return s.Name(), nil
}
