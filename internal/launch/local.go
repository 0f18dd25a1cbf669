package launch

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// Local starts a host in this process and connects to it. The options need only say what to play.
func (l *Launcher) Local(ctx context.Context, options online.HostOptions, settings knob.Settings) (*Session, error) {
	return l.serve(ctx, options, Login{Name: l.login.Name}, settings)
}

// Share starts a host that others can join, and connects to it. It has a lobby,
// listens at the options' address, and uses the key that cmd/host would.
func (l *Launcher) Share(ctx context.Context, options online.HostOptions, login Login) (*Session, error) {
	settings, err := l.settle(nil, link.Conditions{})
	if err != nil {
		return nil, err
	}
	options.Lobby, options.Password = true, login.Password
	if dir, err := cli.ConfigDir(); err == nil {
		options.KeyFile = filepath.Join(dir, cli.HostKeyFile)
	}
	s, err := l.serve(ctx, options, login, settings)
	if errors.Is(err, host.ErrKeyNotSaved) {
		// Friends are sent a join string, which names whatever key the host has.
		slog.Warn("hosting under a key that will not be kept", "cause", err)
		options.KeyFile = ""
		return l.serve(ctx, options, login, settings)
	}
	return s, err
}

// serve starts a host, which lasts as long as the session, and joins it.
func (l *Launcher) serve(ctx context.Context, options online.HostOptions, login Login, settings knob.Settings) (*Session, error) {
	options.Sync = HostSync(settings.TickRate, settings.Sync)
	h, err := online.Start(options)
	if err != nil {
		return nil, err
	}
	joining := h.ClientOptions()
	joining.Name, joining.Password = login.Name, login.Password
	s, err := l.dial(ctx, joining, settings)
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	s.Host = h
	return s, nil
}
