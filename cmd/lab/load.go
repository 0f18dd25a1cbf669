package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
)

const maxLoadClients = 10_000

type loadFlags struct {
	connect, password string
	clients           int
	duration          cli.Seconds
	link              cli.LinkFlags
}

func loadCommand() cli.Command {
	f := loadFlags{duration: cli.Seconds(time.Minute)}
	return cli.Command{
		Name:     "load",
		Summary:  "Has bots play on a host of yours over real connections, two to a match, all at once.",
		Needs:    "connect",
		Examples: "lab load --connect localhost --clients 100 --duration 60s",
		Flags: func(set *pflag.FlagSet) {
			set.StringVar(&f.connect, "connect", "", "the host's `address` or join string")
			set.StringVar(&f.password, "password", "", launch.PasswordUsage)
			set.IntVar(&f.clients, "clients", 2, "play `N` clients")
			set.Var(&f.duration, "duration", "how long to play")
			f.link.Register(set)
		},
		Run: f.run,
	}
}

func (f *loadFlags) run(ctx context.Context) error {
	if err := client.CheckAddress(f.connect); err != nil {
		return cli.BadInput(fmt.Errorf("--connect: %w", err))
	}
	if f.clients < 1 || f.clients > maxLoadClients {
		return cli.BadInput(fmt.Errorf("--clients: want a whole number from 1 to %d", maxLoadClients))
	}
	knownHosts, _ := launch.Memory()

	results, err := lab.Load(ctx, f.clients, time.Duration(f.duration), func(ctx context.Context, i int) (*online.Client, error) {
		options := client.Options{
			Address: f.connect, Name: fmt.Sprint("Load ", i+1), Password: cli.Password(f.password), KnownHosts: knownHosts,
		}
		if f.link.Given() {
			options.Link = link.New(f.link.Conditions(link.Conditions{}), uint64(i))
		}
		return online.Dial(ctx, options)
	})
	if err != nil {
		return err
	}
	return lab.WriteLoad(cli.Stdout(ctx), results)
}
