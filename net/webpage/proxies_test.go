//go:build peers && linux

package webpage

import (
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/internal/certtest"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/nettest/netns"
)

const publicURL = "https://" + domain + "/play"

// documented returns the manual's settings for a proxy.
func documented(t *testing.T, language string) string {
	t.Helper()
	manual, err := os.ReadFile("../../docs/public-host.md")
	check(t, err)
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(manual)
	if block == nil {
		t.Fatal("the manual has no settings for", language)
	}
	return string(block[1])
}

// startProxy serves HTTPS at the domain, with the manual's settings. If old is not empty, it is replaced in them.
func startProxy(t *testing.T, language, old, replacement string) {
	t.Helper()
	useDomain(t)
	settings, ca, dir := documented(t, language), certtest.New(t), t.TempDir()
	if equal(t, "the manual has "+old, strings.Contains(settings, old), true); old != "" {
		settings = strings.Replace(settings, old, replacement, 1)
	}
	pair := ca.Issue(domain, -time.Hour, time.Hour)
	chain, key := save(t, "chain.pem", pair.Chain), save(t, "key.pem", pair.Key)
	t.Setenv("SSL_CERT_FILE", save(t, "root.pem", ca.Root))
	if language == "nginx" {
		netns.Here.Start(t, "nginx", "-e", "stderr", "-c", save(t, "nginx.conf", fmt.Sprintf(`daemon off; master_process off; pid %s/pid; events {}
			http { access_log off; server { listen 443 ssl; ssl_certificate %s; ssl_certificate_key %s; %s } }`, dir, chain, key, settings)))
	} else {
		config := save(t, "Caddyfile", fmt.Sprintf("{\nadmin off\nauto_https off\n}\nhttps://%s {\ntls %s %s\n%s}\n", domain, chain, key, settings))
		netns.Here.Start(t, "env", "XDG_CONFIG_HOME="+dir, "XDG_DATA_HOME="+dir, "caddy", "run", "--adapter", "caddyfile", "--config", config)
	}
	awaitPort(t, domain+":443")
}

func serveBehind(t *testing.T, trusted string) (log *netns.Process, stop func()) {
	t.Helper()
	web := Options{PublicURL: publicURL, TrustedProxies: []netip.Prefix{netip.MustParsePrefix(trusted)}}
	return serve(t, "127.0.0.1:8080", web, host.Options{Limits: host.Limits{Connections: 9, PerAddress: 1, Rooms: 9}})
}

func wantWords(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("the error is %v, want %q", err, words)
	}
}

// forge asks for a WebSocket from another site's page and under a false address, which the host logs as it refuses it.
func forge(t *testing.T) {
	t.Helper()
	header := http.Header{"Origin": {"https://other.test"}, "X-Forwarded-For": {"6.6.6.6"}, "X-Real-Ip": {"6.6.6.6"}, "Forwarded": {"for=6.6.6.6"}}
	_, _, err := websocket.Dial(t.Context(), publicURL+"/socket", &websocket.DialOptions{HTTPHeader: header})
	wantWords(t, err, "403")
}

func TestThePageAndTheGameWorkBehindAProxy(t *testing.T) {
	for name, c := range map[string]struct{ language, old, replacement string }{
		"nginx":           {language: "nginx"},
		"caddy":           {language: "caddyfile"},
		"nginx_stripping": {"nginx", "8080;", "8080/;"},
		"caddy_stripping": {"caddyfile", "reverse_proxy @game 127.0.0.1:8080", "handle @game {\nuri strip_prefix /play\nreverse_proxy 127.0.0.1:8080\n}"},
	} {
		t.Run(name, func(t *testing.T) {
			netns.Run(t, func() {
				startProxy(t, c.language, c.old, c.replacement)
				log, stop := serveBehind(t, "127.0.0.1/32")
				response, index := fetch(t, nil, publicURL+"?room=ABC")
				equal(t, "the index", index, `<base href="/play/"><p>`)
				equal(t, "its query", response.Request.URL.RawQuery, "room=ABC")
				_, wasm := fetch(t, nil, publicURL+"/"+gameFile)
				equal(t, "the game", wasm, game)

				player, err := client.Dial(t.Context(), counting, client.Options{Address: publicURL, OnlyWebSocket: true})
				check(t, err)
				equal(t, "the page that it is told of", player.Lobby().PageURL, publicURL+"/")
				_, err = client.Dial(t.Context(), counting, client.Options{Address: publicURL, OnlyWebSocket: true})
				wantWords(t, err, "address") // which the proxy's own, being loopback, has no limit on
				player.Close()
				forge(t)
				log.Await(t, "other.test")
				for _, address := range regexp.MustCompile(`"client .* address=([\d.]+)`).FindAllStringSubmatch(log.Output(), -1) {
					equal(t, "an address in the log", address[1], netns.Own)
				}
				log.Await(t, `"client refused" address=`+netns.Own)

				var info transport.JoinInfo
				_, text := fetch(t, nil, publicURL+"/join.json?origin=https://"+domain)
				check(t, json.Unmarshal([]byte(text), &info))
				shown := webTransport(t, &tls.Config{InsecureSkipVerify: true}, "https://"+domain, fmt.Sprint(info.Host, ":", info.Port))
				equal(t, "the certificate is known by its hash", sha256.Sum256(shown.Raw), [sha256.Size]byte(info.Hashes[0]))

				stop()
				_, err = client.Dial(t.Context(), counting, client.Options{Address: publicURL})
				wantWords(t, err, "502")
			})
		})
	}
}

func TestAProxyThatWasNotNamedIsNotBelieved(t *testing.T) {
	netns.Run(t, func() {
		startProxy(t, "nginx", "", "")
		log, _ := serveBehind(t, "10.0.0.0/8")
		forge(t)
		log.Await(t, `"client refused" address=127.0.0.1:`)
		log.Await(t, "--trusted-proxy")
	})
}

func TestAProxyThatDoesNotPassWebSocketsIsBlamed(t *testing.T) {
	netns.Run(t, func() {
		startProxy(t, "nginx", "proxy_set_header Upgrade $http_upgrade;", "")
		serveBehind(t, "127.0.0.1/32")
		_, err := client.Dial(t.Context(), counting, client.Options{Address: publicURL, OnlyWebSocket: true})
		wantWords(t, err, "may not pass WebSockets")
	})
}
