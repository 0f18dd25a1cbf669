package main

import (
	"cmp"
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// options reads the files that the flags name, and returns the host that they describe.
func (f *flags) options() (o online.HostOptions, err error) {
	o = online.HostOptions{
		Options: host.Options{Password: cli.Password(f.password), Limits: f.limits, Spectators: f.spectators.String() == "on", Logger: slog.Default()},
	}
	o.SpectatorDelay, o.LiveSpectators = time.Duration(f.delay), f.delay == 0
	if o.Record, o.RecordLimit = f.record, int64(f.recordMB)*megabyte; f.recordMB == 0 {
		return o, cli.BadInput(errors.New("--record-limit must be at least 1"))
	}
	lessons, err := f.lessonFolder()
	if err != nil {
		return o, err
	}
	f.scenario = lessons.Locate(f.scenario)
	if err := cmp.Or(f.limits.Check(), f.checkStore(), f.choose(&o)); err != nil {
		return o, cli.BadInput(err)
	}
	dir, err := cli.ConfigDir()
	if err != nil {
		return o, cli.BadInput(err)
	}
	o.KeyFile = filepath.Join(dir, cli.HostKeyFile)
	if f.link.Given() {
		o.Link = link.New(f.link.Conditions(link.Conditions{}), rand.Uint64())
	}
	settings, err := launch.Settle(knob.Default(), o.Scenario, f.given)
	if err != nil {
		return o, err
	}
	o.Sync = launch.HostSync(settings.TickRate, settings.Sync)
	err = f.teach(&o, lessons)
	return o, err
}

// choose sets what the host plays.
func (f *flags) choose(o *online.HostOptions) (err error) {
	if f.scenario != "" && f.match.Given() {
		return errors.New("--scenario holds its own map and players, so it takes no flag that sets up a match")
	}
	if f.scenario != "" {
		o.Scenario, err = f.match.Units.Scenario(f.scenario)
		return err
	}
	setup, level, err := f.match.Setup()
	o.Lobby, o.Setup, o.Bots, o.Maps = true, &setup, level, f.match.Maps()
	return err
}
