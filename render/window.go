package render

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
)

// relabelEvery is how soon keycaps follow a change of keyboard layout. Asking
// waits on the main thread for each key, which is too slow for every frame.
const relabelEvery = 2 * time.Second

// window is the [ebiten.Game]. It owns whatever needs a display, and the match owns the rest.
type window struct {
	done  <-chan struct{}
	match *match
	field *field.Painter
	hud   *hud.HUD

	keys     *input.Keymap
	labels   input.Labels
	labelled time.Time

	size        pixel.Point
	deviceScale float64
}

func newWindow(done <-chan struct{}, options Options) (*window, error) {
	batch := paint.NewBatch(art.Bake())
	display, err := hud.New(batch)
	if err != nil {
		return nil, err
	}
	return &window{
		done:        done,
		match:       newMatch(options.Client, options.Link, options.OnFrame),
		field:       field.NewPainter(batch),
		hud:         display,
		keys:        input.DefaultKeymap(),
		deviceScale: 1,
	}, nil
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	if time.Since(w.labelled) >= relabelEvery {
		w.labels, w.labelled = w.keys.Labels(ebiten.KeyName), time.Now()
	}
	in := input.Read(w.keys)
	w.match.update(&in, pixel.Rect{Max: w.size}, time.Now())
	if w.match.client.Err() != nil {
		return ebiten.Termination
	}
	return nil
}

func (w *window) Draw(screen *ebiten.Image) {
	w.field.Draw(screen, w.match.scene())
	state := w.match.status()
	state.Labels, state.DeviceScale = w.labels, w.deviceScale
	w.hud.Draw(screen, &state)
}

// DrawFinalScreen is the engine's own last step without its blending, which
// costs a software renderer a read of every pixel.
func (w *window) DrawFinalScreen(screen ebiten.FinalScreen, frame *ebiten.Image, geoM ebiten.GeoM) {
	screen.DrawImage(frame, &ebiten.DrawImageOptions{GeoM: geoM, Blend: ebiten.BlendCopy})
}

// LayoutF asks for a pixel for each of the monitor's, so that nothing is scaled
// afterward and the cursor is reported in the pixels that are drawn.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	if monitor := ebiten.Monitor(); monitor != nil {
		w.deviceScale = monitor.DeviceScaleFactor()
	}
	w.size = pixel.Pt(max(math.Round(width*w.deviceScale), 1), max(math.Round(height*w.deviceScale), 1))
	return w.size.X, w.size.Y
}

// Layout is required of a game, but never called on one that has LayoutF.
func (w *window) Layout(width, height int) (int, int) { return width, height }
