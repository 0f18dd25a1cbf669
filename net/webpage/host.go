package webpage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"

	"example.com/headstart/net/certs"
	"example.com/headstart/net/host"
	"example.com/headstart/net/sim"
)

// Serve hosts a game until ctx ends, for windows and browsers alike. The game is on the UDP
// port of the options' address, and the page in dir on the TCP port of the same number. If dir
// is empty, nothing is served over TCP. The options' Logger is told where both are.
func Serve[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], dir string, options host.Options) error {
	if dir != "" {
		return ServeWith(ctx, game, "", Options{Dir: dir}, options)
	}
	h, err := host.Listen(game, options)
	if err != nil {
		return err
	}
	if options.Logger != nil {
		options.Logger.Info("hosting", "address", h.Addr().String())
	}
	return h.Serve(ctx)
}

// ServeWith is [Serve] for a public host. The page is at a TCP address, such as ":443", or at the game's
// if that is empty. With HTTPS, the page and the game show the same certificate, and it is kept renewed.
func ServeWith[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], address string, web Options, options host.Options) error {
	log := cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if web.Logger = cmp.Or(web.Logger, log); web.HTTPS != nil {
		options.Certificate = web.HTTPS.Current()
	} else if options.Certificate != nil {
		web.HTTPS = certs.Fixed(options.Certificate)
	}
	page, err := Open(web)
	if err != nil {
		return err
	}
	defer page.Close()
	options.AllowPage = page.Allows
	h, err := host.Listen(game, options)
	if err != nil {
		return err
	}
	var keeping sync.WaitGroup
	defer keeping.Wait()
	ctx, end := context.WithCancel(ctx)
	defer end()
	listener, err := net.Listen("tcp", cmp.Or(address, h.Addr().String()))
	if err == nil {
		err = page.Start(listener, h)
	}
	if err != nil {
		end() // serving is what closes a host's socket
		return errors.Join(fmt.Errorf("cannot serve the page: %w", err), h.Serve(ctx))
	}
	if web.HTTPS != nil {
		keeping.Go(func() { web.HTTPS.Keep(ctx, log, h.SetCertificate) })
	}
	log.Info("serving the page", "url", page.SharedURL())
	log.Info("hosting", "address", h.Addr().String())
	return h.Serve(ctx)
}
