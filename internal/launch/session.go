package launch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// maxHosts is the most that one --connect may choose among.
const maxHosts = 32

// Session is a connected client, and all that was started for it.
type Session struct {
	Client *online.Client
	Link   *link.Link
	// Host is the one in this process, or nil if the client has joined another.
	Host *host.Host
	// OnFrame is its launcher's.
	OnFrame func(*online.View)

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
func findMatch(ctx context.Context, c *online.Client) error {
	switch lobby := c.Lobby(); {
	case !lobby.Open:
		return nil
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
	return l.JoinAt(ctx, l.flags.Connect, l.flags.Login())
}

// JoinAt connects to a host or, given several with commas between, to the nearest that has room.
func (l *Launcher) JoinAt(ctx context.Context, addresses string, login Login) (*Session, error) {
	options := client.Options{Address: addresses, Name: login.Name, Password: login.Password}
	options.KnownHosts, options.Tokens = Memory()
	if list := strings.Split(addresses, ","); len(list) > 1 {
		var err error
		if options, err = online.Nearest(ctx, list, options); err != nil {
			return nil, err
		}
		slog.Info("joining the nearest host that has room", "address", options.Address)
	}
	return l.dial(ctx, options, l.remote)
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

func (l *Launcher) dial(ctx context.Context, options client.Options, conditions link.Conditions) (*Session, error) {
	options.Link = link.New(conditions, rand.Uint64())
	c, err := online.Dial(ctx, options)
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
