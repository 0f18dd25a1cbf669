package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/lab/report"
	"example.com/headstart/internal/launch"
)

type reportFlags struct {
	out      string
	duration cli.Seconds
}

func reportCommand() cli.Command {
	f := reportFlags{duration: cli.Seconds(15 * time.Second)}
	return cli.Command{
		Name:    "report",
		Summary: "Measures response, error, bytes and hit rate over a range of links and armies, and writes tables and plots.",
		Needs:   "out",
		Examples: `lab report --out report
lab report --out report --duration 1m`,
		Flags: func(set *pflag.FlagSet) {
			set.StringVar(&f.out, "out", "", "write to this `folder`, which is made if it is missing")
			set.Var(&f.duration, "duration", fmt.Sprintf("how long to play each of the %d runs, several of which go at once", report.Runs()))
		},
		Run: f.run,
	}
}

func (f *reportFlags) run(ctx context.Context) error {
	if err := report.Prepare(f.out); err != nil {
		return cli.BadInput(fmt.Errorf("--out: %w", err))
	}

	var launcher launch.Launcher
	duration := time.Duration(f.duration)
	progress, stop := startProgress("measuring", duration*time.Duration(report.Runs()))
	measured, err := report.Measure(ctx, duration, func(ctx context.Context, t lab.Trial) (*measure.Figures, error) {
		return t.Run(ctx, &launcher, progress)
	})
	stop()
	if ctx.Err() != nil {
		slog.Info("stopped early, so nothing was written")
		return ctx.Err()
	} else if err != nil {
		return err
	}
	if n := measured.Starved(); n > 0 {
		slog.Warn("the machine was busy, so times are too long", "runs", n)
	}
	// The tables go first, so that a full disk does not lose them.
	fmt.Fprint(cli.Stdout(ctx), measured.Markdown())
	return measured.Write(f.out)
}
