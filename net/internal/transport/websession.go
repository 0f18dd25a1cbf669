//go:build !js

package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

const (
	webPath = "/play"
	// maxWebHeader is the most bytes in the request that opens a session.
	maxWebHeader = 4 << 10
	// openTimeout is how long a connection may go without asking for a session. Firefox
	// opens a spare one beside each that it uses, which is no fault. So this is
	// less than the time for which a host waits for a greeting.
	openTimeout = 9 * time.Second
)

var errUnused = errors.New("the browser opened no session")

// sessionLimits are all stated, and none is zero, because Safari refuses a session
// otherwise (quic-go/webtransport-go#355). QUIC's own limits are what bound a browser.
var sessionLimits = webtransport.Config{MaxIncomingStreams: 1, MaxIncomingUniStreams: 1, MaxIncomingData: 1 << 60}

// A webSession is the host's end of an HTTP/3 connection, and of the one
// WebTransport session that a browser may open on it.
//
// It exists from the QUIC handshake on, and its calls wait for the session to
// open. So a connection that never opens one is counted just as a native client
// that has yet to speak.
type webSession struct {
	quicSession // whose window, queue and statistics are the session's too
	web         *webServer
	server      webtransport.Server

	asked   atomic.Bool
	opened  chan struct{} // closed once these two are set
	session *webtransport.Session
	request *http3.Stream // that opened it

	ctx    context.Context
	cancel context.CancelCauseFunc
}

// serve speaks HTTP/3 on conn. It is counted in running until conn is closed.
func (w *webServer) serve(conn *quic.Conn, running *sync.WaitGroup) session {
	s := &webSession{quicSession: hostSession(conn), web: w, opened: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancelCause(conn.Context())
	s.server.H3 = &http3.Server{Handler: s, MaxHeaderBytes: maxWebHeader}
	s.server.Config = &sessionLimits
	s.server.CheckOrigin = func(*http.Request) bool { return true } // open has checked it
	unused := time.AfterFunc(openTimeout, func() {
		if !s.asked.Load() {
			s.cancel(errUnused)
		}
	})
	running.Go(func() {
		defer unused.Stop()
		if err := s.server.ServeQUICConn(conn); err != nil {
			s.cancel(err)
		}
	})
	running.Go(s.hangUp)
	return s
}

// ServeHTTP opens the session. Any other request ends the connection.
func (s *webSession) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := s.open(w, r); err != nil {
		w.WriteHeader(http.StatusForbidden)
		s.cancel(err)
	}
}

func (s *webSession) open(w http.ResponseWriter, r *http.Request) error {
	if s.asked.Swap(true) || r.Method != http.MethodConnect || r.URL.Path != webPath {
		return ErrNotPlaying
	}
	if !s.web.allows(r) {
		return fmt.Errorf("%w, not %.100q", ErrForeignPage, r.Header.Get("Origin"))
	}
	session, err := s.server.Upgrade(w, r)
	if err != nil {
		return ErrNotPlaying
	}
	s.session, s.request = session, w.(http3.HTTPStreamer).HTTPStream()
	close(s.opened)
	context.AfterFunc(session.Context(), func() {
		_, err := session.OpenStream() // which fails now, and is the one way to learn why the session ended
		s.cancel(err)
	})
	return nil
}

// await blocks until the session is open.
func (s *webSession) await(ctx context.Context) error {
	select {
	case <-s.opened:
		return nil
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s *webSession) sendDatagrams(ctx context.Context, batch [][]byte) error {
	if err := s.await(ctx); err != nil {
		return err
	}
	return s.awaitReason(ctx, s.departure.send(ctx, batch, s.session.SendDatagram))
}

func (s *webSession) receiveDatagram(ctx context.Context) ([]byte, error) {
	if err := s.await(ctx); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)() // the session outlasts close, by lingering
	datagram, err := s.session.ReceiveDatagram(ctx)
	return datagram, s.awaitReason(ctx, err)
}

func (s *webSession) stream(ctx context.Context) (io.ReadWriter, error) {
	if err := s.await(ctx); err != nil {
		return nil, err
	}
	stream, err := s.session.AcceptStream(ctx)
	if err != nil {
		return nil, s.awaitReason(ctx, err)
	}
	context.AfterFunc(s.ctx, func() { _ = stream.SetDeadline(time.Now()) }) // it cannot fail
	return webStream{stream, s}, nil
}

func (s *webSession) close(frame closeFrame)    { s.cancel(frame) }
func (s *webSession) lifetime() context.Context { return s.ctx }

func (s *webSession) explain(err error) error {
	if cause := context.Cause(s.ctx); cause != nil {
		err = cause // of which err is only an effect
	}
	if closed, ok := errors.AsType[*webtransport.SessionError](err); ok && closed.Remote {
		return &ClosedError{Code: CloseCode(closed.ErrorCode), Reason: printable(closed.Message)}
	}
	return explainQUIC(cmp.Or(context.Cause(s.conn.Context()), err))
}
