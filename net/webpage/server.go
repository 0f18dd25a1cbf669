// Package webpage serves a game to browsers: the files of its page, and join.json, which
// tells the page how to reach its host. In the folder of the game's main package,
//
//	go run example.com/headstart/net/webpage/build page
//
// compiles the game for browsers into the folder page. Then one call hosts the game and serves that:
//
//	err := share.Serve(ctx, game, host.Options{Address: "localhost:7777"}, share.Options{Page: webpage.Options{Dir: "page"}})
//
// At http://localhost:7777 the game's main function runs with no arguments, and client.Dial with
// no address joins the host. [Options] has HTTPS and proxies, and [Open] is for a program that starts its host itself.
package webpage

import (
	"cmp"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/internal/transport"
)

const (
	requestTime = 10 * time.Second
	// downloadTime lets the game through at about 100 kbit/s.
	downloadTime   = 10 * time.Minute
	idleTime       = 15 * time.Second
	maxHeader      = 16 << 10 // bytes
	maxConnections = 1024
)

// contentPolicy keeps the page to its own files, and out of others' frames. It may
// connect to any HTTPS address, as that is how WebTransport's port is written, and to any host of a fleet by WebSocket.
const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data: blob:; connect-src 'self' https: ws: wss:; " +
	"object-src 'none'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

// Host is the host that the page joins.
type Host interface {
	Addr() net.Addr
	BrowserHashes() ([][sha256.Size]byte, error)
	SetPageURL(string) error
	JoinString(address string) string
	ServeWebSocket(stream net.Conn, from netip.AddrPort)
	AllowsPass(pass string) bool
	RefusedPage(from netip.AddrPort, why error)
}

// A Server serves one page for one host.
type Server struct {
	options     Options
	public      *url.URL     // nil if there is none
	http, plain *http.Server // the second is for port 80

	misplaced, untrusted sync.Once // for advice that anyone could otherwise fill the log with

	forwarded atomic.Pointer[Forwarded]

	// These are set by Start.
	host Host
	page netip.AddrPort // TCP
	game netip.AddrPort // UDP
}

// Open reads the page.
func Open(options Options) (s *Server, err error) {
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	s = &Server{options: options}
	if options.PublicURL != "" {
		if s.public, err = ParsePublicURL(options.PublicURL); err != nil {
			return nil, err
		}
	}
	if options.PublicGame != "" {
		if s.options.PublicGame, err = transport.NormalizeAddress(options.PublicGame); err != nil {
			return nil, err
		}
	}
	files, err := readPage(options, s.base())
	if err != nil {
		return nil, err
	}
	routes := http.NewServeMux()
	routes.Handle("GET /", files)
	routes.HandleFunc("GET /join.json", s.serveJoin)
	routes.HandleFunc("GET /"+transport.SocketPath, s.serveSocket)
	s.http, s.plain = s.newHTTP(guarded(s.underBase(routes))), s.newHTTP(nil)
	return s, nil
}

func (s *Server) newHTTP(handler http.Handler) *http.Server {
	return &http.Server{
		Handler: handler, MaxHeaderBytes: maxHeader,
		ReadTimeout: requestTime, WriteTimeout: downloadTime, IdleTimeout: idleTime,
		ErrorLog: slog.NewLogLogger(s.options.Logger.Handler(), slog.LevelDebug), // or any port scan would fill the log
	}
}

// Start serves the page on listener until Close, and gives the host its [Server.SharedURL].
// If the certificate comes by ACME, it also serves port 80, if it can.
// It must come before any other method but Close. It closes the listener if it fails.
func (s *Server) Start(listener net.Listener, host Host) error {
	s.host, s.page, s.game = host, listener.Addr().(*net.TCPAddr).AddrPort(), host.Addr().(*net.UDPAddr).AddrPort()
	if err := host.SetPageURL(s.SharedURL()); err != nil {
		return errors.Join(err, listener.Close())
	}
	listener = limit(s.http, listener, maxConnections, s.carriesMany)
	if keeper := s.options.HTTPS; keeper != nil {
		listener = tls.NewListener(listener, keeper.TLSConfig())
		if keeper.Domain() != "" {
			s.servePort80()
		}
	}
	s.serve(s.http, listener)
	if warning := s.Warning(); warning != "" {
		s.options.Logger.Warn(warning)
	}
	return nil
}

func (s *Server) serve(server *http.Server, listener net.Listener) {
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.options.Logger.Error("the page is no longer served", "address", listener.Addr().String(), "cause", err)
		}
	}()
}

// Close stops serving, and cuts off any download.
func (s *Server) Close() error { return errors.Join(s.http.Close(), s.plain.Close()) }

func guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}
