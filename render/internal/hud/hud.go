// Package hud lays out and draws what lies over the field: the netcode and the
// score along the top, and the minimap, the selection and production along the
// bottom. Where things are is plain logic, in [Layout], and needs no display.
package hud

import (
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/minimap"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
	"example.com/headstart/render/internal/ui"
)

// State is what the HUD shows in one frame.
type State struct {
	// Layout is where drawing records what it put where, for the next frame's clicks.
	Layout *Layout

	View      *online.View
	HasCore   bool
	Fog       *fog.Map
	Camera    *camera.Camera
	Selection *selection.Selection
	Groups    *selection.Groups
	Alerts    []alert.Alert
	Aim       game.Verb // AttackMove, Patrol, Cast or Rally, while the next click gives one
	Cursor    pixel.Point

	Ability, Recall casting.Stock
	Denied          casting.Stock // what a refusal of an ability is about

	Link    link.Conditions
	CutFor  time.Duration // until the link is back
	Help    bool
	Hint    Hint
	Refused Refusal // a moment ago
	Now     time.Time

	Instruments

	// The window knows these.
	Labels      input.Labels
	DeviceScale float64
	UIScale     float64
}

// HUD draws the panels.
type HUD struct {
	pen     *ui.Pen
	meter   meter
	minimap minimap.Painter
	pings   []minimap.Ping

	netcode    ui.Panel[netcodeCard]
	link       ui.Panel[linkCard]
	topBar     ui.Panel[topBar]
	hint       ui.Panel[hintStrip]
	notice     ui.Panel[notice]
	frame      ui.Panel[minimapFrame]
	summary    ui.Panel[summary]
	production ui.Panel[productionCard]
	help       ui.Panel[helpCard]
	tooltip    ui.Panel[tooltip]
	toasts     [alert.Shown]ui.Panel[toast]
	instrumentPanels
}

// New returns a HUD that draws through a batch.
func New(batch *paint.Batch) (*HUD, error) {
	pen, err := ui.NewPen(batch)
	if err != nil {
		return nil, err
	}
	return &HUD{pen: pen}, nil
}

// sheet is what one frame's panels are drawn on, with and by.
type sheet struct {
	screen *ebiten.Image
	pen    *ui.Pen
	layout *Layout
}

// show draws a part where the layout has it, and reports whether it has.
func show[C ui.Content](on sheet, part Part, panel *ui.Panel[C], content C, opacity float64) bool {
	r := on.layout.rects[part]
	if !r.Empty() {
		panel.ShowAt(on.screen, on.pen, content, r.Min, opacity)
	}
	return !r.Empty()
}

// Draw draws over the whole screen.
func (h *HUD) Draw(screen *ebiten.Image, s *State) {
	size, l := screen.Bounds().Size(), s.Layout
	h.pen.Theme = s.Arrange(pixel.Pt(float64(size.X), float64(size.Y)))
	on := sheet{screen, h.pen, l}

	h.drawOnField(on, s)
	show(on, Netcode, &h.netcode, netcodeCard{h.meter.read(s.View, s.Now), othersFor(s.View), l.hoverIn(Netcode, s.Cursor)}, 1)
	show(on, Link, &h.link, linkCard{s.Link.RTT, s.Link.Jitter, s.Link.Loss, s.Open, l.hoverIn(Link, s.Cursor)}, 1)
	show(on, TopBar, &h.topBar, barFor(s), 1)
	if s.Hint.Showing(s.Now) {
		show(on, HintStrip, &h.hint, s.Hint.strip(s.View.Rules.Kinds, s.Ability, s.Now), fade(s.Hint.left(s.Now)))
	}
	if n, ok := noticeFor(s); ok {
		show(on, Notice, &h.notice, n, 1)
	}

	h.drawAlerts(on, s)
	if show(on, Minimap, &h.frame, minimapFrame{}, 1) {
		h.minimap.Draw(screen, h.pen.Batch, &minimap.Scene{
			Projection: l.Map, Scale: l.scale, View: s.View, Fog: s.Fog,
			Camera: s.Camera, Selection: s.Selection, Pings: h.pings, Now: s.Now,
		})
	}
	selected := l.summary
	selected.hover = l.hoverIn(Selection, s.Cursor)
	show(on, Selection, &h.summary, selected, 1)
	if show(on, Production, &h.production, productionFor(s, l.hoverIn(Production, s.Cursor)), 1) {
		drawProgress(on, progress(s.View))
	}

	h.drawInstruments(on, s)
	show(on, Tooltip, &h.tooltip, tooltipFor(s), 1)
	show(on, Help, &h.help, helpCard{s.View.Rules.Kinds}, 1)
}

// drawAlerts draws the toasts, and gathers their pings for the minimap.
func (h *HUD) drawAlerts(on sheet, s *State) {
	h.pings = h.pings[:0]
	for i := len(s.Alerts) - 1; i >= 0; i-- {
		a := s.Alerts[i]
		t, age := toastFor(a, s.View), s.Now.Sub(a.At)
		if a.Placed {
			t.jump = len(h.pings) == 0
			h.pings = append(h.pings, minimap.Ping{Place: a.Place, Colour: t.colour, Age: age})
		}
		show(on, Toast+Part(i), &h.toasts[i], t, fade(alert.Lifetime-age))
	}
}

// drawProgress fills the first slot of the queue. It changes in every frame, so
// it is kept out of the panel's picture.
func drawProgress(on sheet, share float64) {
	r := on.layout.pixels(Production, queueSlot(0).Grow(-1))
	r.Max.X = r.Min.X + math.Round(share*r.Size().X)
	on.pen.Batch.Fill(r, palette.Text.Fade(0.16))
	r.Min.Y = r.Max.Y - 3*on.pen.Hair()
	on.pen.Batch.Fill(r, palette.Text)
	on.pen.Batch.Flush(on.screen, paint.Crisp)
}

// minimapFrame is the plate under the minimap.
type minimapFrame struct{}

func (minimapFrame) Size(*ui.Pen) pixel.Point         { return pixel.Pt(minimapSide, minimapSide) }
func (minimapFrame) Draw(p *ui.Pen, size pixel.Point) { p.Backdrop(size, palette.Border) }
