// Package chaos kills, stops and freezes the processes of a cluster under a load, and checks that no match came to harm.
package chaos

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/headstart/internal/lab/cluster"
	"example.com/headstart/internal/lab/load"
)

const (
	// settle is how long the clients are left in peace once all processes are ready, before and after each fault.
	settle = 1500 * time.Millisecond
	// seatingTimeout is how long they may take to get into their first matches.
	seatingTimeout = time.Minute
)

// Trial is a load, and the faults that it is to come through.
type Trial struct {
	Cluster     cluster.Options
	Clients     int
	MatchLength time.Duration
	// Faults come one after another: each waits until all processes are ready again.
	Faults []Fault
}

// Run starts a cluster, and removes it afterwards. If that starts, there is a report even with an error.
func (t Trial) Run(ctx context.Context) (*Report, error) {
	if freeze == nil {
		return nil, errors.New("faults are made with signals, which this system does not have")
	}
	report := new(Report)
	t.Cluster.OnLog = report.logs.add
	c, err := cluster.Start(ctx, t.Cluster)
	if err != nil {
		return nil, err
	}
	playing, timeUp := make(chan struct{}), make(chan struct{})
	both, running := errgroup.WithContext(ctx)
	both.Go(func() (err error) {
		report.load, err = load.Load{
			Clients: t.Clients, Addresses: strings.Split(cluster.List(c.Hosts), ","), MatchLength: t.MatchLength, Verify: true,
			OnPlaying: func() { close(playing) },
		}.Run(running, timeUp)
		return err
	})
	both.Go(func() error {
		select {
		case <-playing:
		case <-running.Done():
			return running.Err()
		case <-time.After(seatingTimeout):
			return fmt.Errorf("not every client is in a match after %v", seatingTimeout)
		}
		defer close(timeUp)
		return t.inflict(running, c, report)
	})
	err = errors.Join(both.Wait(), c.Close())
	if err == nil && ctx.Err() == nil { // or else clients missed results that hosts logged
		report.load.Faults = append(report.load.Faults, report.logs.check(report.load.Outcomes)...)
	}
	return report, err
}

func (t Trial) inflict(ctx context.Context, c *cluster.Cluster, report *Report) error {
	if err := sleep(ctx, settle); err != nil {
		return err
	}
	for i, f := range t.Faults {
		var names []string
		for _, p := range f.victims(c) {
			names = append(names, p.Name)
		}
		slog.Info("fault", "number", i+1, "kind", f.Kind, "target", strings.Join(names, ","), "lasts", f.Lasts.String())
		report.blows = append(report.blows, blow{f.Kind, time.Now()})
		err := f.inflict(ctx, c)
		if err == nil {
			err = c.Await(ctx)
		}
		if err == nil {
			err = sleep(ctx, settle)
		}
		if err != nil {
			return fmt.Errorf("fault %d: %w", i+1, err)
		}
	}
	return nil
}
