package hud

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The three panes of the view side by side, from the left.
const (
	OwnPane = iota
	HostPane
	OtherPane
	Panes
)

// Sides is what the view side by side shows round its panes.
type Sides struct {
	instrument.Teller
	Panes [Panes]Pane
	Teams palette.Teams
	Rate  game.TickRate
	Now   predict.Moment // by the host's clock

	Flights []online.Flight
	Recent  [instrument.Listed]online.Incident
	// Shown is the incident that is being explained, if it has a Kind. Frozen says that the panes stand still at it.
	Shown  online.Incident
	Frozen bool
}

// Pane is one of the three.
type Pane struct {
	online.Clocks // the host's are zero
	Camera        *camera.Camera
	// Real says that it is the player's own screen, and no reconstruction.
	Real bool
	// Offset is how long after the incident's tick a frozen one stands.
	Offset time.Duration
	// Others says that there is another player to show in it.
	Others bool
}

const (
	headHeight, chipsHeight, rowHeight = 58, 26, 140
	whyWidth, leastStrip               = 570, 260
	// roomyHeight is the least that has room for the strip as well as the bottom row.
	roomyHeight = 600
)

// stripRow returns the top of the row that has the strip, and whether there is room for that.
func (l *Layout) stripRow(s *State) (top float64, fits bool) {
	switch bottom := l.room.Max.Y; {
	case s.Replay:
		return bottom - BarHeight - gap/2 - rowHeight, true
	case l.room.Size().Y >= roomyHeight:
		return bottom - minimapSide - gap/2 - rowHeight, true
	default:
		return bottom - minimapSide, s.Lesson == nil
	}
}

// Stage returns what the three panes share, in pixels. It is known even while they are not shown.
func (l *Layout) Stage() pixel.Rect {
	return pixel.Rect{Min: l.stage.Min.Scale(l.scale).Round(), Max: l.stage.Max.Scale(l.scale).Round()}
}

func (l *Layout) setStage(s *State) {
	top, _ := l.stripRow(s)
	l.stage = pixel.Rect{Min: pixel.Pt(0, l.room.Min.Y+headHeight+gap/2), Max: pixel.Pt(l.room.Max.X+gap, top-chipsHeight-gap)}
}

// arrangeSides heads the panes, and puts all else under them.
func (l *Layout) arrangeSides(s *State) {
	room, sides, third := l.room, s.Sides, l.stage.Size().X/Panes
	for i, pane := range sides.Panes {
		left, right := max(third*float64(i)+gap/2, room.Min.X), min(third*float64(i+1)-gap/2, room.Max.X)
		l.put(PaneHead+Part(i), headFor(sides, i, pane, right-left, s.saving()), pixel.Box(left, room.Min.Y, right-left, headHeight))
	}
	for part := Toast; part < parts; part++ { // they stand on the first pane, as far as it has room
		if r := l.rects[part]; r.Min.Y < l.stage.Min.Y || l.taken(r, part) {
			l.rects[part] = pixel.Rect{}
		}
	}
	if s.Ghosts {
		l.cover(Legend, legendFor(s), pixel.Box(room.Min.X, l.stage.Max.Y-gap/2-legendHeight, linkWidth, legendHeight))
	}
	left, right := room.Min.X, room.Max.X
	beside := func(part Part, c card, width, height float64) {
		r := pixel.Box(right-width, room.Max.Y-height, width, height)
		if !s.Panel && crowds(l.rects[LessonCard], r) { // in a narrow window it stands on the last pane, and not on the lesson
			if r = r.Add(pixel.Pt(0, -minimapSide-gap/2)); crowds(l.rects[TimeStrip], r) {
				l.cover(TimeStrip, l.cards[TimeStrip], l.rects[TimeStrip].Add(pixel.Pt(-width-gap/2, 0)))
			}
		}
		l.cover(part, c, r)
		right -= width + gap/2
	}
	if height := knobsHeight(room.Size().Y); s.Panel {
		beside(Knobs, knobsFor(s, height), knobsWidth, height)
	}
	if s.Inspector {
		beside(Inspector, inspectorFor(s), inspectorWidth, inspectorHeight)
	}
	if height := float64(graphHeight); s.Graph {
		l.cover(Graph, graphFor(s), pixel.Box(left, room.Max.Y-height, graphWidth, height))
		left += graphWidth + gap/2
	}

	if s.Replay {
		left += BarIndent
	}
	top, fits := l.stripRow(s)
	if right-left >= leastStrip {
		var row card = chipsFor(sides, right-left)
		if s.Saved.Headline != "" && s.Large == Field && !s.saving() {
			row = s.Saved
		}
		l.cover(Chips, row, pixel.Box(left, top-gap/2-chipsHeight, right-left, chipsHeight))
	}
	if sides.Shown.Kind != 0 && (fits || sides.Frozen) {
		r := pixel.Box(max(right-whyWidth, room.Min.X), top, whyWidth, rowHeight)
		l.cover(Why, whyFor(s), r)
		right = r.Min.X - gap/2
	}
	if fits && right-left >= leastStrip {
		size := pixel.Pt(right-left, rowHeight)
		l.cover(Strip, stripFor(s, size), pixel.Box(left, top, size.X, size.Y))
	}
	// Where nothing is built, the clock's card need cover no pane.
	clock := l.rects[TimeStrip].Size()
	if r := pixel.Box(room.Max.X-clock.X, room.Max.Y-minimapSide, clock.X, clock.Y); !r.Empty() && !l.taken(r, TimeStrip) {
		l.rects[TimeStrip] = r
	}
	l.placePins(sides)
}

