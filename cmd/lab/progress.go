package main

import (
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress is a bar on standard error, if that is a terminal. It is drawn from a
// goroutine of its own, so that a slow terminal holds up no frame.
type progress struct {
	played  atomic.Int64 // a time.Duration
	stopped chan struct{}
	drawing sync.WaitGroup
}

func startProgress(label string, total time.Duration) *progress {
	p := &progress{stopped: make(chan struct{})}
	if total > 0 && term.IsTerminal(int(os.Stderr.Fd())) {
		p.drawing.Go(func() { p.draw(label, total) })
	}
	return p
}

// add may be called from any goroutine.
func (p *progress) add(played time.Duration) { p.played.Add(int64(played)) }

// stop takes the bar off the screen.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *progress) draw(label string, total time.Duration) {
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	redraw := time.NewTicker(200 * time.Millisecond)
	defer redraw.Stop()
	for {
		// A bar that cannot be written is no reason to give up a measurement.
		select {
		case <-redraw.C:
			_ = bar.Set(min(int(steps*float64(p.played.Load())/float64(total)), steps-1))
		case <-p.stopped:
			_ = bar.Finish()
			return
		}
	}
}
