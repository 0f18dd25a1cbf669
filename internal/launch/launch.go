// Package launch turns the flags that the window and the lab share into a connected client.
package launch

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"

	"github.com/spf13/pflag"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/jsonlog"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// Flags are the flags of any client.
type Flags struct {
	Connect    string
	prediction cli.Switch
	following  cli.Choice[client.Following]
	mending    cli.Choice[predict.Mending]
	frameLog   string
	link       cli.LinkFlags
}

// Register declares the flags.
func (f *Flags) Register(set *pflag.FlagSet) {
	f.prediction = true
	set.StringVar(&f.Connect, "connect", "", "join the host at this `address` (port 7777 unless given)")
	set.Var(&f.prediction, "prediction", "whether own units move before the host has answered")
	f.following.Words = []string{client.Linear: "linear", client.Spline: "spline", client.Route: "route", client.Reckon: "reckon"}
	set.Var(&f.following, "remote", "how other players' units are drawn: three ways to interpolate, or dead reckoning")
	f.mending.Words = []string{
		predict.MendAuto: "auto", predict.MendJump: "jump", predict.MendSpline: "spline", predict.MendSecondOrder: "second-order",
	}
	set.Var(&f.mending, "mend", "how dead reckoning puts a wrong guess right")
	set.StringVar(&f.frameLog, "frame-log", "", "write every frame to this `file`, as JSON Lines")
	f.link.Register(set)
}

// Launcher starts the sessions of one run, which share its flags and its frame log.
// Its methods may be called from any goroutine.
type Launcher struct {
	flags      *Flags
	conditions link.Conditions
	log        *jsonlog.FrameLog // nil for none
}

// Open reads and creates the files that the flags name. Its links have the given
// conditions, unless the flags say otherwise.
func (f *Flags) Open(conditions link.Conditions) (l *Launcher, err error) {
	if f.Connect != "" {
		if err := client.CheckAddress(f.Connect); err != nil {
			return nil, cli.BadInput(fmt.Errorf("--connect: %w", err))
		}
	}
	l = &Launcher{flags: f}
	if l.conditions, err = f.link.Conditions(conditions); err != nil {
		return nil, err
	}
	if f.frameLog != "" {
		if l.log, err = jsonlog.CreateFrameLog(f.frameLog); err != nil {
			return nil, cli.BadInput(err)
		}
	}
	return l, nil
}

// OnFrame is to be called with every view.
func (l *Launcher) OnFrame(v *client.View) {
	if l.log != nil {
		l.log.Write(v)
	}
}

// Close flushes the frame log.
func (l *Launcher) Close() error {
	if l.log == nil {
		return nil
	}
	return l.log.Close()
}

// Session is a connected client, and all that was started for it.
type Session struct {
	Client *client.Client
	Link   *link.Link
	// OnFrame is its launcher's.
	OnFrame func(*client.View)

	release func() error // ends what was started
}

// Join is [Launcher.Join] for a run of one session, whose closing ends the frame log.
func (f *Flags) Join(ctx context.Context) (*Session, error) {
	l, err := f.Open(link.Conditions{})
	if err != nil {
		return nil, err
	}
	s, err := l.Join(ctx)
	if err != nil {
		return nil, errors.Join(err, l.Close())
	}
	s.release = l.Close
	return s, nil
}

// Join connects to the host that the flags name.
func (l *Launcher) Join(ctx context.Context) (*Session, error) {
	dir, err := cli.ConfigDir()
	if err != nil {
		return nil, err
	}
	return l.dial(ctx, client.Options{Address: l.flags.Connect, KnownHosts: filepath.Join(dir, "known_hosts")})
}

// Local starts a host in this process and connects to it, over real QUIC on
// loopback. The options need only say what to play.
func (l *Launcher) Local(ctx context.Context, options host.Options) (*Session, error) {
	options.Address = "127.0.0.1:0"
	h, err := host.Listen(options)
	if err != nil {
		return nil, err
	}
	// The host outlives ctx, so that its client leaves first.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error, 1)
	go func() { served <- h.Serve(serving) }()
	stopHost := func() error { stop(); return <-served }

	s, err := l.dial(ctx, client.Options{Address: h.JoinString(h.Addr().String())})
	if err != nil {
		return nil, errors.Join(err, stopHost())
	}
	s.release = stopHost
	return s, nil
}

func (l *Launcher) dial(ctx context.Context, options client.Options) (*Session, error) {
	options.Link = link.New(l.conditions, rand.Uint64())
	c, err := client.Dial(ctx, options)
	if err != nil {
		return nil, err
	}
	c.SetPrediction(bool(l.flags.prediction))
	c.SetFollowing(l.flags.following.Value)
	c.SetMending(l.flags.mending.Value)
	return &Session{Client: c, Link: options.Link, OnFrame: l.OnFrame, release: func() error { return nil }}, nil
}

// Close leaves the match, and ends what was started for it.
func (s *Session) Close() error {
	s.Client.Close()
	return s.release()
}