// taken reports whether a rectangle crowds any part but one.
func (l *Layout) taken(r pixel.Rect, but Part) bool {
	for part := range parts {
		if part != but && crowds(l.rects[part], r) {
			return true
		}
	}
	return false
}

// Pane returns what one of the three panes fills, in pixels. Under [ui.Theme.Touch] they lie in rows if that shows the scene larger.
func (l *Layout) Pane(i int, window pixel.Rect) pixel.Rect {
	stage := l.Stage()
	if stage.Empty() { // nothing has been laid out yet
		stage = window
	}
	size := stage.Size()
	step := pixel.Pt(size.X/Panes, 0)
	if l.theme.Touch && size.X < paneShape*size.Y {
		step = pixel.Pt(0, size.Y/Panes)
	}
	return pixel.Rect{Min: stage.Min.Add(step.Scale(float64(i))).Round(), Max: stage.Max.Sub(step.Scale(float64(Panes - 1 - i))).Round()}
}

// paneShape is the width to the height of what a lesson has to show.
const paneShape = 2.1

// drawDividers parts the panes.
func (h *HUD) drawDividers(screen paint.Target, s *Sides) {
	b, reach := h.pen.Batch, 3*h.pen.Hair()
	for _, pane := range s.Panes[HostPane:] {
		if r := pane.Camera.Viewport(); r.Min.X > 0 {
			b.Fill(pixel.Box(r.Min.X-reach, r.Min.Y, 2*reach, r.Size().Y), palette.Void)
		} else {
			b.Fill(pixel.Box(r.Min.X, r.Min.Y-reach/2, r.Size().X, reach), palette.Void)
		}
	}
	b.Flush(screen, paint.Flat)
}

// sidesCard is all that goes with the panes, for the dock.
type sidesCard struct {
	why   whyCard
	chips chips
	strip stripCard
	heads [Panes]head
}

func sidesFor(s *State) sidesCard {
	c := sidesCard{why: whyFor(s), chips: chipsFor(s.Sides, 0), strip: stripFor(s, pixel.Point{})}
	for i, pane := range s.Sides.Panes {
		c.heads[i] = headFor(s.Sides, i, pane, roomyHead, false)
	}
	return c
}

func (c sidesCard) bind(b *booklet) {
	if c.why.Kind != 0 {
		c.why.bind(b)
	}
	c.chips.bind(b)
	c.strip.bind(b)
	b.section(say.Text("sides.title"))
	for _, h := range c.heads {
		h.bind(b)
	}
	if c.why.frozen {
		b.exports(Field, Why)
	} else {
		b.exports(Field, Strip)
	}
}
