// Package hud lays out and draws what lies over the field: the netcode and the
// score along the top, and the minimap, the selection and production along the
// bottom. Where things are is plain logic, in [Layout], and needs no display.
package hud

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/field"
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
	// Replay leaves out all that is about a link or gives an order, and leaves room for the viewer's controls.
	Replay bool
	// Spectating says that the replay is of a match that is going on.
	Spectating bool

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

	// Calm says that this is an ordinary match, which shows a chip in place of the netcode's cards. Cards says that the chip has opened them.
	Calm, Cards bool

	Time    Time
	Link    link.Conditions
	CutFor  time.Duration // until the link is back
	Help    bool
	Hint    Hint
	Refused Refusal // a moment ago
	Now     time.Time

	Instruments

	// The window knows these.
	Labels  input.Labels
	Device  ui.Device
	UIScale float64

	readings [2]reading // of each side
}

// Teams returns the colours of the players.
func (s *State) Teams() palette.Teams { return palette.Seen(s.View.Rules, s.View.Player) }

// cardsShown reports whether the netcode's cards are. A phone has room for them only while they are being used.
func (s *State) cardsShown(touch bool) bool {
	return !s.Replay && (s.Cards || !touch && (!s.Calm || s.Open != Open{}))
}

// HUD draws the panels.
type HUD struct {
	pen     *ui.Pen
	meters  [2]meter // of each side
	minimap minimap.Painter
	panels  [parts]ui.Panel
	tags    [2 * Panes]ui.Panel
}

// New returns a HUD that draws through a batch.
func New(batch *paint.Batch) *HUD { return &HUD{pen: ui.NewPen(batch)} }

// card is all that one part shows, as a value that == can compare.
type card interface{ draw(p pen, size pixel.Point) }

// pointedAt is a card as a [ui.Content].
type pointedAt struct {
	card
	hover Button
}

func (c pointedAt) Draw(p *ui.Pen, size pixel.Point) { c.draw(pen{p, c.hover}, size) }

// Draw draws over the whole screen.
func (h *HUD) Draw(screen paint.Target, s *State) {
	s.readings[0] = h.meters[0].read(s.View, s.Now)
	if other := s.View.Unpredicted; other != nil {
		s.readings[1] = h.meters[1].read(other, s.Now)
	}
	size, l := screen.Bounds().Size(), s.Layout
	h.pen.Theme = s.Arrange(pixel.Pt(float64(size.X), float64(size.Y)))

	h.drawOnField(screen, s)
	if offBeat(s) {
		h.drawTimeFrame(screen, pixel.Pt(float64(size.X), float64(size.Y)))
	}
	for part, r := range l.rects {
		if r.Empty() {
			continue
		}
		content := pointedAt{card: l.cards[part]}
		if Part(part) == l.pointed { // so that only this part is redrawn as the cursor moves
			content.hover = l.hover
		}
		h.panels[part].Show(screen, h.pen, content, r.Size(), r.Min.Scale(l.scale), 1-l.faded[part])
	}
	h.drawMoving(screen, s)
	if !l.rects[Minimap].Empty() {
		h.minimap.Draw(screen, h.pen.Batch, &minimap.Scene{
			Projection: l.Map, Scale: l.scale, View: s.View, Teams: s.Teams(), Fog: s.Fog,
			Camera: s.Camera, Selection: s.Selection, Pings: l.pings, Now: s.Now,
		})
	}
	for _, part := range [...]Part{Production, Selection} {
		h.drawProgress(screen, s, part)
	}
}

// drawProgress fills what stands for the unit that is being built, if a part has such a thing.
// It changes in every frame, so it is kept out of the panel's picture.
func (h *HUD) drawProgress(screen paint.Target, s *State, part Part) {
	var slot pixel.Rect
	switch c := s.Layout.cards[part].(type) {
	case productionCard:
		slot = queueSlot(0).Grow(-1)
	case queueCard:
		slot = c.slot(0).Grow(-3)
	case deck:
		slot = c.making().Grow(-2)
	}
	if slot.Empty() || s.Layout.rects[part].Empty() {
		return
	}
	share, _ := field.Production(s.View, &s.View.Planned)
	r := s.Layout.pixels(part, slot)
	r.Max.X = r.Min.X + math.Round(share*r.Size().X)
	h.pen.Batch.Fill(r, palette.Text.Fade(0.16))
	r.Min.Y = r.Max.Y - 3*h.pen.Hair()
	h.pen.Batch.Fill(r, palette.Text)
	h.pen.Batch.Flush(screen, paint.Crisp)
}

// minimapFrame is the plate under the minimap.
type minimapFrame struct{}

func (minimapFrame) draw(p pen, size pixel.Point) { p.Backdrop(size, palette.Border) }
