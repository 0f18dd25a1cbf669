//go:build !js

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
	"example.com/headstart/net/share"
)

// Share starts a host that others can join, and connects to it. It has a lobby,
// listens at the options' address, and uses the key that cmd/host would.
func (l *Launcher) Share(ctx context.Context, options online.HostOptions, sharing share.Options, login Login) (*Session, *share.Reach, error) {
	settings, err := l.Override(knob.Default())
	if err != nil {
		return nil, nil, err
	}
	options.Lobby, options.Password, options.Sync = true, login.Password, HostSync(settings.TickRate, settings.Sync)
	if dir, err := cli.ConfigDir(); err == nil {
		options.KeyFile = filepath.Join(dir, cli.HostKeyFile)
	}
	game, err := options.Game()
	if err != nil {
		return nil, nil, err
	}
	h, err := share.Start(game, options.Library(), sharing)
	if errors.Is(err, host.ErrKeyNotSaved) {
		// Friends are sent a join string, which names whatever key the host has.
		slog.Warn("hosting under a key that will not be kept", "cause", err)
		options.KeyFile = ""
		h, err = share.Start(game, options.Library(), sharing)
	}
	if err != nil {
		return nil, nil, err
	}
	s, err := l.joinOwn(ctx, h.Host, h.Close, login, settings)
	return s, h.Reach, err
}
