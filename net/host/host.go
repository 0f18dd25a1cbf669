// Package host runs the authoritative simulation and serves it over QUIC.
//
// One goroutine steps the match and never touches a socket. Each client has a
// reader that leaves its inputs in an inbox, and a sender that takes only the
// latest snapshot, so no client's link can hold up a tick.
package host

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/link"
)

// Options say where a host listens and what it plays.
type Options struct {
	// Address is the UDP address to listen on, such as ":7777".
	Address string
	// Socket, if set, is used instead of Address. The host closes it.
	Socket net.PacketConn
	// Link, if set, delays and drops the traffic of every client.
	Link *link.Link
	// KeyFile holds the host's lasting key, and is made if it is missing. If it
	// is empty, the host has a new key that dies with it.
	KeyFile string

	// The match starts when the first client joins, as player 1. It is either a
	// Scenario, whose scripted orders are played for every empty seat, or a Setup,
	// whose empty seats go to bots of the level Bots.
	Scenario *scenario.Scenario
	Setup    *game.Setup
	Bots     bot.Level
	// Sync says how clients are kept in step. Its tick rate overrides the Setup's.
	Sync Sync

	// OnTick, if set, sees the world after each step. It runs on the match's
	// goroutine, so it must be quick, and must not change or keep the world.
	OnTick func(*game.World)
	// Logger hears of clients coming and going. Nil means silence.
	Logger *slog.Logger
}

// Host is a listening host.
type Host struct {
	listener    *transport.Listener
	fingerprint identity.Fingerprint
	match       *match
	log         *slog.Logger
}

// Listen opens the host's socket. Call [Host.Serve] next.
func Listen(options Options) (*Host, error) {
	plan, err := options.plan()
	if err != nil {
		return nil, err
	}
	key, err := loadKey(options.KeyFile)
	if err != nil {
		return nil, err
	}
	listen := transport.ListenOptions{Address: options.Address, Socket: options.Socket, Key: key}
	if options.Link != nil {
		listen.Wrap = options.Link.Wrap
	}
	listener, err := transport.Listen(listen)
	if err != nil {
		return nil, err
	}
	h := &Host{listener: listener, fingerprint: key.Fingerprint(), log: options.Logger}
	if h.log == nil {
		h.log = slog.New(slog.DiscardHandler)
	}
	h.match = newMatch(plan, options.Sync.withDefaults(), options.OnTick)
	return h, nil
}

func (o *Options) plan() (plan, error) {
	switch err := o.Sync.Check(); {
	case err != nil:
		return nil, err
	case (o.Scenario == nil) == (o.Setup == nil):
		return nil, errors.New("a host needs either a scenario or a setup")
	case o.Scenario != nil:
		return scenarioPlan{o.Scenario}, nil
	default:
		return skirmishPlan{*o.Setup, o.Bots}, o.Setup.Check()
	}
}

func loadKey(path string) (*identity.Key, error) {
	if path == "" {
		return identity.NewKey()
	}
	return identity.LoadOrCreateKey(path)
}

// Addr returns the address that the host listens on, with its real port.
func (h *Host) Addr() net.Addr { return h.listener.Addr() }

// Fingerprint identifies the host's key, as clients show and pin it.
func (h *Host) Fingerprint() string { return h.fingerprint.String() }

// Serve runs the host until ctx ends, then tells every client and closes the
// socket. It returns an error only if the socket fails.
func (h *Host) Serve(ctx context.Context) error {
	running, stop := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() { h.match.run(running) })
	for {
		conn, err := h.listener.Accept(running)
		if err != nil {
			stop()
			tasks.Wait()
			if ctx.Err() != nil {
				err = nil
			}
			return errors.Join(err, h.listener.Close())
		}
		tasks.Go(func() { h.attend(running, conn) })
	}
}

// SetSync changes how clients are kept in step, while they play. A new tick
// rate starts the match again. It may be called from any goroutine.
func (h *Host) SetSync(s Sync) error {
	if err := s.Check(); err != nil {
		return err
	}
	h.match.setSync(s.withDefaults())
	return nil
}

// Restart plays the match again from its start, with the same clients. It may be
// called from any goroutine.
func (h *Host) Restart() { h.match.restart() }
