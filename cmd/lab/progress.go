package main

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// startProgress shows a bar on standard error until it is stopped, if that is a terminal. Any goroutine
// may add to it. It is drawn from one of its own, so that a slow terminal holds up no frame.
func startProgress(label string, total time.Duration) (add func(played time.Duration), stop func()) {
	if total == 0 || !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(time.Duration) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish())
	var played atomic.Int64 // a time.Duration
	stopped := make(chan struct{})
	// A bar that cannot be written is no reason to give up a measurement.
	go func() {
		for {
			select {
			case <-time.After(200 * time.Millisecond):
				_ = bar.Set(min(int(steps*float64(played.Load())/float64(total)), steps-1))
			case stopped <- struct{}{}:
				return
			}
		}
	}()
	return func(d time.Duration) { played.Add(int64(d)) }, func() {
		<-stopped
		_ = bar.Finish()
	}
}
