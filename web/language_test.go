//go:build browser

package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// fetchedChinese is the files of Chinese that the page has had.
const fetchedChinese = `performance.getEntriesByType("resource").filter((e) => e.responseStatus < 400)
	.map((e) => e.name.split("/").pop()).filter((name) => /^(chinese|messages)-/.test(name)).sort()`

func (b *tab) wantFetched(want ...string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s.length >= %d", fetchedChinese, len(want)))
	if got := run(b, chromedp.Evaluate[[]string](fetchedChinese)); !slices.Equal(got, want) {
		b.t.Errorf("the page has fetched %q, want %q", got, want)
	}
}

func TestChineseIsFetchedOnlyWhenItIsNeeded(t *testing.T) {
	proxy := httptest.NewUnstartedServer(nil)
	public := "http://" + proxy.Listener.Addr().String() + "/play"
	h, b := startHost(t, "--public-url", public), newTab(t)
	upstream, err := url.Parse(h.url)
	launchtest.Check(t, err)
	proxy.Config.Handler = http.StripPrefix("/play", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(upstream) }})
	proxy.Start()
	defer proxy.Close()
	b.play(public)
	b.wantFetched()

	player := h.joinNatively(t, "")
	player.Lobby().Say("大家好")
	player.Frame()
	b.wantFetched("chinese-regular.otf")
	b.draw()
	b.screenshot("chat")
}

func TestThePageAndTheGameFollowTheBrowsersLanguage(t *testing.T) {
	h, b := startHost(t), newTab(t, chromedp.Flag("accept-lang", "fr,zh-CN,en"))
	b.do(chromedp.EmulateViewport(360, 640))
	b.play(h.url + "?join=off")
	b.screenshot("title")
	b.wantFetched("chinese-bold.otf", "chinese-regular.otf", "messages-zh.json")

	b.do(chromedp.Navigate(h.url + "?rtt=soon"))
	b.wantSection("bad-link", "此链接有误", "必须是")
	b.await(`document.documentElement.lang === "zh-Hans" && document.querySelector("#bad-link a").offsetHeight >= 44`)

	b.beforeEachPage(`localStorage.setItem("headstart/settings.toml", 'language = "en"')`)
	b.do(chromedp.Reload())
	b.wantSection("bad-link", "has a mistake", "must be")
	b.wantFetched()
}

func TestAFontThatFailsToComeIsAskedForAgainAndKeepsNobodyWaiting(t *testing.T) {
	var served atomic.Bool
	page := servePage(t, "/chinese-bold.otf", func(w http.ResponseWriter, r *http.Request) {
		if !served.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		http.ServeFile(w, r, filepath.Join(pageDir, "chinese-bold.otf"))
	})
	b := newTab(t)
	b.play(page + "?join=off&language=zh")
	b.screenshot("english")
	served.Store(true)
	b.wantFetched("chinese-bold.otf", "chinese-regular.otf", "messages-zh.json")
	b.draw()
	b.draw()
	b.screenshot("chinese")
}
