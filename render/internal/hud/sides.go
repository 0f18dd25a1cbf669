package hud

import (
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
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

// dock returns the top of the row that has the strip, and whether there is room for that.
func (l *Layout) dock(s *State) (top float64, fits bool) {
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
	top, _ := l.dock(s)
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
		l.cover(Legend, legend{palette.Team(s.View.Player)}, pixel.Box(room.Min.X, l.stage.Max.Y-gap/2-legendHeight, linkWidth, legendHeight))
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
		beside(Knobs, knobsCard{s.Settings, s.HostLocked, s.HostShared, height}, knobsWidth, height)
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
	top, fits := l.dock(s)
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

// head says whose a pane is, what times it shows, and how that is known.
type head struct {
	title, badge, times, source string
	colour, badgeColour         palette.Color
	pane                        int
	width                       float64
	others, bare                bool
}

func headFor(s *Sides, i int, pane Pane, width float64, bare bool) head {
	h := head{title: s.Whose(pane.Clocks, "screen"), colour: palette.Team(pane.Player), pane: i, width: width, others: pane.Others, bare: bare}
	h.badge, h.badgeColour = "RECONSTRUCTED", palette.Smooth
	h.times = fmt.Sprintf("Own units %s ahead of the host, others %s behind", milliseconds(pane.Lead), milliseconds(pane.Delay))
	if pane.Lead <= 0 {
		h.times = fmt.Sprintf("Prediction off: everything %s behind the host", milliseconds(pane.Delay))
	}
	const roomy = 360 // points
	if width < roomy {
		h.times = strings.NewReplacer(" of the host", "", " the host", "", "Own units", "Own").Replace(h.times)
	}
	switch {
	case i == HostPane:
		h.title, h.colour, h.badge, h.badgeColour = "The host’s truth", palette.Host, "RECORDED", palette.Host
		h.times, h.source = "Every unit at one time, with no fog", "Only this counts. No client ever draws it."
		if s.You != game.Neutral && !s.Frozen {
			h.badge = "LIVE"
		}
	case pane.Real:
		h.badge, h.badgeColour, h.source = "LIVE", palette.Predicted, "Just as it is drawn. Play here."
	case pane.Source == online.Reported:
		h.source = "From the truth and its reported clocks; wrong guesses are not shown."
	case pane.Source == online.Estimated:
		h.source = "From the truth and the host’s estimate of its clocks."
	case pane.Source == online.Unplayed:
		h.title, h.badge, h.times, h.source = "No opponent", "", "This match has only one side", "This is the truth again."
	default:
		if h.title = s.Name(pane.Clocks); width >= roomy {
			h.title += ": no screen"
		}
		h.times, h.source = "It acts on the truth, through its fog, with no delay", "This is what it is given to act on."
		if pane.Source == online.Script {
			h.times, h.source = "It gives set orders on the host, with no delay", "This is what its units can see."
		}
		if pane.Delay > 0 {
			h.times, h.source = "It plays a slow link: others are "+milliseconds(pane.Delay)+" behind", "This is what it aims by."
		}
	}
	if s.Frozen {
		h.source = frozenAt(&s.Shown, i, pane)
	}
	return h
}

func frozenAt(in *online.Incident, i int, pane Pane) string {
	switch {
	case i == HostPane && in.Kind == online.Corrected:
		return fmt.Sprintf("Stopped as it sent its word, %s before that arrived.", milliseconds(-pane.Offset))
	case in.Kind == online.Corrected && pane.Player == in.Target.Player:
		return "Stopped as word came, with the correction made."
	case i == HostPane:
		return fmt.Sprintf("Stopped at tick %d.", in.Tick)
	case pane.Offset < 0 && in.Kind != online.Corrected:
		return fmt.Sprintf("Stopped as the shot was aimed, %s before the host acted.", milliseconds(-pane.Offset))
	case pane.Offset > 0:
		return fmt.Sprintf("Stopped as word came, %s after the host acted.", milliseconds(pane.Offset))
	}
	return "Stopped at the same moment as the host."
}

func (h head) buttons() (buttons []placed) {
	right := h.width - 5
	add := func(b Button, width float64) {
		buttons, right = append(buttons, placed{Button: b, rect: pixel.Box(right-width, 4, width, 19)}), right-width-4
	}
	switch {
	case h.bare:
	case h.pane == HostPane:
		add(Button{Role: SavePNG, Index: int(Field)}, 42)
	case h.pane == OtherPane:
		add(For(input.ToggleSides), 66)
	}
	if h.others && !h.bare {
		add(Button{Role: NextPlayer, Index: h.pane}, 42)
	}
	return buttons
}

func (h head) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border.Mix(h.colour, 0.6))
	right := size.X - inset
	for _, b := range h.buttons() {
		if right = b.rect.Min.X - 6; b.Role == Key {
			p.worded(b, "Close", false)
		} else {
			p.labelled(b, map[Role]string{SavePNG: "PNG", NextPlayer: "Next"}[b.Role], false)
		}
	}
	badge, width := caption.In(h.badgeColour), size.X-2*inset
	x := p.Text(inset+1, 14, p.Shorten(h.title, right-p.Width(h.badge, badge)-inset-9, ui.Value), ui.Value.In(h.colour))
	p.Text(x+8, 15, h.badge, badge)
	p.Text(inset+1, 32, p.Shorten(h.times, width, small), small.In(palette.Text))
	p.Text(inset+1, 47, p.Shorten(h.source, width, tiny), tiny)
}

// drawSurround fills all that the panes do not, and parts them.
func (h *HUD) drawSurround(screen paint.Target, s *State) {
	b, hair, stage, window := h.pen.Batch, h.pen.Hair(), s.Sides.Panes[OwnPane].Camera.Viewport(), screen.Bounds().Size()
	b.Fill(pixel.Box(0, 0, float64(window.X), stage.Min.Y), palette.Void)
	b.Fill(pixel.Box(0, stage.Max.Y, float64(window.X), math.Max(float64(window.Y)-stage.Max.Y, 0)), palette.Void)
	for _, pane := range s.Sides.Panes[HostPane:] {
		b.Fill(pixel.Box(pane.Camera.Viewport().Min.X-3*hair, stage.Min.Y, 6*hair, stage.Size().Y), palette.Void)
	}
	b.Flush(screen, paint.Flat)
}
