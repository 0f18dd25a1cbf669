//go:build !js

package transport

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/quic-go/testutils/simnet"
	"github.com/quic-go/webtransport-go"

	"example.com/headstart/net/internal/identity"
)

const ownPage = "http://192.0.2.1:8080"

func (w *world) listenForBrowsers(certificate *tls.Certificate) *Listener {
	socket := simnet.NewBlockingSimConn(must(net.ResolveUDPAddr("udp", simulatedHost)), w)
	allow := func(origin, dialled string) bool { return origin == ownPage && dialled == simulatedHost }
	return listen(w.t, ListenOptions{Socket: socket, Key: w.key, Certificate: certificate, AllowPage: allow})
}

// A browser is an HTTP/3 connection to the host.
type browser struct {
	*webtransport.ClientConn
	conn *quic.Conn
	w    *world
}

// tryBrowser shakes hands. As a browser does, it wants a certificate that is valid now and has one of the hashes.
func (w *world) tryBrowser(hashes []identity.CertificateHash) (browser, error) {
	e := newEndpoint(w.clientOptions().Socket, nil)
	w.t.Cleanup(func() { check(w.t, e.close()) })
	security := &tls.Config{NextProtos: []string{http3.NextProtoH3}, InsecureSkipVerify: true}
	security.VerifyConnection = func(state tls.ConnectionState) error {
		leaf := state.PeerCertificates[0]
		if !slices.Contains(hashes, sha256.Sum256(leaf.Raw)) || time.Now().Before(leaf.NotBefore) || time.Now().After(leaf.NotAfter) {
			return errors.New("the certificate is unknown or out of date")
		}
		return nil
	}
	config := &quic.Config{EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true}
	conn, err := e.Dial(w.t.Context(), must(net.ResolveUDPAddr("udp", simulatedHost)), security, config)
	if err != nil {
		return browser{}, err
	}
	return browser{must((&webtransport.Transport{Config: w.browserLimits}).NewClientConn(conn)), conn, w}, nil
}

// browse returns the host's end of a new connection, which has no session yet, and the browser's.
func (w *world) browse(l *Listener) (*Conn, browser) {
	b := must(w.tryBrowser(must(l.BrowserHashes())))
	return must(l.Accept(w.t.Context())), b
}

func (b browser) open(origin, path string) (*webtransport.Session, error) {
	_, session, err := b.Dial(b.w.t.Context(), "https://"+simulatedHost+path, http.Header{"Origin": {origin}})
	return session, err
}

// play opens the session, and returns the page's end of it.
func (b browser) play() *Conn {
	c := newConn(context.Background(), pageSession{must(b.open(ownPage, webPath))}, clientRole, func() {})
	b.w.t.Cleanup(func() { c.Close("") })
	return c
}

// pageSession is what a page makes of its WebTransport session.
type pageSession struct{ session *webtransport.Session }

func (s pageSession) sendDatagrams(_ context.Context, batch [][]byte) (err error) {
	for _, datagram := range batch {
		err = errors.Join(err, s.session.SendDatagram(datagram))
	}
	return err
}

func (s pageSession) receiveDatagram(ctx context.Context) ([]byte, error) {
	return s.session.ReceiveDatagram(ctx)
}

func (s pageSession) stream(ctx context.Context) (io.ReadWriter, error) {
	return s.session.OpenStreamSync(ctx)
}

func (s pageSession) path() Path                { return Path{} }
func (s pageSession) remoteAddr() net.Addr      { return s.session.RemoteAddr() }
func (s pageSession) lifetime() context.Context { return s.session.Context() }

func (s pageSession) close(words closeFrame) {
	_ = s.session.CloseWithError(webtransport.SessionErrorCode(words.code), words.reason)
}

// explain hears of no reason but the session's own, as a page does.
func (s pageSession) explain(err error) error {
	if errors.Is(err, net.ErrClosed) && s.session.Context().Err() == nil {
		return err
	}
	<-s.session.Context().Done()
	_, cause := s.session.OpenStream()
	if closed, ok := errors.AsType[*webtransport.SessionError](cause); ok && closed.Remote {
		return &ClosedError{Code: CloseCode(closed.ErrorCode), Reason: closed.Message}
	}
	return err
}
