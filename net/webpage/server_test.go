package webpage

import (
	"bytes"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/certs"
)

var game = strings.Repeat("\x00asm", 1000)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %.80v, want %.80v", what, got, want)
	}
}

// folder makes a page that has these files too.
func folder(t *testing.T, more map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "page")
	for _, files := range []map[string]string{{indexFile: "<p>", gameFile: game, "../secret.txt": "secret"}, more} {
		for name, text := range files {
			check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
			check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
	}
	return dir
}

func open(t *testing.T, more map[string]string) *Server {
	t.Helper()
	s, err := Open(Options{Dir: folder(t, more)})
	check(t, err)
	return s
}

// get takes headers as names and values in turn.
func (s *Server) get(target string, headers ...string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	s.http.Handler.ServeHTTP(response, request)
	return response
}

func TestFilesHaveTheirTypesAndThePolicyLetsWasmRun(t *testing.T) {
	s := open(t, map[string]string{"a.js": "1", "styles/A.CSS": "p{}", "odd": "<html>"})
	for target, want := range map[string]string{
		"/": "text/html", "/?name=Ada": "text/html", "/game.wasm": "application/wasm", "/a.js": "text/javascript",
		"/styles/A.CSS": "text/css", "/odd": "application/octet-stream",
	} {
		header := s.get(target).Header()
		equal(t, target, strings.Split(header.Get("Content-Type"), ";")[0], want)
		equal(t, "sniffing", header.Get("X-Content-Type-Options"), "nosniff")
		equal(t, "wasm may run", strings.Contains(header.Get("Content-Security-Policy"), "'wasm-unsafe-eval'"), true)
	}
}

func TestTheBestCodingThatABrowserAcceptsIsSentAndThenNotAgain(t *testing.T) {
	gzipped := string(zip([]byte(game)))
	s, tags := open(t, map[string]string{"game.wasm.gz": gzipped, "game.wasm.br": "brotli"}), map[string]bool{}
	for accept, coding := range map[string]string{"": "", "gzip, deflate, br": "br", "GZIP;q=0.5, br; q=0": "gzip", "gzip;q=0,zstd": ""} {
		response := s.get("/game.wasm", "Accept-Encoding", accept)
		header := response.Header()
		equal(t, "the coding for "+accept, header.Get("Content-Encoding"), coding)
		equal(t, "body", response.Body.String(), map[string]string{"": game, "gzip": gzipped, "br": "brotli"}[coding])
		equal(t, "length", header.Get("Content-Length"), strconv.Itoa(response.Body.Len()))
		equal(t, "the plain length is given", header.Get("X-Uncompressed-Length") == "4000", coding != "")
		equal(t, "status", s.get("/game.wasm", "Accept-Encoding", accept, "If-None-Match", header.Get("ETag")).Code, http.StatusNotModified)
		tags[header.Get("ETag")] = true
	}
	equal(t, "different tags", len(tags), 3)
	equal(t, "a range", s.get("/game.wasm", "Accept-Encoding", "gzip", "Range", "bytes=1-3").Body.String(), "asm")
}

func TestAFileIsCompressedWhereItsSiblingsAreMissingOrStale(t *testing.T) {
	for _, siblings := range []map[string]string{nil, {"game.wasm.gz": string(zip([]byte("old"))), "game.wasm.br": "old"}} {
		response := open(t, siblings).get("/game.wasm", "Accept-Encoding", "br, gzip")
		equal(t, "it unpacks to the game", unzipsTo(response.Body.Bytes(), []byte(game)), true)
	}
}

