package launch

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"path/filepath"
	"sync/atomic"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

var loopback = net.IPv4(127, 0, 0, 1)

// Local starts a host in this process and connects to it. They speak real QUIC, but
// on sockets in memory, which no other program can reach. The options need only say what to play.
func (l *Launcher) Local(ctx context.Context, options online.HostOptions, settings knob.Settings) (*Session, error) {
	var router simnet.PerfectRouter
	var ports atomic.Int32
	socket := func() net.PacketConn {
		return simnet.NewBlockingSimConn(&net.UDPAddr{IP: loopback, Port: int(ports.Add(1))}, &router)
	}
	options.Socket, options.Sync = socket(), HostSync(settings.TickRate, settings.Sync)
	h, err := online.Listen(options)
	if err != nil {
		return nil, err
	}
	s, err := l.serve(ctx, h, client.Options{Name: l.flags.Name, Socket: socket}, settings.Link)
	if err == nil {
		settings.Tune(s.Client)
	}
	return s, err
}

// Share starts a host that others can join, and connects to it. It has a lobby,
// listens at the options' address, and uses the key that cmd/host would.
func (l *Launcher) Share(ctx context.Context, options online.HostOptions, login Login) (*Session, error) {
	options.Lobby, options.Password = true, login.Password
	if dir, err := cli.ConfigDir(); err == nil {
		options.KeyFile = filepath.Join(dir, cli.HostKeyFile)
	}
	h, err := online.Listen(options)
	if errors.Is(err, host.ErrKeyNotSaved) {
		// Friends are sent a join string, which names whatever key the host has.
		slog.Warn("hosting under a key that will not be kept", "cause", err)
		options.KeyFile = ""
		h, err = online.Listen(options)
	}
	if err != nil {
		return nil, err
	}
	return l.serve(ctx, h, client.Options{Name: login.Name, Password: login.Password}, l.remote)
}

// serve runs a host for as long as the session that it returns.
func (l *Launcher) serve(ctx context.Context, h *host.Host, joining client.Options, conditions link.Conditions) (*Session, error) {
	// The host outlives ctx, so that its client leaves first.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error, 1)
	go func() { served <- h.Serve(serving) }()
	stopHost := func() error { stop(); return <-served }

	address := *h.Addr().(*net.UDPAddr)
	if address.IP.IsUnspecified() {
		address.IP = loopback
	}
	joining.Address = h.JoinString(address.String())
	s, err := l.dial(ctx, joining, conditions)
	if err != nil {
		return nil, errors.Join(err, stopHost())
	}
	s.Host, s.release = h, stopHost
	return s, nil
}
