package render

import (
	"math"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

// relabelEvery is how soon keycaps follow a change of keyboard layout. Asking
// waits on the main thread for each key, which is too slow for every frame.
const relabelEvery = 2 * time.Second

// window is the [ebiten.Game]. It owns whatever needs a display, and the shell owns the rest.
type window struct {
	turn sync.Mutex // held for an update or a drawing; a hidden tab is updated from outside the engine

	done     <-chan struct{}
	shell    *shell
	store    *settings.Store
	parade   *screen.Parade
	language *language

	screen  paint.Screen
	batch   *paint.Batch
	field   *field.Painter
	hud     *hud.HUD
	exports exporter

	labels       input.Labels
	labelledKeys input.Keymap
	labelledIn   say.Language
	labelled     time.Time

	devices    *input.Devices
	size       pixel.Point
	device     ui.Device
	fullScreen bool // as last asked for
}

func newWindow(done <-chan struct{}, options Options, sessions *sessions, store *settings.Store) (w *window, err error) {
	speaker := sound.Open()
	batch := paint.NewBatch(art.Bake())
	w = &window{done: done, store: store, batch: batch, field: field.NewPainter(batch), hud: hud.New(batch), device: ui.Device{Scale: 1}, fullScreen: store.FullScreen}
	w.devices = input.NewDevices()
	w.language = newLanguage(options.Language, store.Language)
	w.exports = exporter{folder: options.ExportFolder, done: make(chan hud.Notice, 1)}
	if w.parade, err = screen.NewParade(); err != nil {
		return nil, err
	}
	w.shell, err = newShell(options, sessions, store, batch, speaker)
	return w, err
}

func (w *window) Update() error {
	select {
	case <-w.done:
		return ebiten.Termination
	default:
	}
	w.turn.Lock()
	defer w.turn.Unlock()
	if w.shell.screens.ChoseLanguage() {
		w.language.override = ""
	}
	w.language.follow(w.store.Language)
	now, keys := time.Now(), &w.store.Keys
	if now.Sub(w.labelled) >= relabelEvery || *keys != w.labelledKeys || say.Current() != w.labelledIn {
		w.labels, w.labelledKeys, w.labelledIn, w.labelled = keys.Labels(ebiten.KeyName), *keys, say.Current(), now
	}
	if ebiten.IsWindowBeingClosed() {
		if w.shell.closeWindow(); ebiten.IsWindowMinimized() {
			ebiten.RestoreWindow() // to show the question
		}
	}
	if read := givenFile(); read != nil {
		w.shell.open(read)
	}
	in := w.devices.Read(keys, w.size.X, w.device.Scale)
	w.device.Finger = w.devices.Finger()
	if w.shell.update(in, w.size, w.theme(), now); w.shell.quit {
		return ebiten.Termination
	}
	w.devices.Show(w.shell.screens.Fields())
	if w.shell.match == nil && w.shell.viewer == nil {
		w.parade.Update(pixel.Rect{Max: w.size}, now)
	}
	if w.fullScreen != w.store.FullScreen {
		w.fullScreen = w.store.FullScreen
		ebiten.SetFullscreen(w.fullScreen)
	}
	return nil
}

func (w *window) theme() ui.Theme {
	return ui.NewTheme(w.size, w.device, w.store.UIScale.Share(), w.labels)
}

func (w *window) Draw(frame *ebiten.Image) {
	w.turn.Lock()
	defer w.turn.Unlock()
	target := &w.screen
	target.Begin(frame)
	switch m, v := w.shell.match, w.shell.viewer; {
	case v != nil && v.view != nil:
		v.drawField(target, w.field)
		w.drawHUD(v.status())
		v.transport.Draw(target)
	case m != nil:
		m.drawField(target, w.field)
		w.drawHUD(m.status())
	default:
		w.parade.Draw(target, w.field, w.batch)
	}
	w.shell.screens.Draw(target)
}

func (w *window) drawHUD(state hud.State) {
	state.Labels, state.Device, state.UIScale = w.labels, w.device, w.store.UIScale.Share()
	state.Saved = w.exports.notice(time.Now())
	w.hud.Draw(&w.screen, &state)
	w.exports.export(&state, &w.screen, time.Now())
}

// DrawFinalScreen needs no scaling, thanks to LayoutF.
func (w *window) DrawFinalScreen(final ebiten.FinalScreen, _ *ebiten.Image, _ ebiten.GeoM) {
	w.screen.Show(final)
}

// LayoutF asks for a pixel for each of the monitor's, so that nothing is scaled
// afterward and the cursor is reported in the pixels that are drawn.
func (w *window) LayoutF(width, height float64) (float64, float64) {
	if monitor := ebiten.Monitor(); monitor != nil {
		w.device.Scale = monitor.DeviceScaleFactor()
	}
	w.size = pixel.Pt(max(math.Round(width*w.device.Scale), 1), max(math.Round(height*w.device.Scale), 1))
	return w.size.X, w.size.Y
}

// Layout is required of a game, but never called on one that has LayoutF.
func (w *window) Layout(width, height int) (int, int) { return width, height }
