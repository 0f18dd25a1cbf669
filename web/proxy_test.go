//go:build browser

package web

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// Package webpage tests nginx and Caddy themselves. This is the page's own part.
func TestBehindAProxyThePageJoinsOrSaysWhyNot(t *testing.T) {
	var sockets atomic.Bool
	proxy := httptest.NewUnstartedServer(nil)
	direct := "http://" + proxy.Listener.Addr().String() + "/play"
	public := strings.Replace(direct, "127.0.0.1", otherName, 1) // which has no WebTransport
	h, b := startHost(t, "--scenario", "sandbox", "--public-url", public), newTab(t)
	upstream, err := url.Parse(h.url)
	launchtest.Check(t, err)
	proxy.Config.Handler = http.StripPrefix("/play", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		if r.SetURL(upstream); !sockets.Load() {
			r.Out.Header.Del("Upgrade")
		}
	}})
	proxy.Start()
	defer proxy.Close()

	b.do(chromedp.Navigate(direct))
	b.wantSection("unjoined", "refuses this page's origin", public)
	b.do(chromedp.Navigate(public))
	b.wantSection("unjoined", "may not pass WebSockets")
	sockets.Store(true)
	b.play(public + logged)
}
