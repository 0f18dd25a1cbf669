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
)

// The size of window that panels are laid out for, in points.
const (
	DesignWidth  = 1280
	DesignHeight = 720
)

const (
	// smallestScale, times the monitor's scale factor, keeps text legible in a small window.
	smallestScale = 0.8
)

// State is what the HUD shows in one frame.
type State struct {
	View        *client.View
	Link        link.Conditions
	CutFor      time.Duration // until the link is back
	Ghosts      bool
	Help        bool
	Hint        Hint
	Refused     bool  // an order was turned down a moment ago
	Ended       error // why the connection ended, once it has
	Labels      input.Labels
	DeviceScale float64
	Now         time.Time
}

// HUD draws the panels.
type HUD struct {
	pen *pen

	meter meter

	netcode panel[netcodeCard]
	link    panel[linkCard]
	notice  panel[notice]
	hint    panel[hintStrip]
	help    panel[helpCard]
	ending  panel[endingCard]
}

// New returns a HUD that draws through a batch.
func New(batch *paint.Batch) (*HUD, error) {
	pen, err := newPen(batch)
	if err != nil {
		return nil, err
	}
	return &HUD{pen: pen}, nil
}

// Draw draws over the whole screen.
func (h *HUD) Draw(screen *ebiten.Image, s *State) {
	size := screen.Bounds().Size()
	fit := min(float64(size.X)/DesignWidth, float64(size.Y)/DesignHeight)
	h.pen.theme = theme{scale: max(fit, smallestScale*s.DeviceScale), labels: s.Labels}

	h.netcode.show(screen, h.pen, netcodeCard{h.meter.read(s.View, s.Now), s.Ghosts}, anchor{0, 0}, panelOpacity)
	h.link.show(screen, h.pen, linkCard{
		roundTrip: s.Link.RTT, jitter: s.Link.Jitter, loss: s.Link.Loss, cut: s.CutFor > 0,
	}, anchor{1, 0}, panelOpacity)

	if s.Ended != nil {
		h.ending.show(screen, h.pen, endingCard{s.Ended.Error()}, anchor{0.5, 0.5}, 1)
		return
	}
	if n, ok := noticeFor(s); ok {
		h.notice.show(screen, h.pen, n, anchor{0.5, 0}, panelOpacity)
	}
	if s.Help {
		h.help.show(screen, h.pen, helpCard{}, anchor{0.5, 0.62}, 1)
	} else if opacity := s.Hint.opacity(s.Now); opacity > 0 {
		h.hint.show(screen, h.pen, hintStrip{s.Hint.step}, anchor{0.5, 1}, opacity*panelOpacity)
	}
}
