// Package labtest plays the lab's trials in virtual time.
package labtest

import (
	"context"
	"errors"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/local"
)

// Run is [lab.Trial.Run] on sockets in memory and a seeded link, for use in a synctest bubble.
func Run(ctx context.Context, t lab.Trial) (_ *measure.Figures, err error) {
	var h *local.Host
	meter := measure.New(t.Scenario, func() int64 { return h.Stats().BytesSent })
	h, err = online.Start(online.HostOptions{
		Options:  host.Options{Sync: launch.HostSync(t.Settings.TickRate, t.Settings.Sync)},
		Scenario: t.Scenario, OnTick: meter.Tick,
	})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, h.Close()) }()

	options := h.ClientOptions()
	options.Link = link.New(t.Settings.Link, 1)
	c, err := online.Dial(ctx, options)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	t.Settings.Tune(c)
	_, err = lab.Play(ctx, c, t.Scenario.Script(measure.Player), t.Duration, meter.Frame)
	return new(meter.Figures()), err
}
