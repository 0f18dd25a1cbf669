package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab/cluster"
)

// restartDelay is long enough to watch the others take a host's matches.
const restartDelay = 8 * time.Second

// serve runs a cluster until ctx ends, and starts again whatever exits.
func serve(ctx context.Context, options cluster.Options) (err error) {
	options.OnLog = relay
	c, err := cluster.Start(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Close()) }()
	if err := announce(cli.Stdout(ctx), c, options.Logs); err != nil {
		return err
	}
	keepers, ctx := errgroup.WithContext(ctx)
	for _, p := range c.All() {
		keepers.Go(func() error { return keepUp(ctx, p) })
	}
	return keepers.Wait()
}

func announce(w io.Writer, c *cluster.Cluster, logs string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "name\tprocess\tfigures\taddress")
	for _, p := range c.All() {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\n", p.Name, p.ID(), p.Monitor, p.Address)
	}
	fmt.Fprintf(table, `
Join any host, from two windows, and click Quick match:
  go run ./cmd/game --connect %s
Or fill them with bots:
  go run ./cmd/lab load --clients 12 --verify --connect %s
Then kill a process, and watch. It is started again after %v.
The logs are in %s. Ctrl-C stops everything.
`, c.Hosts[0].Address, cluster.List(c.Hosts), restartDelay, logs)
	return table.Flush()
}

// relay passes on what a host says of rooms, and its warnings.
func relay(e cluster.Entry) {
	attributes := []slog.Attr{slog.String("host", e.Host)}
	if e.Room != 0 {
		attributes = append(attributes, slog.Int64("room", int64(e.Room)))
	}
	if e.Tick != 0 {
		attributes = append(attributes, slog.Int64("tick", int64(e.Tick)))
	}
	if e.Room != 0 || e.Level > slog.LevelInfo {
		slog.LogAttrs(context.Background(), e.Level, e.Message, attributes...)
	}
}

func keepUp(ctx context.Context, p *cluster.Process) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-p.Exited():
		}
		slog.Warn("a process has ended", "name", p.Name, "how", p.State().String())
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(restartDelay):
		}
		if err := p.Start(); err != nil {
			return err
		}
		slog.Info("started it again", "name", p.Name, "process", p.ID())
	}
}
