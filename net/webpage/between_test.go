package webpage

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/internal/identity"
)

func (s *school) reverseProxy() http.Handler {
	return httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address})
}

// underOneOrigin starts a host under each path, and returns the origin's address.
func underOneOrigin(t *testing.T, paths ...string) (address string, schools []*school) {
	t.Helper()
	mux := http.NewServeMux()
	for _, path := range paths {
		s := openSchool(t, "127.0.0.1:0", host.Options{})
		mux.Handle(path+"/", http.StripPrefix(path, s.reverseProxy()))
		schools = append(schools, s)
	}
	front := httptest.NewServer(mux)
	t.Cleanup(front.Close)
	return front.Listener.Addr().String(), schools
}

func remembering(dir, address string) client.Options {
	return client.Options{Address: address, OnlyWebSocket: true, KnownHosts: filepath.Join(dir, "known_hosts"), Tokens: filepath.Join(dir, "seats")}
}

func TestHostsUnderOneOriginEachHaveTheirOwnKeyAndSeats(t *testing.T) {
	t.Parallel()
	dir, paths := t.TempDir(), []string{"/a", "/b", "/B", "/it's"}
	origin, schools := underOneOrigin(t, paths...)
	for _, path := range paths {
		enrol(t, remembering(dir, "http://"+origin+path))
	}
	seats, err := os.ReadDir(filepath.Join(dir, "seats"))
	check(t, err)
	equal(t, "seats remembered", len(seats), len(paths))

	schools[0].stop()
	openSchool(t, schools[0].address, host.Options{})
	_, err = client.Dial(t.Context(), counting, remembering(dir, "http://"+origin+"/a/index.html"))
	if err == nil || !strings.Contains(err.Error(), "delete line 2 ") {
		t.Errorf("with another key under the first path, the error is %v", err)
	}
}

func TestAHostThatWasRememberedWithoutItsPathKeepsItsSeats(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	origin, schools := underOneOrigin(t, "/a", "/b")
	key, _, _ := strings.Cut(schools[0].JoinString(""), "@")
	check(t, os.WriteFile(filepath.Join(dir, "known_hosts"), []byte(origin+" "+key+"\n"), 0o600))
	seats := identity.Tokens(filepath.Join(dir, "seats"))
	seats.Replace(origin, "", "1.OLD")
	for path, want := range map[string]int{"/a/": 1, "/b/": 0} {
		enrol(t, remembering(dir, "http://"+origin+path)).Close()
		equal(t, "seats under "+path, len(seats.For(origin+path, 8)), want)
	}
}

// forwardProxy is one that takes every name for a school's, and passes on no upgrade. It tunnels for the user "pupil".
func forwardProxy(t *testing.T, s *school) (address string) {
	t.Helper()
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect {
			r.Header.Del("Upgrade")
			s.reverseProxy().ServeHTTP(w, r)
			return
		}
		if r.Host != "school.invalid:80" || r.Header.Get("Proxy-Authorization") != "Basic cHVwaWw6cEBzcw==" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := net.Dial("tcp", s.address)
		if err != nil {
			t.Error(err)
			return
		}
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		relay := func(to net.Conn, from io.Reader) {
			defer to.Close()
			_, _ = io.Copy(to, from) // until either end hangs up
		}
		go relay(far, near)
		relay(near, io.MultiReader(strings.NewReader("HTTP/1.1 200 Connection established\r\n\r\n"), far))
	}))
	t.Cleanup(proxy.Close)
	return proxy.Listener.Addr().String()
}

func TestAPlainWebSocketGoesThroughAProxyInATunnel(t *testing.T) {
	proxy := forwardProxy(t, openSchool(t, "127.0.0.1:0", host.Options{}))
	for _, name := range []string{"http_proxy", "no_proxy", "NO_PROXY"} {
		t.Setenv(name, "")
	}
	options := remembering(t.TempDir(), "http://school.invalid/")
	t.Setenv("HTTP_PROXY", "http://pupil:p%40ss@"+proxy)
	playOn(t, enrol(t, options), always)

	t.Setenv("HTTP_PROXY", proxy)
	if _, err := client.Dial(t.Context(), counting, options); err == nil || !strings.Contains(err.Error(), "status 407: a proxy") {
		t.Errorf("when the proxy refuses, the error is %v", err)
	}
}
