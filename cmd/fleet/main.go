// Command fleet runs three NATS nodes and three hosts on one machine: to play on, or to put through faults.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab/chaos"
	"example.com/headstart/internal/lab/cluster"
)

const (
	maxFaults  = 10_000
	maxClients = 1000 // which one host takes, since all may end up there
)

type flags struct {
	given      *pflag.FlagSet
	host, logs string

	faults, clients int
	kinds           string
	seed            uint64
	length          cli.Seconds
}

func main() {
	f := flags{length: cli.Seconds(time.Minute)}
	cli.Main(cli.Command{
		Name:    "fleet",
		Summary: "Runs three NATS nodes and three hosts on this machine, until Ctrl-C. With --faults, it proves that their matches survive.",
		Examples: `fleet
fleet --faults 50 --clients 100 --seed 1
fleet --faults 3 --kinds stop-host`,
		Flags:       f.register,
		Run:         f.run,
		Subcommands: []cli.Command{nodeCommand()},
	})
}

func nodeCommand() cli.Command {
	var given *pflag.FlagSet
	return cli.Command{
		Name:     "node",
		Summary:  "Runs one NATS node from its configuration file. This is how fleet starts each of its own.",
		Examples: "fleet node nats.conf",
		Argument: "FILE",
		Flags:    func(set *pflag.FlagSet) { given = set },
		Run:      func(ctx context.Context) error { return cluster.ServeNode(ctx, given.Arg(0)) },
	}
}

func (f *flags) register(set *pflag.FlagSet) {
	f.given = set
	set.StringVar(&f.host, "host", "", "run this `program` as each host, in place of building one from the checkout")
	set.StringVar(&f.logs, "logs", "", "keep each process's log in this `folder`")
	set.IntVar(&f.faults, "faults", 0, "have bots play through `N` faults, and check every match")
	set.IntVar(&f.clients, "clients", 12, "play `N` clients meanwhile")
	set.StringVar(&f.kinds, "kinds", "", fmt.Sprintf("a `list` of the faults to choose from, with commas between; by default all of %v", chaos.Kinds))
	set.Uint64Var(&f.seed, "seed", 1, "choose the faults by this `number`")
	set.Var(&f.length, "match-length", "have a bot resign each match at about this age; with 0, they play it out")
}

// trial returns the one that the flags ask for, if any.
func (f *flags) trial() (_ *chaos.Trial, err error) {
	kinds := chaos.Kinds
	switch wanted := f.given.Changed("faults"); {
	case !wanted && slices.ContainsFunc([]string{"clients", "kinds", "seed", "match-length"}, f.given.Changed):
		return nil, errors.New("--clients, --kinds, --seed and --match-length need --faults")
	case !wanted:
		return nil, nil
	case f.faults < 0 || f.faults > maxFaults:
		return nil, fmt.Errorf("--faults: want a whole number from 0 to %d", maxFaults)
	case f.clients < 1 || f.clients > maxClients:
		return nil, fmt.Errorf("--clients: want a whole number from 1 to %d", maxClients)
	case f.given.Changed("kinds"):
		if kinds, err = chaos.ParseKinds(f.kinds); err != nil {
			return nil, fmt.Errorf("--kinds: %w", err)
		}
	}
	return &chaos.Trial{Clients: f.clients, MatchLength: time.Duration(f.length), Faults: chaos.Plan(f.faults, kinds, f.seed)}, nil
}

func (f *flags) run(ctx context.Context) (err error) {
	trial, err := f.trial()
	if err != nil {
		return cli.BadInput(err)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	options := cluster.Options{Host: f.host, Node: []string{self, "node"}, Logs: f.logs}
	keepLogs := f.logs != ""
	if keepLogs {
		err = cli.BadInput(os.MkdirAll(f.logs, 0o777))
	} else {
		options.Logs, err = os.MkdirTemp("", "headstart-logs-")
	}
	if err != nil {
		return err
	}
	defer func() {
		if !keepLogs {
			err = errors.Join(err, os.RemoveAll(options.Logs))
		}
	}()
	slog.Info("starting three NATS nodes and three hosts")
	if trial == nil {
		return serve(ctx, options)
	}

	trial.Cluster = options
	report, err := trial.Run(ctx)
	if report == nil {
		return err
	}
	if err = errors.Join(err, report.Write(cli.Stdout(ctx))); err != nil && ctx.Err() == nil {
		keepLogs = true // the seed repeats the faults, but not what they fell upon
		return fmt.Errorf("%w (the logs are in %s)", err, options.Logs)
	}
	return err
}
