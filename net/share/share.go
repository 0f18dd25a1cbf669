// Package share opens a host to others. One call hosts a game, serves its page and WebSockets,
// lists it on the local network, and has the home router forward its ports:
//
//	err := share.Serve(ctx, game, host.Options{Address: ":7777"},
//		share.Options{Page: webpage.Options{Dir: "page"}, Announce: true, MapPort: true})
//
// [Start] is the same for a program that goes on to play, and [Spread] for one that starts its host itself.
package share

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"example.com/headstart/net/certs"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/host"
	"example.com/headstart/net/local"
	"example.com/headstart/net/sim"
	"example.com/headstart/net/webpage"
)

// Options say how others are to find a host. The zero value tells nobody of it, and asks nothing of any router.
type Options struct {
	// Page is what browsers are served, at the TCP address PageAddress, such as ":443". By default that has
	// the game's number. With HTTPS the game shows the same certificate, and it is kept renewed. [Spread] reads neither.
	Page        webpage.Options
	PageAddress string
	// Announce lists the host on the local network, under Name. By default that is the machine's name.
	Announce bool
	Name     string
	// MapPort asks the router at once, as [Reach.MapPort] does.
	MapPort bool
	// Logger hears where the host is, and what the router said. By default it is the host's.
	Logger *slog.Logger
}

// Host is one that is open to others, and is being served in the background.
type Host struct {
	*local.Host
	*Reach

	stop func() error
}

// Serve hosts a game until ctx ends or the process gets SIGINT or SIGTERM, which would otherwise
// leave the router's ports open. A program with other plans for those signals calls [Start].
func Serve[S, H, O any](ctx context.Context, game *sim.Game[S, H, O], hosting host.Options, options Options) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	h, err := Start(game, hosting, options)
	if err != nil {
		return err
	}
	<-ctx.Done()
	stop() // a second signal ends the process at once
	return h.Close()
}

// Start hosts a game until [Host.Close]. By default it listens on port 7777.
func Start[S, H, O any](game *sim.Game[S, H, O], hosting host.Options, options Options) (*Host, error) {
	log, web := cmp.Or(options.Logger, hosting.Logger, slog.New(slog.DiscardHandler)), options.Page
	if options.Logger, web.Logger = log, cmp.Or(web.Logger, log); web.HTTPS != nil {
		hosting.Certificate = web.HTTPS.Current()
	} else if hosting.Certificate != nil {
		web.HTTPS = certs.Fixed(hosting.Certificate)
	}
	page, err := webpage.Open(web)
	if err != nil {
		return nil, err
	}
	// The page answers for the host's browsers only once it has started, which is after the host.
	started := make(chan struct{})
	hosting.AllowPage = func(origin, dialled string) bool { <-started; return page.Allows(origin, dialled) }
	hosting.Address = cmp.Or(hosting.Address, ":7777")
	h, err := local.Start(game, hosting)
	if err != nil {
		return nil, err
	}
	listener, err := listenBeside(h.Addr().(*net.UDPAddr), options.PageAddress, log)
	if err == nil {
		err = page.Start(listener, h.Host)
	}
	if close(started); err != nil {
		return nil, errors.Join(fault.Errorf("webpage.cannot_serve", "cannot serve the page: %w", err), h.Close())
	}
	var keeping sync.WaitGroup
	ctx, end := context.WithCancel(context.Background())
	if web.HTTPS != nil {
		keeping.Go(func() { web.HTTPS.Keep(ctx, log, h.SetCertificate) })
	}
	log.Info("hosting", "join", h.JoinString(Addresses(h.Addr())[0]), "page", page.SharedURL())
	reach := Spread(h.Host, page, options)
	return &Host{h, reach, sync.OnceValue(func() error {
		end()
		keeping.Wait()
		// Players are told first, while the ways that they came by are still open.
		err := errors.Join(h.Close(), page.Close())
		reach.Close()
		return err
	})}, nil
}

// listenBeside takes the address that was chosen, or else the TCP port of the game's number. Any other will do for links, since they name it.
func listenBeside(game *net.UDPAddr, chosen string, log *slog.Logger) (net.Listener, error) {
	listener, err := net.Listen("tcp", cmp.Or(chosen, game.String()))
	if err == nil || chosen != "" {
		return listener, err
	}
	log.Warn("the page is on another port than the game, so a player whose UDP is blocked must join by its link", "cause", err)
	return net.Listen("tcp", (&net.TCPAddr{IP: game.IP, Zone: game.Zone}).String())
}

// Close stops the host, says goodbye to the network and removes the router's mappings. It waits for all that.
func (h *Host) Close() error { return h.stop() }
