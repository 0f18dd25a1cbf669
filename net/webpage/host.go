package webpage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"example.com/headstart/net/host"
	"example.com/headstart/net/sim"
)

// Serve hosts a game until ctx ends, for windows and browsers alike. The game is on the UDP
// port of the options' address, and the page in dir on the TCP port of the same number. If dir
// is empty there is no page. The options' Logger is told where both are.
//
// Browsers on other machines need HTTPS, and so the options' Certificate.
func Serve[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], dir string, options host.Options) error {
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	var page *Server
	if dir != "" {
		var err error
		if page, err = Open(dir, options.Certificate); err != nil {
			return err
		}
		defer page.Close()
		options.AllowPage = page.Allows
	}
	h, err := host.Listen(game, options)
	if err != nil {
		return err
	}
	if page != nil {
		listener, err := net.Listen("tcp", h.Addr().String())
		if err != nil {
			ended, end := context.WithCancel(ctx)
			end() // serving is what closes a host's socket
			return errors.Join(fmt.Errorf("cannot serve the page: %w", err), h.Serve(ended))
		}
		page.Start(listener, h)
		options.Logger.Info("serving the page", "url", page.URL())
		if options.Certificate == nil && !page.page.Addr().IsLoopback() {
			options.Logger.Warn("browsers on other machines will not run the game: they need HTTPS, and the host has no certificate")
		}
	}
	options.Logger.Info("hosting", "address", h.Addr().String())
	return h.Serve(ctx)
}
