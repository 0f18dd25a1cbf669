//go:build js

package transport

import (
	"crypto/tls"
	"errors"
	"sync"

	"github.com/quic-go/quic-go"
)

// A host inside a page serves only that page's own player, so the download is spared an HTTP/3 server.
type webServer struct{}

func (l *Listener) offerWeb(*tls.Config, *quic.Config) (*webServer, error) {
	if l.options.AllowPage != nil {
		return nil, errors.New("a host that runs in a browser cannot serve other browsers")
	}
	return nil, nil
}

func (*webServer) serve(conn *quic.Conn, _ *sync.WaitGroup) session { return hostSession(conn) }
