// Package local runs a host in the player's own process. It speaks real QUIC to its
// clients, but on sockets in memory, so local play takes the same path as any other.
package local

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"net"
	"os"
	"sync"
	"sync/atomic"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/pace"
	"example.com/headstart/net/sim"
)

// Host is a host that is being served in the background.
type Host struct {
	*host.Host
	// Pace is the clock that the options gave it, if any.
	Pace *pace.Clock

	socket func() net.PacketConn // nil if it is on the real network
	stop   func() error
}

// Start starts a host. Unless the options give an Address or a Socket, no other program can reach it.
func Start[S, H, O any](game *sim.Game[S, H, O], options host.Options) (*Host, error) {
	h := Host{Pace: options.Pace}
	if options.Address == "" && options.Socket == nil {
		h.socket = newNetwork()
		options.Socket = h.socket()
	}
	var err error
	if h.Host, err = host.Listen(game, options); err != nil {
		return nil, err
	}
	serving, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- h.Serve(serving) }()
	h.stop = sync.OnceValue(func() error { cancel(); return <-served })
	return &h, nil
}

// newNetwork returns a maker of sockets that can reach each other. Each has an
// address of its own, as a host limits the clients that come from one.
func newNetwork() func() net.PacketConn {
	var router simnet.PerfectRouter
	var made atomic.Uint32
	return func() net.PacketConn {
		n := made.Add(1)
		return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(127, byte(n>>16), byte(n>>8), byte(n)), Port: 1}, &router)
	}
}

// ClientOptions returns the options with which a client in this process joins the host.
func (h *Host) ClientOptions() client.Options {
	address := *h.Addr().(*net.UDPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return client.Options{Address: h.JoinString(address.String()), Socket: h.socket, Pace: h.Pace}
}

// Close stops the host, and waits for that. Close its clients first.
func (h *Host) Close() error { return h.stop() }

// Session is a client, playing on a host of its own.
type Session[S, H, O any] struct {
	*client.Client[S, H, O]
	Host *Host
	// Link lies between the two. Its conditions can be changed during play.
	Link *link.Link

	replay *os.File // that is being watched, if one is
}

// Play starts a match and joins it as its first player, over an imitated link. The
// host's warnings, such as a panic in the game's step, go to standard error. The session's Host.Pace pauses, steps and slows it all.
func Play[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], conditions link.Conditions) (*Session[S, H, O], error) {
	warnings := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	h, err := Start(game, host.Options{Logger: warnings, Pace: pace.New()})
	if err != nil {
		return nil, err
	}
	options := h.ClientOptions()
	options.Link = link.New(conditions, rand.Uint64())
	c, err := client.Dial(ctx, game, options)
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return &Session[S, H, O]{Client: c, Host: h, Link: options.Link}, nil
}

// Close ends the client, and then the host.
func (s *Session[S, H, O]) Close() error {
	s.Client.Close()
	if s.replay != nil {
		defer s.replay.Close() // it is only read
	}
	return s.Host.Close()
}
