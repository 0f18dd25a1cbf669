//go:build browser

package web

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
)

func TestAReplayIsDownloadedChosenAndDropped(t *testing.T) {
	h, b, downloads := startHost(t), newTab(t), t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
	call(b, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	click := func(x, y float64) { b.click(input.MouseButtonLeft, x, y) }

	b.play(h.url + logged + "&join=off")
	b.press(kb.Enter)
	b.until("a match", func(f frame) bool { return f.OwnTick > 30 })
	b.press(kb.F10)
	click(640, 422) // Resign
	click(750, 402) // and yes
	var files []string
	for start := time.Now(); len(files) == 0; files, _ = filepath.Glob(filepath.Join(downloads, "*.replay")) {
		if click(790, 534); time.Since(start) > patience {
			b.screenshot("failure")
			t.Fatal("nothing was downloaded")
		}
		time.Sleep(500 * time.Millisecond) // or it would be a double click
	}
	b.screenshot("result")
	replay, err := online.OpenReplay(files[0])
	launchtest.Check(t, err)
	defer replay.Close()
	_, last := replay.Ticks()

	b.play(h.url + logged + "&join=off")
	click(980, 610) // Replays
	b.screenshot("replays")
	click(780, 414) // Choose a file
	b.await(`document.getElementById("chooser").accept === ".replay"`)
	b.do(chromedp.SetUploadFiles("#chooser", files[:1]))
	chosen := time.Now()
	b.until("the end of the chosen replay", func(f frame) bool { return f.at().After(chosen) && f.OwnTick == float64(last) })

	kept, err := filepath.Abs("../game/online/testdata/version1.replay")
	launchtest.Check(t, err)
	for _, event := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{kept}, DragOperationsMask: 1}
		call(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: event, X: 640, Y: 300, Data: data})
	}
	b.until("the dropped replay", func(f frame) bool { return f.OwnTick < float64(last) })
	b.press(kb.End)
	b.until("its end", func(f frame) bool { return f.OwnTick == 4500 })
	b.screenshot("viewer")
}
