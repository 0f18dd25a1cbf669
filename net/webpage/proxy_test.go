package webpage

import (
	"crypto/tls"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/headstart/net/certs"
	"example.com/headstart/net/internal/certtest"
	"example.com/headstart/net/internal/transport"
)

// behind returns a server that acts as if it had been started on ports 8080 and 7777.
func behind(t *testing.T, o Options) *Server {
	t.Helper()
	o.Files = fstest.MapFS{indexFile: {Data: []byte("<!DOCTYPE html>\n<html lang=en><head><title>")}, gameFile + ".gz": {Data: zip([]byte(game))}}
	s, err := Open(o)
	check(t, err)
	s.host, s.page, s.game = bare{}, netip.MustParseAddrPort("127.0.0.1:8080"), netip.MustParseAddrPort("[::]:7777")
	return s
}

func TestAPublicURLIsReadAsABrowserWritesIt(t *testing.T) {
	for text, want := range map[string]string{
		" HTTPS://Example.com:443/Play ": "https://example.com/Play/", "http://example.com": "http://example.com/",
		"https://bücher.example:8443//a b/index.html": "https://xn--bcher-kva.example:8443/a%20b/", "http://[2001:DB8:0::1]:80/": "http://[2001:db8::1]/",
		"": "", "example.com/play": "", "ws://example.com": "", "https://a:b@example.com": "", "https://example.com/?room=1": "",
		"https://example.com:0": "", "https://example.com:70000": "", "http://0.0.0.0": "", "https://example.com/" + strings.Repeat("a", 200): "",
	} {
		if got, err := ParsePublicURL(text); (err == nil) != (want != "") || err == nil && got.String() != want {
			t.Errorf("%q is %v, %v; want %q", text, got, err, want)
		}
	}
}

func TestThePageIsUnderItsPathWhetherOrNotAProxyStripsThat(t *testing.T) {
	s := behind(t, Options{PublicURL: "https://example.com/games/play"})
	for _, prefix := range []string{"/games/play/", "/", "//"} {
		equal(t, prefix+gameFile, s.get("http://h"+prefix+gameFile).Body.String(), game)
		equal(t, prefix+"join.json", s.get("http://h"+prefix+"join.json").Body.String(), `{"host":"example.com","port":7777,"hashes":[],"key":"key"}`+"\n")
	}
	for _, index := range []string{"/games/play", "/games/play/", "/games/play?room=A", "/"} {
		equal(t, index, s.get(index).Body.String(), "<!DOCTYPE html>\n"+`<html lang=en><head><base href="/games/play/"><title>`)
	}
	equal(t, "a longer name", s.get("/games/playgame.wasm").Code, http.StatusNotFound)
	equal(t, "the link", s.SharedURL(), "https://example.com/games/play/")
}

func TestWithNoPageTheIndexSaysHowToBuildIt(t *testing.T) {
	s, err := Open(Options{Build: "make <page>"})
	check(t, err)
	s.host = bare{}
	equal(t, "the command is given", strings.Contains(s.get("/").Body.String(), "make &lt;page&gt;"), true)
	equal(t, "join.json", s.get("/join.json").Code, http.StatusOK)
}

func forwarded(s *Server, peer string, lines ...string) netip.Addr {
	r := httptest.NewRequest(http.MethodGet, "/socket", nil)
	r.RemoteAddr, r.Header = peer, http.Header{"X-Forwarded-For": lines, "X-Real-Ip": {"6.6.6.6"}, "Forwarded": {"for=6.6.6.6"}}
	return s.clientAddr(r).Addr()
}

