//go:build browser

package web

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// otherName reaches loopback too, but a browser does not count it as secure.
const otherName = "game.test"

// tab is a browser with one tab, which is worked by input events and watched through its frame log.
type tab struct {
	frameLog
	ctx context.Context
}

// newTab does without chromedp's default flags, which would switch off the throttling of hidden tabs.
func newTab(tb testing.TB, overrides ...chromedp.ExecAllocatorOption) *tab {
	tb.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("accept-lang", "en"), // whatever the machine's is
		// Even with no GPU, the display's OpenGL takes under half the time of the browser's own SwiftShader.
		chromedp.Flag("use-angle", "gl"), chromedp.Flag("enable-gpu", true), chromedp.Flag("ignore-gpu-blocklist", true),
		// These are pages of the browser's own, which it would load at each start.
		chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
		chromedp.Flag("host-resolver-rules", "MAP "+otherName+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	}
	for _, flag := range []string{
		"disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(tb.Context()), append(options, overrides...)...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &tab{ctx: ctx}
	b.frameLog = frameLog{t: tb, frames: make(chan frame), onFailure: func() { b.screenshot("failure") }}
	console, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for message, err := range console {
			if err != nil {
				return
			}
			b.hear(message)
		}
	}()
	tb.Cleanup(func() {
		closeTab()
		stopBrowser()
		<-read
	})
	b.do(chromedp.EmulateViewport(1280, 720))
	return b
}

func (b *tab) hear(message chromedp.ConsoleMessage) {
	if message.Source == "security" || message.IsException() {
		b.t.Errorf("the browser objects: %s", message.Text)
	}
	b.read(b.ctx, message.Text)
}

func run[T any](b *tab, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	launchtest.Check(b.t, err)
	return result
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	run(b, func(ctx context.Context, t *chromedp.Target) (R, error) { return cdp.Call(ctx, t, command, params) })
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	run(b, chromedp.Steps(steps...))
}

// blockWebSockets is a script that has them refused, so that the fallback cannot hide a fault in WebTransport.
const blockWebSockets = `window.WebSocket = class extends WebSocket { constructor() { super("ws://" + location.host + "/blocked") } }`

func (b *tab) beforeEachPage(script string) {
	b.t.Helper()
	call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// play opens a page, and waits until the game has uncovered its canvas.
func (b *tab) play(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
	b.await(`document.getElementById("cover").hidden`)
	b.draw()
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.await(`document.getElementById("cover").hidden`)
	b.draw()
}

// await waits until some JavaScript is true.
func (b *tab) await(condition string) {
	b.t.Helper()
	for start := time.Now(); !run(b, chromedp.Evaluate[bool](condition)); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > patience {
			b.t.Fatalf("gave up waiting for %s; the page says %q", condition, run(b, chromedp.Evaluate[string]("document.body.innerText")))
		}
	}
}

const twoFrames = `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`

// draw waits until the browser has given the page two more frames, and so has surely shown it any input.
func (b *tab) draw() {
	b.t.Helper()
	run(b, chromedp.Evaluate[bool](twoFrames, chromedp.EvalAwaitPromise))
}

// hide opens another tab in front. Its result comes back, and returns when the
// page learnt of that: every frame logged after then is one that was drawn.
func (b *tab) hide() (show func() time.Time) {
	b.t.Helper()
	ctx, closeOther := chromedp.NewContext(b.ctx, chromedp.WithNewWindow(false))
	b.t.Cleanup(closeOther)
	_, err := chromedp.Call(ctx, page.BringToFront, cdp.Empty{})
	launchtest.Check(b.t, err)
	b.await("document.hidden")
	run(b, chromedp.Evaluate[bool](`window.shownAt = 0; document.onvisibilitychange = () => { shownAt = Date.now() + 1 }; true`))
	return func() time.Time {
		call(b, page.BringToFront, cdp.Empty{})
		b.await("shownAt > 0")
		return time.UnixMilli(run(b, chromedp.Evaluate[int64]("shownAt")))
	}
}

func (b *tab) screenshot(name string) {
	b.t.Helper()
	launchtest.Check(b.t, os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), run(b, chromedp.CaptureScreenshot()), 0o600))
}
