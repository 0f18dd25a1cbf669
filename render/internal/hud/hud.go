// Package hud draws what lies over the field: the netcode's figures, the link's
// dials, notices, the first hint and the list of keys. It keeps to the top
// corners and the middle, leaving the bottom corners to the game itself.
package hud

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// The size of window that panels are laid out for, in points.
const (
	DesignWidth  = ui.DesignWidth
	DesignHeight = ui.DesignHeight
)

const panelOpacity = 0.96

// State is what the HUD shows in one frame.
type State struct {
	View        *client.View
	Link        link.Conditions
	CutFor      time.Duration // until the link is back
	Ghosts      bool
	Help        bool
	Hint        Hint
	Refused     bool // an order was turned down a moment ago
	Labels      input.Labels
	DeviceScale float64
	UIScale     float64
	Now         time.Time
}

// HUD draws the panels.
type HUD struct {
	pen *ui.Pen

	meter meter

	netcode ui.Panel[netcodeCard]
	link    ui.Panel[linkCard]
	notice  ui.Panel[notice]
	hint    ui.Panel[hintStrip]
	help    ui.Panel[helpCard]
}

// New returns a HUD that draws through a batch.
func New(batch *paint.Batch) (*HUD, error) {
	pen, err := ui.NewPen(batch)
	if err != nil {
		return nil, err
	}
	return &HUD{pen: pen}, nil
}

// Draw draws over the whole screen.
func (h *HUD) Draw(screen *ebiten.Image, s *State) {
	size := screen.Bounds().Size()
	h.pen.Theme = ui.NewTheme(pixel.Pt(float64(size.X), float64(size.Y)), s.DeviceScale, s.UIScale, s.Labels)

	h.netcode.Show(screen, h.pen, netcodeCard{h.meter.read(s.View, s.Now), s.Ghosts}, ui.Anchor{X: 0, Y: 0}, panelOpacity)
	h.link.Show(screen, h.pen, linkCard{
		roundTrip: s.Link.RTT, jitter: s.Link.Jitter, loss: s.Link.Loss, cut: s.CutFor > 0,
	}, ui.Anchor{X: 1, Y: 0}, panelOpacity)

	if n, ok := noticeFor(s); ok {
		h.notice.Show(screen, h.pen, n, ui.Anchor{X: 0.5, Y: 0}, panelOpacity)
	}
	if s.Help {
		h.help.Show(screen, h.pen, helpCard{}, ui.Anchor{X: 0.5, Y: 0.62}, 1)
	} else if opacity := s.Hint.opacity(s.Now); opacity > 0 {
		h.hint.Show(screen, h.pen, hintStrip{s.Hint.step}, ui.Anchor{X: 0.5, Y: 1}, opacity*panelOpacity)
	}
}
