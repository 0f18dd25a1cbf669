//go:build browser

package web

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// wantSection waits for a section of the page, and checks that it says some words.
func (b *tab) wantSection(id string, words ...string) {
	b.t.Helper()
	section := fmt.Sprintf("document.getElementById(%q)", id)
	b.await(section + ".checkVisibility()")
	launchtest.WantMention(b.t, run(b, chromedp.Evaluate[string](section+".innerText")), words...)
	b.screenshot(id)
}

// servePage serves the page with no host behind it, and answers for one path in a way of its own.
func servePage(t *testing.T, path string, answer http.HandlerFunc) (url string) {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(pageDir)))
	mux.Handle(path, answer)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestABrowserJoinsWithoutWebTransportAndIsToldIfItLacksWebAssembly(t *testing.T) {
	h, b := startHost(t, "--scenario", "sandbox"), newTab(t)
	b.beforeEachPage("delete window.WebTransport")
	b.play(h.url + logged)
	b.until("the match", func(f frame) bool { return f.RemoteTick > 0 })

	b.beforeEachPage("delete window.WebAssembly")
	b.do(chromedp.Navigate(h.url))
	b.wantSection("no-webassembly", "no WebAssembly")
}

func TestABadLinkIsExplainedAndStaysText(t *testing.T) {
	h, b := startHost(t), newTab(t)
	for query, words := range map[string]string{
		"rtt=soon":             `rtt cannot be "soon"`,
		"scenario=<b>bold</b>": `no scenario called "<b>bold</b>"`,
	} {
		b.do(chromedp.Navigate(h.url + "?" + query))
		b.wantSection("bad-link", words)
	}
}

func TestAHostThatUDPDoesNotReachIsExplained(t *testing.T) {
	deaf, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	launchtest.Check(t, err)
	defer deaf.Close()
	port := deaf.LocalAddr().(*net.UDPAddr).Port
	url := servePage(t, "/join.json", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"host": "127.0.0.1", "port": %d, "hashes": []}`, port)
	})
	b := newTab(t)
	b.do(chromedp.Navigate(url))
	b.wantSection("unjoined", fmt.Sprint("UDP port ", port), "firewall")

	b.do(chromedp.Click("#unjoined .alone"))
	b.await(`location.search === "?join=off" && document.getElementById("cover")?.hidden === true`)
	b.screenshot("title")
}

func TestAHostThatIsDownIsSaidToBe(t *testing.T) {
	b := newTab(t)
	for words, answer := range map[string]http.HandlerFunc{
		"is not answering": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"not ready":        func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"no host":          http.NotFound,
	} {
		b.do(chromedp.Navigate(servePage(t, "/join.json", answer)))
		b.wantSection("unjoined", words)
	}
}

func TestTheBarFollowsADownloadAndABrokenOneIsExplained(t *testing.T) {
	wasm, err := os.ReadFile(filepath.Join(pageDir, "game.wasm"))
	launchtest.Check(t, err)
	broken := make(chan struct{})
	url := servePage(t, "/game.wasm", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(wasm)))
		_, _ = w.Write(wasm[:len(wasm)*605/1000]) // the page says if this fails
		select {
		case <-broken:
		case <-r.Context().Done():
		}
	})
	b := newTab(t)
	b.do(chromedp.Navigate(url))
	b.await(`document.querySelector("progress").value > 0.6`)
	b.wantSection("loading", "60%")
	close(broken)
	b.wantSection("unloaded", "did not load", "is not answering")
}
