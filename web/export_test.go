//go:build browser

package web

import (
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"example.com/headstart/internal/launch/launchtest"
)

func TestTheThreeViewsWorkInAPageAndTheirStripIsDownloaded(t *testing.T) {
	h, b, downloads := startHost(t), newTab(t), t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	download := func(x, y float64, pattern string) string {
		b.click(input.MouseButtonLeft, x, y)
		for start := time.Now(); time.Since(start) < patience; time.Sleep(100 * time.Millisecond) {
			if files, _ := filepath.Glob(filepath.Join(downloads, pattern)); len(files) > 0 {
				data, err := os.ReadFile(files[0])
				launchtest.Check(t, err)
				return string(data)
			}
		}
		b.screenshot("failure")
		t.Fatalf("no %s was downloaded", pattern)
		return ""
	}

	b.play(h.url + logged + "&join=off")
	b.press(kb.Enter)
	b.until("a match", func(f frame) bool { return f.OwnTick > 30 })
	b.press(kb.F6)
	var opened float64
	b.until("a frame", func(f frame) bool { opened = f.OwnTick; return true })
	b.until("the three views", func(f frame) bool { return f.OwnTick > opened+45 })
	b.click(input.MouseButtonLeft, 1238, 409) // Enlarge
	b.until("the enlarged strip", func(f frame) bool { return f.OwnTick > opened+90 })

	launchtest.WantMention(t, download(1138, 694, "in-flight-*.csv"), "1,snapshot,arrived")
	picture, err := png.Decode(strings.NewReader(download(1050, 694, "in-flight-*.png")))
	launchtest.Check(t, err)
	if _, _, blue, _ := picture.At(600, 5).RGBA(); picture.Bounds().Dx() < 1200 || blue == 0 {
		t.Errorf("the picture is %v, or blank", picture.Bounds())
	}
}
