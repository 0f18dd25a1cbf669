// Package report measures the netcode over a range of links and armies, and
// writes the comparisons as tables and plots.
package report

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
)

const (
	// A run is idle for most of each frame, so several can share a core. It takes
	// one slot, and another for every unitsPerSlot units.
	slotsPerCore = 6
	unitsPerSlot = 200
	// leastFrameRate is that under which a run is taken to have been short of processor time.
	leastFrameRate = 58
)

// Runner plays one trial. It is called from several goroutines at once.
type Runner func(context.Context, lab.Trial) (*measure.Figures, error)

// Report is the results of every study.
type Report struct {
	duration time.Duration // of each run
	results  []result
}

// result is a study's figures, by x and then by arm.
type result struct {
	*study
	rows [][]*measure.Figures
}

// Runs returns how many trials [Measure] plays.
func Runs() (n int) {
	for _, s := range studies {
		n += len(s.xs) * len(s.arms)
	}
	return n
}

// Measure plays every trial for the same duration. It fails if any does, or if ctx ends first.
func Measure(ctx context.Context, duration time.Duration, run Runner) (*Report, error) {
	capacity := int64(slotsPerCore * runtime.GOMAXPROCS(0))
	slots := semaphore.NewWeighted(capacity)
	group, running := errgroup.WithContext(ctx)
	play := func(a arm, x float64) (*measure.Figures, error) {
		d, settings := a(x)
		weight := min(int64(1+d.units/unitsPerSlot), capacity)
		if err := slots.Acquire(running, weight); err != nil {
			return nil, err
		}
		defer slots.Release(weight)
		s, err := d.load()
		if err != nil {
			return nil, err
		}
		return run(running, lab.Trial{Scenario: s, Settings: settings, Duration: duration})
	}

	r := &Report{duration: duration}
	for _, s := range studies {
		rows := make([][]*measure.Figures, len(s.xs))
		for i, x := range s.xs {
			rows[i] = make([]*measure.Figures, len(s.arms))
			for j, a := range s.arms {
				group.Go(func() (err error) {
					if rows[i][j], err = play(a, x); err != nil {
						return fmt.Errorf("%s: %s %g: %w", s.name, s.xLabel, x, err)
					}
					return nil
				})
			}
		}
		r.results = append(r.results, result{s, rows})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if ctx.Err() != nil { // the last runs were cut short
		return nil, ctx.Err()
	}
	return r, nil
}

// Starved counts the runs that dropped frames, and whose times are therefore too long.
func (r *Report) Starved() (n int) {
	for _, result := range r.results {
		for _, f := range slices.Concat(result.rows...) {
			if f.FrameRate > 0 && f.FrameRate < leastFrameRate {
				n++
			}
		}
	}
	return n
}

func (r *result) read(row int, c column) (float64, bool) { return c.read(r.rows[row][c.arm]) }
