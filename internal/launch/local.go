package launch

import (
	"context"
	"errors"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/local"
)

// Local starts a host in this process and connects to it. The options need only say what to play.
func (l *Launcher) Local(ctx context.Context, options online.HostOptions, settings knob.Settings) (*Session, error) {
	options.Sync = HostSync(settings.TickRate, settings.Sync)
	h, err := online.Start(options)
	if err != nil {
		return nil, err
	}
	return l.joinOwn(ctx, h, h.Close, Login{Name: l.login.Name}, settings)
}

// joinOwn joins a host in this process, which is stopped when the session ends.
func (l *Launcher) joinOwn(ctx context.Context, h *local.Host, stop func() error, login Login, settings knob.Settings) (*Session, error) {
	joining := h.ClientOptions()
	joining.Name, joining.Password = login.Name, login.Password
	s, err := l.dial(ctx, joining, settings)
	if err != nil {
		return nil, errors.Join(err, stop())
	}
	s.Host, s.stop = h, stop
	return s, nil
}
