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
	"example.com/headstart/net/local"
)

// Local starts a host in this process and connects to it. The options need only say what to play.
func (l *Launcher) Local(ctx context.Context, options online.HostOptions, settings knob.Settings) (*Session, error) {
	options.Sync = HostSync(settings.TickRate, settings.Sync)
	h, err := online.Start(options)
	if err != nil {
		return nil, err
	}
	s, err := l.serve(ctx, h, Login{Name: l.flags.Name}, settings.Link)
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
	h, err := online.Start(options)
	if errors.Is(err, host.ErrKeyNotSaved) {
		// Friends are sent a join string, which names whatever key the host has.
		slog.Warn("hosting under a key that will not be kept", "cause", err)
		options.KeyFile = ""
		h, err = online.Start(options)
	}
	if err != nil {
		return nil, err
	}
	return l.serve(ctx, h, login, l.remote)
}

// serve joins a host, which then lasts as long as the session.
func (l *Launcher) serve(ctx context.Context, h *local.Host, login Login, conditions link.Conditions) (*Session, error) {
	joining := h.ClientOptions()
	joining.Name, joining.Password = login.Name, login.Password
	s, err := l.dial(ctx, joining, conditions)
	if err != nil {
		return nil, errors.Join(err, h.Close())
	}
	s.Host, s.release = h.Host, h.Close
	return s, nil
}
