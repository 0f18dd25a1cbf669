//go:build browser

package web

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// otherName reaches loopback too, but a browser does not count it as secure.
const otherName = "game.test"

// frame is a line of the frame log.
type frame struct {
	Time    float64 `json:"t"`
	Ordered []int   `json:"ordered"`

	OwnTick    float64 `json:"own_tick"`
	RemoteTick float64 `json:"remote_tick"`

	Units [][5]float64 `json:"units"` // ID, player, x, y, hull
}

func (f frame) at() time.Time { return time.UnixMicro(int64(f.Time * 1e6)) }

// army returns the places of a player's units, by ID.
func (f frame) army(player float64) map[float64][2]float64 {
	places := map[float64][2]float64{}
	for _, u := range f.Units {
		if u[1] == player {
			places[u[0]] = [2]float64{u[2], u[3]}
		}
	}
	return places
}

// moved counts player 1's units that are drawn elsewhere in b than in a.
func moved(a, b frame) (count int) {
	was := a.army(1)
	for id, at := range b.army(1) {
		if at != was[id] {
			count++
		}
	}
	return count
}

// tab is a browser with one tab, which is worked by input events and watched through its frame log.
type tab struct {
	t              testing.TB
	ctx            context.Context
	frames         chan frame
	previous, last frame
}

// newTab does without chromedp's default flags, which would switch off the throttling of hidden tabs.
func newTab(tb testing.TB) *tab {
	tb.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("host-resolver-rules", "MAP "+otherName+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	}
	for _, flag := range []string{
		"enable-unsafe-swiftshader", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage", "no-proxy-server",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(tb.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &tab{t: tb, ctx: ctx, frames: make(chan frame)}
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
	for line := range strings.Lines(message.Text) {
		var f frame
		if json.Unmarshal([]byte(line), &f) != nil {
			b.t.Log("console:", strings.TrimSpace(line))
			continue
		}
		select {
		case b.frames <- f:
		case <-b.ctx.Done():
		}
	}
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

// play opens a page, and waits until the game has uncovered its canvas.
func (b *tab) play(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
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

// draw waits until the browser has given the page two more frames, and so has surely shown it any input.
func (b *tab) draw() {
	b.t.Helper()
	const script = `new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))`
	run(b, chromedp.Evaluate[bool](script, chromedp.EvalAwaitPromise))
}

// until reads frames up to the first that meets a condition, which becomes b.last.
func (b *tab) until(what string, met func(frame) bool) {
	b.t.Helper()
	for timeout := time.After(patience); ; {
		select {
		case f := <-b.frames:
			if b.previous, b.last = b.last, f; met(f) {
				return
			}
		case <-timeout:
			b.screenshot("failure")
			b.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// untilAtRest reads frames until player 1's units have stood still, from now on, for longer than any answer takes.
func (b *tab) untilAtRest() {
	b.t.Helper()
	now := time.Now()
	b.until("a new frame", func(f frame) bool { return f.at().After(now) })
	since := b.last
	b.until("the units to stand still", func(f frame) bool {
		if moved(since, f) > 0 {
			since = f
		}
		return f.Time-since.Time > 1.5
	})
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
