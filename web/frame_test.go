//go:build browser

package web

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"example.com/headstart/internal/launch/launchtest"
)

// BenchmarkFrame times the page in a battle of 200 units, on a real host 150 ms away, with
// the player's army selected. One tab takes turns at that and at a blank Ebitengine page,
// so that both meet the same load on the machine. Each figure is the median over the turns.
//
//	xvfb-run go test -tags browser -run - -bench Frame -benchtime 3x ./web
func BenchmarkFrame(b *testing.B) {
	blankPage, scenario := serveBlankPage(b), filepath.Join(b.TempDir(), "battle.toml")
	text, err := exec.Command("../scripts/armies", "battle", "200").Output()
	launchtest.Check(b, err)
	launchtest.Check(b, os.WriteFile(scenario, text, 0o600))

	// SwiftShader comes with the browser, so the figures do not depend on the machine's drivers.
	tab := newTab(b, chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("enable-gpu", false))
	var blanks, battles, ratios []float64
	for b.Loop() {
		tab.do(chromedp.Navigate(blankPage))
		tab.await(`document.querySelector("canvas") !== null`)
		tab.frameTime(1) // to warm up
		blank := tab.frameTime(3)

		h := startHost(b, "--scenario", scenario)
		tab.play(h.url + "?rtt=150")
		tab.frameTime(3) // until the armies have met
		tab.drag(input.MouseButtonLeft, 230, 60, 1060, 710)
		battle := tab.frameTime(4)
		tab.screenshot("battle")
		launchtest.Check(b, h.process.Kill())
		blanks, battles, ratios = append(blanks, blank), append(battles, battle), append(ratios, battle/blank)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(blanks), "ms/blank")
	b.ReportMetric(median(battles), "ms/frame")
	b.ReportMetric(median(ratios), "blanks/frame")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// serveBlankPage builds testdata/blank as any game's page is built, and returns its address.
func serveBlankPage(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	cmd := exec.Command("go", "run", "example.com/headstart/net/webpage/build", dir)
	cmd.Dir = "testdata/blank"
	if out, err := cmd.CombinedOutput(); err != nil {
		tb.Fatalf("building the blank page: %v\n%s", err, out)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	tb.Cleanup(server.Close)
	return server.URL
}

// frameTime returns the mean time from one frame to the next over so many seconds, in milliseconds.
func (b *tab) frameTime(seconds int) float64 {
	b.t.Helper()
	const script = `(async () => {
		const next = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
		const start = await next();
		for (let frames = 1; ; frames++) {
			const elapsed = (await next()) - start;
			if (elapsed >= %d * 1000) return elapsed / frames;
		}
	})()`
	return run(b, chromedp.Evaluate[float64](fmt.Sprintf(script, seconds), chromedp.EvalAwaitPromise))
}
