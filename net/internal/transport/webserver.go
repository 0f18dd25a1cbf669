//go:build !js

package transport

import (
	"crypto/tls"
	"net/http"
	"slices"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
)

const (
	// webStreams are the request that opens a session, and the message stream.
	webStreams = 2
	// webUniStreams are HTTP/3's control stream, its two for QPACK, and one that
	// a browser may open only to check that it is ignored (RFC 9114, 6.2.3).
	webUniStreams = 4
)

// A webServer is what a listener keeps for its browsers.
type webServer struct {
	allowPage func(origin, dialled string) bool
	passes    func(string) bool
	lingering chan struct{} // a semaphore
}

// offerWeb adds HTTP/3 to a host's settings, if the options let browsers in.
//
// QUIC states its limits before it knows which protocol a client wants, so a
// native client is offered these streams too. Nothing reads them, and they share
// its one receive window, so it can make the host hold no more than before.
func (l *Listener) offerWeb(security *tls.Config, config *quic.Config) (*webServer, error) {
	options := &l.options
	if options.AllowPage == nil && !options.AllowPass {
		return nil, nil
	}
	config.MaxIncomingStreams, config.MaxIncomingUniStreams = webStreams, webUniStreams
	config.EnableStreamResetPartialDelivery, config.RequireStreamCreditRelease = true, true
	security.NextProtos = append(security.NextProtos, http3.NextProtoH3)

	web := &webServer{allowPage: options.AllowPage, passes: options.passes, lingering: make(chan struct{}, maxLingering)}
	security.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if slices.Contains(hello.SupportedProtos, alpn) || !l.signsItself() {
			return l.certificate(), nil
		}
		present, err := options.Key.Certificate()
		return &present, err
	}
	return web, nil
}

// allows reports whether a browser's request for a session comes from a page that may play.
func (w *webServer) allows(r *http.Request) bool {
	return w.passes(r.URL.Query().Get(PassParameter)) || w.allowPage != nil && w.allowPage(r.Header.Get("Origin"), r.Host)
}
