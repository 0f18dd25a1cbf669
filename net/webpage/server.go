// Package webpage serves a game to browsers: the files of its page, and join.json, which
// tells the page how to reach its host. In the folder of the game's main package,
//
//	go run example.com/headstart/net/webpage/build page
//
// compiles the game for browsers into the folder page. Then one call hosts the game and serves that:
//
//	err := webpage.Serve(ctx, game, "page", host.Options{Address: "localhost:7777"})
//
// At http://localhost:7777 the game's main function runs with no arguments, and client.Dial with
// no address joins the host. [Open] is for a program that starts its host itself.
package webpage

import (
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"golang.org/x/net/netutil"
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
// connect to any HTTPS address, as that is how WebTransport's port is written.
const contentPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data: blob:; connect-src 'self' https:; " +
	"object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// Host is the host that the page joins.
type Host interface {
	Addr() net.Addr
	BrowserHashes() ([][sha256.Size]byte, error)
}

// A Server serves one page for one host.
type Server struct {
	certificate *tls.Certificate // nil for plain HTTP
	http        http.Server

	// These are set by Start.
	host Host
	page netip.AddrPort // TCP
	game netip.AddrPort // UDP
}

// Open reads the page in dir. With a certificate, it will be served over HTTPS.
func Open(dir string, certificate *tls.Certificate) (*Server, error) {
	files, err := readFiles(dir)
	if err != nil {
		return nil, err
	}
	s := &Server{certificate: certificate}
	routes := http.NewServeMux()
	routes.Handle("GET /", files)
	routes.HandleFunc("GET /join.json", s.serveJoin)
	s.http = http.Server{
		Handler: guarded(routes), MaxHeaderBytes: maxHeader,
		ReadTimeout: requestTime, WriteTimeout: downloadTime, IdleTimeout: idleTime,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug), // or any port scan would fill the log
	}
	return s, nil
}

// Start serves the page on listener until Close. It must come before any other method but Close.
func (s *Server) Start(listener net.Listener, host Host) {
	s.host, s.page, s.game = host, listener.Addr().(*net.TCPAddr).AddrPort(), host.Addr().(*net.UDPAddr).AddrPort()
	listener = netutil.LimitListener(listener, maxConnections)
	if s.certificate != nil {
		listener = tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{*s.certificate}})
	}
	go func() {
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			slog.Error("the page is no longer served", "cause", err)
		}
	}()
}

// Close stops serving, and cuts off any download.
func (s *Server) Close() error { return s.http.Close() }

// URL returns an address at which the page works.
func (s *Server) URL() string {
	name := s.page.Addr().Unmap().String()
	if s.page.Addr().IsUnspecified() {
		name = "localhost"
	}
	if s.certificate != nil {
		name = certifiedName(s.certificate.Leaf, name)
	}
	page := url.URL{Scheme: s.scheme(), Host: net.JoinHostPort(name, strconv.Itoa(int(s.page.Port()))), Path: "/"}
	return page.String()
}

// Warning says why the page will not work for some who can reach it, or is empty.
func (s *Server) Warning() string {
	switch {
	case s.page.Addr().IsLoopback():
		return ""
	case s.certificate == nil:
		return "the page is not a secure context for other machines, so their browsers will not run the game: " +
			"give --cert and --key, to serve it over HTTPS"
	case s.game.Addr().IsLoopback():
		return "other machines can load the page but not join the game: give --listen an address that they can reach"
	}
	return ""
}

func (s *Server) scheme() string {
	if s.certificate != nil {
		return "https"
	}
	return "http"
}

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