func TestNothingButThePagesOwnFilesIsServed(t *testing.T) {
	s := open(t, map[string]string{"art/a.png": "png", ".git/config": "secret", ".env": "secret"})
	for _, target := range []string{"/art", "/art/", "/.env", "/.git/config", "/../secret.txt", "/%2e%2e/secret.txt", "/..%5csecret.txt"} {
		if response := s.get(target); response.Code == http.StatusOK || bytes.Contains(response.Body.Bytes(), []byte("a.png")) {
			t.Errorf("%s: %d %s", target, response.Code, response.Body)
		}
	}

	dir := folder(t, nil)
	if err := os.Symlink("../secret.txt", filepath.Join(dir, "link.txt")); err != nil {
		t.Skip(err)
	}
	if _, err := Open(Options{Dir: dir}); err == nil || !strings.Contains(err.Error(), "link.txt") {
		t.Errorf("with a link out of the folder, the error is %v", err)
	}
}

// bare is a host that has only what join.json needs.
type bare struct{ Host }

func (bare) SetPageURL(string) error                     { return nil }
func (bare) JoinString(address string) string            { return "key@" + address }
func (bare) BrowserHashes() ([][sha256.Size]byte, error) { return nil, nil }

// at returns a server that acts as if it had been started at these addresses. With a name, it has a certificate for that.
func at(t *testing.T, page, game, name string) *Server {
	t.Helper()
	s := open(t, nil)
	s.host, s.page, s.game = bare{}, netip.MustParseAddrPort(page), netip.MustParseAddrPort(game)
	if name != "" {
		s.options.HTTPS = certs.Fixed(&tls.Certificate{Leaf: &x509.Certificate{DNSNames: []string{"*." + name, name}, NotAfter: time.Now().Add(time.Hour)}})
	}
	return s
}

func TestThePageIsSentWhereTheGameIsAndIsAllowedInThere(t *testing.T) {
	for _, c := range []struct{ origin, game, certified, want string }{
		{"http://localhost:8080", "127.0.0.1:7777", "", "127.0.0.1"},
		{"http://localhost:8080", "[::]:7777", "", "127.0.0.1"},
		{"http://127.0.0.1:8080", "[::1]:7777", "", "[::1]"},
		{"http://[2001:db8::1]:8080", "[::]:7777", "", "[2001:db8::1]"},
		{"https://play.example.com:8080", "192.0.2.1:7777", "play.example.com", "play.example.com"},
		{"https://localhost:8080", "[::]:7777", "localhost", "localhost"},
	} {
		s := at(t, "[::]:8080", c.game, c.certified)
		response := s.get(c.origin + "/join.json")
		equal(t, c.origin, response.Body.String(), `{"host":"`+c.want+`","port":7777,"hashes":[],"key":"key"}`+"\n")
		equal(t, "caching", response.Header().Get("Cache-Control"), "no-store")
		equal(t, "allowed", s.Allows(c.origin, c.want+":7777"), true)
	}
}

func TestNoOtherOriginIsAllowed(t *testing.T) {
	s := at(t, "[::]:443", "[::]:7777", "example.com")
	equal(t, "its own", s.Allows("https://example.com", "Example.com:7777"), true)
	for _, origin := range []string{
		"", "null", "%", "http://example.com", "http://example.com:443", "https://example.com:8443",
		"https://example.org", "https://example.com.example.org", "https://localhost",
	} {
		equal(t, origin, s.Allows(origin, "example.com:7777"), false)
	}
}

func TestTheURLWorksAndAWarningSaysForWhomItWillNot(t *testing.T) {
	for _, c := range []struct{ page, game, certified, url, warning string }{
		{"[::1]:80", "[::]:7777", "", "http://[::1]/", ""},
		{"[::]:8080", "[::]:7777", "", "http://localhost:8080/", ""},
		{"192.0.2.1:8080", "[::]:7777", "", "http://192.0.2.1:8080/", ""},
		{"[::]:8443", "[::]:7777", "example.com", "https://example.com:8443/", ""},
		{"[::]:8443", "127.0.0.1:7777", "example.com", "https://example.com:8443/", "--listen"},
	} {
		s := at(t, c.page, c.game, c.certified)
		equal(t, "URL", s.URL(), c.url)
		if got := s.Warning(); !strings.Contains(got, c.warning) || (got == "") != (c.warning == "") {
			t.Errorf("%s: the warning is %q, want %q", c.url, got, c.warning)
		}
	}
}
