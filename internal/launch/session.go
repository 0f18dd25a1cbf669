package launch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"path/filepath"
	"strings"
	"time"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// maxHosts is the most that one --connect may choose among.
const maxHosts = 32

// Session is a connected client, and all that was started for it.
type Session struct {
	Client *client.Client
	Link   *link.Link
	// Host is the one in this process, or nil if the client has joined another.
	Host *host.Host
	// OnFrame is its launcher's.
	OnFrame func(*client.View)

	release func() error // ends what was started
}

// Login is who joins a host.
type Login struct{ Name, Password string }

// CheckAddresses reports what is wrong with a list of addresses, with commas between.
func CheckAddresses(list string) error {
	addresses := strings.Split(list, ",")
	if len(addresses) > maxHosts {
		return fmt.Errorf("%d hosts; the limit is %d", len(addresses), maxHosts)
	}
	for _, address := range addresses {
		if err := client.CheckAddress(address); err != nil {
			return err
		}
	}
	return nil
}

// Join is [Launcher.Join] for a run of one session, whose closing ends the frame
// log. On a host with a lobby, it goes on until the client is in a match.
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
	if err := findMatch(ctx, s.Client); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// findMatch takes back the client's seat if one is kept for it, or else starts a match against bots.
func findMatch(ctx context.Context, c *client.Client) error {
	switch lobby := c.Lobby(); {
	case !lobby.Open:
		return nil
	case lobby.Offer != "":
		c.Reclaim()
	default:
		c.CreateRoom("")
		c.SetReady(true)
	}
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for c.Frame() == nil && c.Err() == nil {
		for _, m := range c.Lobby().Messages {
			if m.From == "" {
				return fmt.Errorf("the host starts no match: %s", m.Text)
			}
		}
		select {
		case <-poll.C:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return c.Err()
}

// Join connects to the host that the flags name.
func (l *Launcher) Join(ctx context.Context) (*Session, error) {
	return l.JoinAt(ctx, l.flags.Connect, Login{l.flags.Name, l.flags.Password})
}

// JoinAt connects to a host or, given several with commas between, to the nearest that has room.
func (l *Launcher) JoinAt(ctx context.Context, addresses string, login Login) (*Session, error) {
	dir, err := cli.ConfigDir()
	if err != nil {
		return nil, err
	}
	options := client.Options{
		Address: addresses, Name: login.Name, Password: login.Password,
		KnownHosts: filepath.Join(dir, cli.KnownHostsFile), Tokens: filepath.Join(dir, "seats"),
	}
	if list := strings.Split(addresses, ","); len(list) > 1 {
		if options.Address, err = client.Nearest(ctx, list, options); err != nil {
			return nil, err
		}
		slog.Info("joining the nearest host that has room", "address", options.Address)
	}
	return l.dial(ctx, options, l.remote)
}

// Local starts a host in this process and connects to it, over real QUIC on
// loopback. The options need only say what to play.
func (l *Launcher) Local(ctx context.Context, options host.Options, settings knob.Settings) (*Session, error) {
	options.Address, options.Sync = "127.0.0.1:0", HostSync(settings.TickRate, settings.Sync)
	s, err := l.serve(ctx, options, Login{Name: l.flags.Name}, settings.Link)
	if err == nil {
		settings.Tune(s.Client)
	}
	return s, err
}

// Share starts a host that others can join, and connects to it. It has a lobby,
// listens at the options' address, and uses the key that cmd/host would.
func (l *Launcher) Share(ctx context.Context, options host.Options, login Login) (*Session, error) {
	dir, err := cli.ConfigDir()
	if err != nil {
		return nil, err
	}
	options.Lobby, options.Password, options.KeyFile = true, login.Password, filepath.Join(dir, cli.HostKeyFile)
	return l.serve(ctx, options, login, l.remote)
}

func (l *Launcher) serve(ctx context.Context, options host.Options, login Login, conditions link.Conditions) (*Session, error) {
	var socket func() net.PacketConn
	options.Socket, socket = localSockets()
	h, err := host.Listen(options)
	if err != nil {
		return nil, err
	}
	// The host outlives ctx, so that its client leaves first.
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	served := make(chan error, 1)
	go func() { served <- h.Serve(serving) }()
	stopHost := func() error { stop(); return <-served }

	address := *h.Addr().(*net.UDPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	joining := client.Options{Address: h.JoinString(address.String()), Name: login.Name, Password: login.Password, Socket: socket}
	s, err := l.dial(ctx, joining, conditions)
	if err != nil {
		return nil, errors.Join(err, stopHost())
	}
	s.Host, s.release = h, stopHost
	return s, nil
}

func (l *Launcher) dial(ctx context.Context, options client.Options, conditions link.Conditions) (*Session, error) {
	options.Link = link.New(conditions, rand.Uint64())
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
