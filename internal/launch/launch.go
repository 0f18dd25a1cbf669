// Package launch turns the flags that the window and the lab share into a connected client.
package launch

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/jsonlog"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// Flags are the flags of any client.
type Flags struct {
	Connect    string
	prediction cli.Switch
	frameLog   string
	link       cli.LinkFlags
}

// Register declares the flags.
func (f *Flags) Register(set *pflag.FlagSet) {
	f.prediction = true
	set.StringVar(&f.Connect, "connect", "", "join the host at this `address` (port 7777 unless given)")
	set.Var(&f.prediction, "prediction", "whether own units move before the host has answered")
	set.StringVar(&f.frameLog, "frame-log", "", "write every frame to this `file`, as JSON Lines")
	f.link.Register(set)
}

// Session is a connected client, and all that was started for it.
type Session struct {
	Client *client.Client
	Link   *link.Link
	// OnFrame is to be called with every view.
	OnFrame func(*client.View)

	closers []func() error
}

// Join connects to the host that the flags name.
func (f *Flags) Join(ctx context.Context) (*Session, error) {
	if err := client.CheckAddress(f.Connect); err != nil {
		return nil, cli.BadInput(fmt.Errorf("--connect: %w", err))
	}
	return f.open(ctx, link.Conditions{}, func(*Session) (client.Options, error) {
		dir, err := cli.ConfigDir()
		return client.Options{Address: f.Connect, KnownHosts: filepath.Join(dir, "known_hosts")}, err
	})
}

// Local starts a host in this process and connects to it, over real QUIC on
// loopback. The link has the given conditions, unless the flags say otherwise.
func (f *Flags) Local(ctx context.Context, s *scenario.Scenario, conditions link.Conditions) (*Session, error) {
	return f.open(ctx, conditions, func(session *Session) (client.Options, error) {
		h, err := host.Listen(host.Options{Address: "127.0.0.1:0", Scenario: s})
		if err != nil {
			return client.Options{}, err
		}
		// The host outlives ctx, so that its client leaves first.
		serving, stop := context.WithCancel(context.WithoutCancel(ctx))
		served := make(chan error, 1)
		go func() { served <- h.Serve(serving) }()
		session.closers = append(session.closers, func() error { stop(); return <-served })
		return client.Options{Address: h.Addr().String(), Fingerprint: h.Fingerprint()}, nil
	})
}

func (f *Flags) open(ctx context.Context, conditions link.Conditions, find func(*Session) (client.Options, error)) (_ *Session, err error) {
	s := &Session{OnFrame: func(*client.View) {}}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.Close())
		}
	}()
	if s.Link, err = f.link.Link(conditions); err != nil {
		return nil, err
	}
	if f.frameLog != "" {
		log, err := jsonlog.CreateFrameLog(f.frameLog)
		if err != nil {
			return nil, cli.BadInput(err)
		}
		s.OnFrame, s.closers = log.Write, append(s.closers, log.Close)
	}
	options, err := find(s)
	if err != nil {
		return nil, err
	}
	options.Link = s.Link
	if s.Client, err = client.Dial(ctx, options); err != nil {
		return nil, err
	}
	s.Client.SetPrediction(bool(f.prediction))
	s.closers = append(s.closers, func() error { s.Client.Close(); return nil })
	return s, nil
}

// Close leaves the match, stops a local host and flushes the frame log.
func (s *Session) Close() (err error) {
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer())
	}
	return err
}
