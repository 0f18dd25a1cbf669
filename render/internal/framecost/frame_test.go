//go:build window

package framecost

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
	"example.com/headstart/render/internal/ui"
)

// BenchmarkFrame takes turns at a blank window and a battle, so that both meet the
// same load on the machine. Each figure is the median over the turns.
func BenchmarkFrame(b *testing.B) {
	for _, units := range [...]int{200, 1000} {
		b.Run(fmt.Sprint(units, "-units"), func(b *testing.B) {
			r := newReplay(b, record(b, units))
			draw := display.straight(r.draw)
			for range r.views {
				display.show(draw) // until the effects, panels and buffers are as in a long fight
			}
			var blanks, battles, ratios []float64
			for b.Loop() {
				blank, battle := turn(func(screen *ebiten.Image) { screen.Fill(palette.Void) }), turn(draw)
				blanks, battles, ratios = append(blanks, blank), append(battles, battle), append(ratios, battle/blank)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(blanks), "ms/blank")
			b.ReportMetric(median(battles), "ms/frame")
			b.ReportMetric(median(ratios), "blanks/frame")
			b.ReportMetric(float64(len(r.views[len(r.views)-1].Units)), "units-left")
		})
	}
}

// turn returns the mean time from one frame to the next, in milliseconds.
func turn(draw func(*ebiten.Image)) float64 {
	const inFlight, frames = 3, 20 // the engine draws a frame while the next is being made
	for range inFlight {
		display.show(draw)
	}
	start := time.Now()
	for range frames {
		display.show(draw)
	}
	return 1000 * time.Since(start).Seconds() / frames
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// replay draws views over and over as a match would, with the player's army selected.
type replay struct {
	views []online.View
	next  int

	painter *field.Painter
	hud     *hud.HUD
	scene   field.Scene
	state   hud.State
	alerts  alert.Feed
}

func newReplay(tb testing.TB, views []online.View) *replay {
	tb.Helper()
	batch := paint.NewBatch(art.Bake())
	first, selected := &views[0], &selection.Selection{}
	selected.All(first)
	c, seen := frameAll(tb, views), fog.New(first.Rules)
	return &replay{
		views: views, painter: field.NewPainter(batch), hud: hud.New(batch),
		scene: field.Scene{Camera: c, Fog: seen, Selection: selected, Gesture: &selection.Gesture{}, Effects: &field.Effects{}, Now: time.Now()},
		state: hud.State{Camera: c, Fog: seen, Selection: selected, Groups: &selection.Groups{}, Layout: &hud.Layout{}, UIScale: 1},
	}
}

// frameAll returns the closest camera, from the default outward, that shows every unit in every view.
func frameAll(tb testing.TB, views []online.View) *camera.Camera {
	tb.Helper()
	width, height := views[0].Rules.Terrain.Size()
	c, size := camera.New(), predict.Vec{X: float64(width), Y: float64(height)}
	c.Fit(pixel.Box(0, 0, ui.DesignWidth, ui.DesignHeight), size)
	c.LookAt(size.Scale(0.5))
	for _, v := range views {
		for slices.ContainsFunc(v.Units, func(u online.Unit) bool { return !c.Shows(u.Pos) }) {
			scale := c.Scale()
			if c.Zoom(-0.25, c.Viewport().Centre()); c.Scale() == scale {
				tb.Fatal("the battle does not fit on the screen")
			}
		}
	}
	return c
}

func (r *replay) draw(screen paint.Target) {
	v, now := &r.views[r.next%len(r.views)], r.scene.Now.Add(frameTime)
	r.next++
	r.scene.Fog.Update(v)
	r.scene.Effects.Update(v, now)
	r.alerts.Update(v, r.scene.Camera.Shows, now)
	r.scene.View, r.scene.Now = v, now
	r.state.View, r.state.Now, r.state.Alerts = v, now, r.alerts.Showing(now)
	r.painter.Draw(screen, r.scene)
	r.hud.Draw(screen, &r.state)
}
