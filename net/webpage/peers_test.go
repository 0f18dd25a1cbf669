//go:build peers && linux

package webpage

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/quic-go/webtransport-go"

	"example.com/headstart/net/host"
	"example.com/headstart/net/nettest/netns"
)

// domain leads to this machine, once a test has called [useDomain].
const domain = "play.test"

func useDomain(t *testing.T) {
	t.Helper()
	check(t, syscall.Mount(save(t, "hosts", "127.0.0.1 localhost\n"+netns.Own+" "+domain+"\n"), "/etc/hosts", "", syscall.MS_BIND, ""))
}

func save(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Share hosts Counting as a game would; see share_test.go.
var (
	Share    func(ctx context.Context, address string, web Options, options host.Options) error
	Counting = counting
)

// serve hosts the counting game on UDP port 7777, until stop is called or the test ends.
func serve(t *testing.T, address string, web Options, options host.Options) (log *netns.Process, stop func()) {
	t.Helper()
	log = new(netns.Process)
	web.Dir, options.Address, options.Lobby, options.Logger = folder(t, nil), ":7777", true, slog.New(slog.NewTextHandler(log, nil))
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- Share(ctx, address, web, options) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil || t.Failed() {
			t.Errorf("the host ended with %v, and said:\n%s", err, log.Output())
		}
	})
	t.Cleanup(stop)
	log.Await(t, "hosting")
	return log, stop
}

func awaitPort(t *testing.T, address string) {
	t.Helper()
	netns.Await(t, address, func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

// fetch follows redirects, on new connections. With no roots, it trusts the system's.
func fetch(t *testing.T, roots *x509.CertPool, url string) (*http.Response, string) {
	t.Helper()
	browser := http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
	response, err := browser.Get(url)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return response, string(body)
}

// webTransport joins as a browser would, and returns the certificate that it is shown.
func webTransport(t *testing.T, security *tls.Config, origin, address string) *x509.Certificate {
	t.Helper()
	web := webtransport.Transport{TLSClientConfig: security}
	_, session, err := web.Dial(t.Context(), "https://"+address+"/play", http.Header{"Origin": {origin}})
	check(t, err)
	defer func() { check(t, session.CloseWithError(0, "")) }()
	return session.SessionState().ConnectionState.TLS.PeerCertificates[0]
}
