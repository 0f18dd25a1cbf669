// Package render is the game's window. It turns input into orders for a
// [client.Client], and draws the [client.View] that the client returns.
//
// Nothing here feeds back into the match except through an order.
package render

import (
	"context"
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/hud"
)

// Options says what a window shows.
type Options struct {
	// Client is the connection to play on. The window calls its Frame; nothing else may.
	Client *client.Client
	// Link is the artificial link under Client, which keys adjust.
	Link *link.Link
	// OnFrame, if set, is given each view before it is drawn. It must not block or keep the view.
	OnFrame func(*client.View)
}

// The smallest window that has room for every panel, in device-independent pixels.
const minWidth, minHeight = 720, 480

var errNoDisplay = errors.New("there is no display to open a window on; `lab play` runs the same client without one")

// Run opens the window, and returns nil when the user closes it or ctx ends. If
// the connection ends first, the window shows why and Run returns that error.
//
// Call it once, from the main goroutine.
func Run(ctx context.Context, options Options) error {
	if ebiten.Monitor() == nil {
		return errNoDisplay
	}
	w, err := newWindow(ctx.Done(), options)
	if err != nil {
		return err
	}

	ebiten.SetWindowTitle("Headstart")
	ebiten.SetWindowSize(hud.DesignWidth, hud.DesignHeight)
	ebiten.SetWindowSizeLimits(minWidth, minHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetRunnableOnUnfocused(true)
	// One Update for each Draw, so that no frame is drawn between a click and its answer.
	ebiten.SetTPS(ebiten.SyncWithFPS)
	// The ground covers every pixel.
	ebiten.SetScreenClearedEveryFrame(false)

	if err := ebiten.RunGameWithOptions(w, &ebiten.RunGameOptions{X11ClassName: "Headstart", X11InstanceName: "headstart"}); err != nil {
		return fmt.Errorf("running the window: %w", err)
	}
	if ctx.Err() != nil {
		return nil //nolint:nilerr // being asked to stop is not a failure, whatever it did to the connection
	}
	return options.Client.Err()
}
