package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab/load"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
)

const maxLoadClients = 10_000

type loadFlags struct {
	connect, password string
	clients           int
	duration, length  cli.Seconds
	verify            bool
	link              cli.LinkFlags
}

func loadCommand() cli.Command {
	f := loadFlags{duration: cli.Seconds(time.Minute)}
	return cli.Command{
		Name:    "load",
		Summary: "Has bots play on hosts of yours over real connections, two to a match, all at once.",
		Needs:   "connect",
		Examples: `lab load --connect localhost --clients 100 --duration 60s
lab load --connect localhost:7777,localhost:7778 --clients 20 --match-length 30s --verify`,
		Flags: func(set *pflag.FlagSet) {
			set.StringVar(&f.connect, "connect", "", "the host's `address` or join string; several, with commas between, share the clients")
			set.StringVar(&f.password, "password", "", launch.PasswordUsage)
			set.IntVar(&f.clients, "clients", 2, "play `N` clients")
			set.Var(&f.duration, "duration", "how long to play")
			set.Var(&f.length, "match-length", "have a bot resign each match at about this age, in place of playing it out")
			set.BoolVar(&f.verify, "verify", false, "check by its replay that each match applied every order once, and had one result")
			f.link.Register(set)
		},
		Run: f.run,
	}
}

func (f *loadFlags) run(ctx context.Context) error {
	if err := launch.CheckAddresses(f.connect); err != nil {
		return cli.BadInput(fmt.Errorf("--connect: %w", err))
	}
	if f.clients < 1 || f.clients > maxLoadClients {
		return cli.BadInput(fmt.Errorf("--clients: want a whole number from 1 to %d", maxLoadClients))
	}
	knownHosts, _ := launch.Memory()

	timer, stop := context.WithTimeout(ctx, time.Duration(f.duration))
	defer stop()
	report, err := load.Load{
		Clients: f.clients, Addresses: strings.Split(f.connect, ","), MatchLength: time.Duration(f.length), Verify: f.verify,
		Options: func(i int) client.Options {
			options := client.Options{Password: cli.Password(f.password), KnownHosts: knownHosts}
			if f.link.Given() {
				options.Link = link.New(f.link.Conditions(link.Conditions{}), uint64(i))
			}
			return options
		},
	}.Run(ctx, timer.Done())
	if err != nil {
		return err
	}
	return report.Write(cli.Stdout(ctx))
}
