package main

import (
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"

	"example.com/headstart/internal/cli"
	"example.com/headstart/net/host"
	"example.com/headstart/net/webpage"
)

// openPage reads the page for browsers. It returns nil if none is asked for.
func (f *flags) openPage(certificate *tls.Certificate) (*webpage.Server, error) {
	switch {
	case f.http == "" && f.web == "":
		return nil, nil
	case f.web == "":
		return nil, cli.BadInput(errors.New("--http needs --web, the page's folder: web in an archive, or what scripts/build-web made"))
	case f.http == "":
		return nil, cli.BadInput(errors.New("--web needs --http, the address to serve it at, such as 127.0.0.1:8080"))
	}
	page, err := webpage.Open(f.web, certificate)
	if errors.Is(err, webpage.ErrNoPage) {
		err = fmt.Errorf("%w. Give the folder web of an archive, or make the page with `scripts/build-web %s`", err, f.web)
	}
	if err != nil {
		return nil, cli.BadInput(fmt.Errorf("--web: %w", err))
	}
	return page, nil
}

// servePage starts serving the page, and returns its URL.
func (f *flags) servePage(page *webpage.Server, h *host.Host) (string, error) {
	listener, err := net.Listen("tcp", string(f.http))
	if err != nil {
		return "", fmt.Errorf("cannot serve the page: give --http another address or port (%w)", err)
	}
	page.Start(listener, h)
	if warning := page.Warning(); warning != "" {
		slog.Warn(warning)
	}
	return page.URL(), nil
}