func TestOnlyATrustedProxySaysWhoAClientIs(t *testing.T) {
	var trusted []netip.Prefix
	for _, text := range []string{"127.0.0.1", " 10.1.2.3/8", "::ffff:172.16.0.0/108"} {
		proxy, err := ParseProxy(text)
		check(t, err)
		trusted = append(trusted, proxy)
	}
	s := behind(t, Options{TrustedProxies: trusted})
	for _, c := range []struct{ peer, header, want string }{
		{"192.0.2.1:1", "6.6.6.6", "192.0.2.1"},
		{"192.0.2.1:1", "6.6.6.6, 127.0.0.1", "192.0.2.1"},
		{"127.0.0.2:1", "6.6.6.6", "127.0.0.2"},
		{"127.0.0.1:1", "", "127.0.0.1"},
		{"127.0.0.1:1", "6.6.6.6, 192.0.2.1", "192.0.2.1"},
		{"127.0.0.1:1", "127.0.0.1\n192.0.2.1", "192.0.2.1"},
		{"[::ffff:127.0.0.1]:1", "6.6.6.6,::ffff:192.0.2.1, 10.0.0.9, 172.16.0.1", "192.0.2.1"},
		{"127.0.0.1:1", "[2001:db8::1]:4000", "2001:db8::1"},
		{"127.0.0.1:1", "6.6.6.6, unknown", "127.0.0.1"},
	} {
		equal(t, c.peer+" saying "+c.header, forwarded(s, c.peer, strings.Split(c.header, "\n")...).String(), c.want)
	}
}

func FuzzNothingThatAClientWritesChangesItsAddress(f *testing.F) {
	s := &Server{options: Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}}}
	f.Add(`127.0.0.1, "[::1`)
	f.Fuzz(func(t *testing.T, forged string) {
		equal(t, "the client", forwarded(s, "127.0.0.1:1", forged+", 192.0.2.1").String(), "192.0.2.1")
	})
}

func TestAPageIsToldBeforehandWhatWillBeRefusedAndWhy(t *testing.T) {
	ca := certtest.New(t)
	https := func(c *tls.Certificate) Options { return Options{HTTPS: certs.Fixed(c)} }
	good, expired := https(ca.Issue("a.test", -time.Hour, time.Hour).Certificate), https(ca.Issue("a.test", -time.Hour, -time.Minute).Certificate)
	public := Options{PublicURL: "https://a.test/play/", PublicGame: "UDP.a.test:7000"}
	for name, c := range map[string]struct {
		options               Options
		origin, asked         string
		dials, refusal, noUDP string
		byUDP                 bool // whether its origin is allowed there
	}{
		"direct":                         {good, "https://a.test:8080", "a.test:8080", "a.test", "", "", true},
		"through the proxy":              {public, "https://a.test", "127.0.0.1:8080", "udp.a.test", "", "", true},
		"past the proxy":                 {public, "http://localhost:8080", "localhost:8080", "127.0.0.1", "", "", true},
		"another name for the proxy":     {public, "https://b.test", "127.0.0.1:8080", "b.test", "https://a.test/play/", "", false},
		"a proxy that was not named":     {Options{}, "https://a.test", "127.0.0.1:8080", "a.test", "--public-url", "", false},
		"a port forwarded to another":    {Options{}, "http://a.test:9000", "a.test:9000", "a.test", "", "origin", false},
		"a certificate for another name": {good, "https://b.test:8080", "b.test:8080", "b.test", "", "not hold for b.test, but for a.test", true},
		"an expired certificate":         {expired, "https://a.test:8080", "a.test:8080", "a.test", "", "expired", true},
	} {
		s, info := behind(t, c.options), transport.JoinInfo{}
		check(t, json.Unmarshal(s.get("http://"+c.asked+"/join.json?origin="+url.QueryEscape(c.origin)).Body.Bytes(), &info))
		says := func(text, words string) bool { return strings.Contains(text, words) && (text == "") == (words == "") }
		if info.Host != c.dials || !says(info.Refusal, c.refusal) || !says(info.NoUDP, c.noUDP) {
			t.Errorf("%s: %+v", name, info)
		}
		socket := httptest.NewRequest(http.MethodGet, "http://"+c.asked+"/socket", nil)
		socket.Header.Set("Origin", c.origin)
		equal(t, name+", by WebSocket", s.checkSocketOrigin(socket) == nil, c.refusal == "")
		equal(t, name+", by WebTransport", s.Allows(c.origin, info.Host+":7777"), c.byUDP)
		for _, foreign := range []string{"null", "%", "https://evil.test", "http://evil.test:8080", "https://a.test.evil.test"} {
			socket.Header.Set("Origin", foreign)
			equal(t, name+" lets in "+foreign, s.checkSocketOrigin(socket) == nil || s.Allows(foreign, "a.test:7777"), false)
		}
	}
}
