package launch

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/local"
)

// maxHosts is the most that one --connect may choose among.
const maxHosts = 32

// Session is a connected client, and all that was started for it.
type Session struct {
	Client *online.Client
	Link   *link.Link
	// Host is the one in this process, or nil if the client has joined another.
	Host *local.Host

	stop func() error // stops that host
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

// FindMatch takes back the client's seat if one is kept for it, or else starts a match against bots.
// It returns once the client is in a match: at once, if the host has no lobby.
func (s *Session) FindMatch(ctx context.Context) error {
	c := s.Client
	switch lobby := c.Lobby(); {
	case !lobby.Open:
		return nil
	case lobby.Room != nil && lobby.Room.Playing: // an invite has led there
	case lobby.Room != nil:
		lobby.SetReady(true)
	case lobby.Offer != "":
		lobby.Reclaim()
	default:
		lobby.CreateRoom("")
		lobby.SetReady(true)
	}
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for c.Frame() == nil && c.Err() == nil {
		for _, m := range c.Lobby().Messages {
			if m.Refusal {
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

// Join connects to a host or, given several with commas between, to the nearest that has room.
func (l *Launcher) Join(ctx context.Context, addresses string, login Login) (*Session, error) {
	settings, err := l.Override(knob.Default())
	if err != nil {
		return nil, err
	}
	return l.JoinWith(ctx, addresses, login, settings)
}

// JoinWith is [Launcher.Join] with these settings in place of the flags'.
func (l *Launcher) JoinWith(ctx context.Context, addresses string, login Login, settings knob.Settings) (_ *Session, err error) {
	options := client.Options{Address: addresses, Name: login.Name, Password: login.Password, OnlyWebSocket: l.socket, Briefing: l.Briefings}
	options.KnownHosts, options.Tokens = Memory()
	if list := strings.Split(addresses, ","); len(list) > 1 {
		if options, err = online.Nearest(ctx, list, options); err != nil {
			return nil, err
		}
		slog.Info("joining the nearest host that has room", "address", options.Address)
	}
	return l.dial(ctx, options, settings)
}

// Memory returns where a client keeps hosts' keys and its own seats. Without a settings folder, that is nowhere.
func Memory() (knownHosts, tokens string) {
	dir, err := cli.ConfigDir()
	if err != nil {
		slog.Warn("the host's key will be remembered only for this run", "cause", err)
		return "", ""
	}
	return filepath.Join(dir, cli.KnownHostsFile), filepath.Join(dir, "seats")
}

func (l *Launcher) dial(ctx context.Context, options client.Options, settings knob.Settings) (*Session, error) {
	options.Link, options.Replays = link.New(settings.Link, l.seed.Add(1)), l.Replays
	c, err := online.Dial(ctx, options)
	if err != nil {
		return nil, err
	}
	settings.Tune(c)
	return &Session{Client: c, Link: options.Link}, nil
}

// Close leaves the match, and ends what was started for it.
func (s *Session) Close() error {
	if s.Client.Close(); s.Host == nil {
		return nil
	}
	return s.stop()
}
