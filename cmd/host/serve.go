package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/jsonlog"
	"example.com/headstart/net/agones"
	"example.com/headstart/net/host"
	"example.com/headstart/net/metrics"
	"example.com/headstart/net/share"
)

func (f *flags) run(ctx context.Context) (err error) {
	if f.logFormat.String() == "json" {
		cli.LogAsJSON()
	}
	options, err := f.options()
	if err != nil {
		return err
	}
	var log *jsonlog.Log
	if f.tickLog != "" {
		options.OnTick = func(world *game.World) { log.WriteTick(world) }
	}
	pageOptions, err := f.pageOptions()
	if err != nil {
		return cli.BadInput(err)
	}
	keeper, err := f.keeper(options.KeyFile)
	if err != nil {
		return cli.BadInput(err)
	}
	fault := func() error { return nil }
	if keeper != nil {
		options.Certificate, fault = keeper.Current(), keeper.Check
		f.advertise = cmp.Or(f.advertise, cli.PublicAddress(keeper.Domain()))
	}
	// The port comes before the store, whose folder and address depend on it.
	if options.Socket, err = host.Bind(string(f.listen)); err != nil {
		return err
	}
	page, err := f.openPage(pageOptions, keeper, options.Socket.LocalAddr())
	if err != nil {
		return err
	}
	if page != nil {
		defer page.Close()
		options.AllowPage = page.Allows
	}
	sidecar, err := agones.FromEnv(slog.Default())
	if err != nil {
		return cli.BadInput(err)
	}
	addresses, err := f.addresses(ctx, options.Socket.LocalAddr(), sidecar)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	store, err := f.openStore(ctx, options.Socket.LocalAddr())
	if err != nil {
		return err
	}
	if store != nil {
		defer func() { err = errors.Join(err, store.close()) }()
		store.Address, options.Fleet = addresses[0], &store.Fleet.Fleet
	}
	h, err := online.Listen(options)
	if err != nil {
		return err
	}

	var announcement strings.Builder // printed only once nothing more can fail
	fmt.Fprintln(&announcement, "listening on", h.Addr())
	if f.metrics != "" {
		listener, err := net.Listen("tcp", string(f.metrics))
		if err != nil {
			return fmt.Errorf("cannot serve metrics: %w", err)
		}
		server := metrics.NewServer(metrics.Source{
			Stats: h.Stats, DroppedLogLines: cli.DroppedLogLines,
			Fault: fault, Draining: func() bool { return ctx.Err() != nil },
		})
		defer server.Close()
		go func() {
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				slog.Error("metrics have stopped", "cause", err)
			}
		}()
		fmt.Fprintf(&announcement, "metrics on http://%s/metrics\n", listener.Addr())
	}
	if page != nil {
		if err := f.servePage(page, h); err != nil {
			return err
		}
		fmt.Fprintln(&announcement, "web on", page.URL())
	}
	// The ports come first: the same command, run twice, must not empty the log
	// of the host that is already running.
	if f.tickLog != "" {
		if log, err = jsonlog.Create("tick log", f.tickLog); err != nil {
			return cli.BadInput(err)
		}
		defer func() { err = errors.Join(err, log.Close()) }()
	}
	announcement.WriteString(joinLines(h, addresses))
	if page != nil && page.SharedURL() != page.URL() {
		fmt.Fprintln(&announcement, "others open", page.SharedURL())
	}
	go announce(announcement.String())
	reach := share.Spread(h, page, share.Options{Announce: f.announce, MapPort: f.mapPort, Logger: slog.Default()})
	defer reach.Close()

	var keeping sync.WaitGroup
	defer keeping.Wait()
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	if keeper != nil {
		renewed := func(certificate *tls.Certificate) {
			before := joinLines(h, addresses)
			if h.SetCertificate(certificate); joinLines(h, addresses) != before {
				go announce(joinLines(h, addresses))
			}
		}
		keeping.Go(func() { keeper.Keep(serving, slog.Default(), renewed) })
	}
	context.AfterFunc(ctx, func() {
		drain(h, time.Duration(f.drain))
		stop()
	})
	if sidecar != nil {
		defer sidecar.Report(agones.Source{Stats: h.Stats, Draining: func() bool { return ctx.Err() != nil }})()
	}
	return h.Serve(serving)
}

func joinLines(h *host.Host, addresses []string) string {
	var lines strings.Builder
	for _, address := range addresses {
		fmt.Fprintln(&lines, "join with", h.JoinString(address))
	}
	return lines.String()
}

// addresses returns where players reach the host, the likeliest first.
func (f *flags) addresses(ctx context.Context, listening net.Addr, sidecar *agones.Sidecar) ([]string, error) {
	switch {
	case f.advertise != "":
		return []string{f.advertise.On(listening)}, nil
	case sidecar != nil && f.nats != "": // a host by itself sends nobody anywhere, so it need not wait to be told
		address, err := sidecar.Address(ctx)
		return []string{address}, err
	}
	return share.Addresses(listening), nil
}

// announce says where the host is. It may block for good, on a pipe that nobody reads.
func announce(text string) {
	if _, err := fmt.Print(text); err != nil {
		slog.Warn("cannot write to standard output", "cause", err, "text", text)
	}
}

// resultTime is how long the players of the last match get to see how it ended.
const resultTime = 2 * time.Second

// drain waits for the matches being played to finish, but no longer than limit.
func drain(h *host.Host, limit time.Duration) {
	if limit == 0 {
		return
	}
	drained, deadline := h.Drain(), time.Now().Add(limit)
	playing := h.Stats().Matches
	slog.Info("draining; a second signal stops the host at once", "matches", playing, "limit", limit.String())
	select {
	case <-drained:
		if playing > 0 {
			time.Sleep(min(resultTime, time.Until(deadline)))
		}
	case <-time.After(limit):
	}
}
