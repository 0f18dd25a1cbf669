package lab

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
)

// Trial is one measured match.
type Trial struct {
	Scenario *scenario.Scenario
	Settings knob.Settings
	Duration time.Duration
}

// Run plays a trial between a host and a client of its own, over real QUIC on
// sockets in memory. After each frame it tells progress how much longer it has now played.
//
// It returns the figures so far if ctx ends, and also, with an error, if the
// connection does. They are nil if the match never began.
func (t Trial) Run(ctx context.Context, launcher *launch.Launcher, progress func(time.Duration)) (*measure.Figures, error) {
	var session *launch.Session
	meter := measure.New(t.Scenario, func() int64 { return session.Host.Stats().BytesSent })
	session, err := launcher.Local(ctx, online.HostOptions{Scenario: t.Scenario, OnTick: meter.Tick}, t.Settings)
	if err != nil && t.Settings.Link != (link.Conditions{}) {
		return nil, fmt.Errorf("the imitated link may be too bad to connect over: %w", err)
	} else if err != nil {
		return nil, err
	}
	last := time.Now()
	_, err = Play(ctx, session.Client, t.Scenario.Script(measure.Player), t.Duration, func(v *online.View) {
		meter.Frame(v)
		launcher.OnFrame(v)
		since := time.Since(last)
		last = last.Add(since)
		progress(since)
	})
	return new(meter.Figures()), errors.Join(err, session.Close())
}
