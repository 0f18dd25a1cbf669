//go:build window

package framecost

import (
	"fmt"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/ui"
)

// window is set up as the game's is, but for vsync. The engine runs once in a
// process, and on its main goroutine, so benchmarks send it what to draw.
type window struct {
	frames chan func(*ebiten.Image)
	drawn  chan struct{}
	closed bool

	screen paint.Screen // for a frame that is drawn as the game draws its own
	direct bool         // this frame is one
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

// straight returns a drawing function that goes straight to the window, as the game's does.
// Any other goes through the engine's image, as in a program that has taken no such care.
func (w *window) straight(draw func(paint.Target)) func(*ebiten.Image) {
	return func(frame *ebiten.Image) {
		w.direct = true
		w.screen.Begin(frame)
		draw(&w.screen)
	}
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
		w.direct = false
		draw(screen)
		w.drawn <- struct{}{}
	}
}

func (w *window) DrawFinalScreen(final ebiten.FinalScreen, frame *ebiten.Image, geoM ebiten.GeoM) {
	if w.direct {
		w.screen.Show(final)
		return
	}
	final.DrawImage(frame, &ebiten.DrawImageOptions{GeoM: geoM, Blend: ebiten.BlendCopy})
}

func (*window) Layout(int, int) (int, int) { return ui.DesignWidth, ui.DesignHeight }
