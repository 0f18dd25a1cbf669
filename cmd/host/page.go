package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"example.com/headstart/internal/cli"
	"example.com/headstart/net/certs"
	"example.com/headstart/net/host"
	"example.com/headstart/net/webpage"
	"example.com/headstart/web"
)

// pageAddress returns where the page is served, or is empty if it is not.
func (f *flags) pageAddress() string {
	if f.http == "" && f.domain != "" {
		return ":443"
	}
	return string(f.http)
}

// pageOptions returns what the flags say of the page.
func (f *flags) pageOptions() (o webpage.Options, err error) {
	o = webpage.Options{Dir: f.web, Files: web.Built(), Build: web.Build, PublicURL: f.publicURL, Logger: slog.Default()}
	for _, name := range []string{"web", "public-url", "trusted-proxy"} {
		if f.given.Changed(name) && f.pageAddress() == "" {
			return o, fmt.Errorf("--%s needs --http, the address to serve the page at, such as 127.0.0.1:8080", name)
		}
	}
	if _, err := webpage.ParsePublicURL(f.publicURL); err != nil && f.given.Changed("public-url") {
		return o, fmt.Errorf("--public-url: %w", err)
	}
	for _, text := range f.trustedProxies {
		proxy, err := webpage.ParseProxy(text)
		if err != nil {
			return o, fmt.Errorf("--trusted-proxy: %w", err)
		}
		o.TrustedProxies = append(o.TrustedProxies, proxy)
	}
	return o, nil
}

// openPage reads the page for browsers. It returns nil if none is asked for.
func (f *flags) openPage(o webpage.Options, keeper *certs.Keeper, game net.Addr) (*webpage.Server, error) {
	if f.pageAddress() == "" {
		return nil, nil
	}
	if o.HTTPS = keeper; f.advertise != "" {
		o.PublicGame = f.advertise.On(game)
	}
	page, err := webpage.Open(o)
	if errors.Is(err, webpage.ErrNoPage) {
		err = fmt.Errorf("%w. Give the folder web of an archive, or make the page with `scripts/build-web %s`", err, f.web)
	}
	if err != nil {
		return nil, cli.BadInput(fmt.Errorf("--web: %w", err))
	}
	if o.Dir == "" && o.Files == nil {
		slog.Warn("this build has no page in it, so browsers cannot play: make one with `" + web.Build + "`, and give --web bin/web")
	}
	return page, nil
}

func (f *flags) servePage(page *webpage.Server, h *host.Host) error {
	listener, err := net.Listen("tcp", f.pageAddress())
	if errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("cannot serve the page: give the host the right to use that port (on Linux, CAP_NET_BIND_SERVICE), or give --http another (%w)", err)
	} else if err != nil {
		return fmt.Errorf("cannot serve the page: give --http another address or port (%w)", err)
	}
	return page.Start(listener, h)
}
