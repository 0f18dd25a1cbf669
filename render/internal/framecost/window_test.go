//go:build window

package framecost

import (
	"fmt"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/ui"
)

// window is set up as the game's is, but for vsync. The engine runs once in a
// process, and on its main goroutine, so benchmarks send it what to draw.
type window struct {
	frames chan func(*ebiten.Image)
	drawn  chan struct{}
	closed bool
}

var display = window{frames: make(chan func(*ebiten.Image)), drawn: make(chan struct{})}

func TestMain(m *testing.M) {
	ebiten.SetWindowSize(ui.DesignWidth, ui.DesignHeight)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetRunnableOnUnfocused(true)
	ebiten.SetScreenClearedEveryFrame(false)
	go func() {
		m.Run()
		close(display.frames)
	}()
	if err := ebiten.RunGame(&display); err != nil {
		fmt.Fprintln(os.Stderr, "running the window:", err)
		os.Exit(1)
	}
}

// show has the next frame drawn by a function, and waits until that has returned.
func (w *window) show(draw func(*ebiten.Image)) {
	w.frames <- draw
	<-w.drawn
}

func (w *window) Update() error {
	if w.closed {
		return ebiten.Termination
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	draw, open := <-w.frames
	if w.closed = !open; open {
		draw(screen)
		w.drawn <- struct{}{}
	}
}

func (*window) DrawFinalScreen(final ebiten.FinalScreen, frame *ebiten.Image, geoM ebiten.GeoM) {
	final.DrawImage(frame, &ebiten.DrawImageOptions{GeoM: geoM, Blend: ebiten.BlendCopy})
}

func (*window) Layout(int, int) (int, int) { return ui.DesignWidth, ui.DesignHeight }
