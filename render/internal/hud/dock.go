package hud

import (
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Lengths in points.
const (
	dockWidth               = 300 // beside the scene
	dockHeight, tallestDock = 304, 420
	// A window that is lower than this, and wider, has the dock beside the scene. Any other has it underneath.
	lowWindow = 560
	// A dock that is this wide has room for two instruments.
	wideDock = 2*dockWidth + 100
	// A lesson alone in such a dock needs no more height than this.
	wideLessonHeight = 208
)

// dock is where the instruments are under [ui.Theme.Touch]: along one edge, with the scene fitted into what
// is left, since on a phone they would hide it anywhere else. It shows one at a time, or two on a tablet.
type dock struct {
	used     bool
	frozenAt game.Tick // of the incident that the panes stand at, or zero
	// The last that were shown. Their text is laid out again only when it changes.
	booklets [2]*booklet
	help     *booklet
}

// docked is an instrument that can be in the dock.
type docked struct {
	part  Part
	name  say.ID
	close Button // zero if it cannot be closed
}

var dockable = [...]docked{
	{LessonCard, "dock.lesson", Button{}},
	{Chips, "dock.why", For(input.ToggleSides)},
	{Graph, "dock.graph", For(input.ToggleGraph)},
	{Inspector, "dock.rollback", For(input.ToggleInspector)},
	{Knobs, "dock.switches", For(input.TogglePanel)},
}

// matter returns what a part of the dock shows, or nil if it is shut.
func (s *State) matter(part Part) matter {
	switch {
	case part == LessonCard && s.Lesson != nil:
		return *s.Lesson
	case part == Chips && s.Sides != nil:
		return sidesFor(s)
	case part == Graph && s.Graph:
		return graphFor(s)
	case part == Inspector && s.Inspector:
		return inspectorFor(s)
	case part == Knobs && s.Panel:
		return knobsFor(s, 0)
	}
	return nil
}

// arrangeDock gives the open instruments their share of some room, and returns the rest.
func (l *Layout) arrangeDock(s *State, room pixel.Rect) pixel.Rect {
	window := pixel.Rect{Max: l.room.Max.Add(l.room.Min)}
	l.dock.used, l.dock.frozenAt, l.stage = false, 0, window
	if s.Sides != nil && s.Sides.Frozen {
		l.dock.frozenAt = s.Sides.Shown.Tick
	}
	under := window.Max.Y >= lowWindow || window.Max.X < lowWindow
	shown, next := s.atHand(l.dock.frozenAt, under && room.Size().X >= wideDock)
	if len(shown) == 0 {
		return l.arrangeCaptions(s, room)
	}

	area := room
	if under {
		area.Min.Y = room.Max.Y - s.dockHeight(shown, room.Size())
		room.Max.Y, l.stage.Max.Y = area.Min.Y-fingerGap, area.Min.Y-fingerGap
	} else {
		area.Min.X = room.Max.X - dockWidth
		room.Max.X, l.stage.Max.X, l.stage.Max.Y = area.Min.X-fingerGap, area.Min.X-fingerGap, room.Max.Y
	}
	pitch := math.Floor((area.Size().X + fingerGap) / float64(len(shown)))
	for i, d := range shown {
		r := pixel.Box(area.Min.X+pitch*float64(i), area.Min.Y, pitch-fingerGap, area.Size().Y)
		b := binding{docked: d, matter: s.matter(d.part), size: r.Size()}
		if i == len(shown)-1 {
			b.next, b.folds = next, under && len(shown) == 1
			b.folded = b.folds && s.Folded
		}
		l.put(d.part, l.bind(&l.dock.booklets[i], s, b), r)
	}
	room = l.arrangeCaptions(s, room)
	l.dock.used, l.stage.Min.Y = true, room.Min.Y
	if s.Sides != nil {
		l.arrangePaneTags(s.Sides)
	}
	return room
}

// atHand returns the instruments that the dock shows, and the one that would come up next in place of the last, if any would.
func (s *State) atHand(frozenAt game.Tick, two bool) (shown []docked, next docked) {
	var open []docked
	for _, d := range dockable {
		if s.matter(d.part) != nil {
			open = append(open, d)
		}
	}
	if two && len(open) > 1 {
		shown, open = append(shown, open[0]), open[1:]
	} else if len(open) == 0 {
		return nil, docked{}
	}
	front := s.front
	if frozenAt != 0 && frozenAt != s.frontAt { // an incident has just been chosen
		front = Chips
	}
	i := max(slices.IndexFunc(open, func(d docked) bool { return d.part == front }), 0)
	if len(open) > 1 {
		next = open[(i+1)%len(open)]
	}
	return append(shown, open[i]), next
}

// dockHeight does not follow the text, or the scene would move whenever a switch was flipped.
func (s *State) dockHeight(shown []docked, room pixel.Point) float64 {
	switch alone, lesson := len(shown) == 1, shown[0].part == LessonCard; {
	case alone && s.Folded && lesson:
		return bookletHead + lessonFoot(room.X-2*fingerGap)
	case alone && s.Folded:
		return bookletHead
	case alone && lesson && room.X >= wideDock:
		return wideLessonHeight
	}
	return math.Floor(min(max(0.38*room.Y, dockHeight), tallestDock, 0.58*room.Y))
}

// arrangeCaptions puts the ghosts' legend and the split view's banners along the top of some room, and returns the rest.
func (l *Layout) arrangeCaptions(s *State, room pixel.Rect) pixel.Rect {
	if s.Split && s.Sides == nil {
		divide := l.stage.Centre().X
		width := min(divide-fingerGap/2-room.Min.X, bannerWidth)
		l.put(LeftBanner, flatBanner{s.readings[0], width}, pixel.Box(divide-fingerGap/2-width, room.Min.Y, width, target))
		width = min(room.Max.X-divide-fingerGap/2, bannerWidth)
		l.put(RightBanner, flatBanner{reading: s.readings[1]}, pixel.Box(divide+fingerGap/2, room.Min.Y, width, target))
		room.Min.Y += target + fingerGap
	}
	if s.Ghosts {
		l.put(Legend, legendFor(s), pixel.Box(room.Min.X, room.Min.Y, min(room.Size().X, flatLegendWidth), flatLegendHeight))
		room.Min.Y += flatLegendHeight + fingerGap
	}
	return room
}

// Docked reports whether the instruments have a part of the window to themselves.
func (l *Layout) Docked() bool { return l.theme.Touch && l.dock.used }

// Scene returns the part of a window that the field is to fill, in pixels.
func (l *Layout) Scene(window pixel.Rect) pixel.Rect {
	if !l.Docked() || l.stage.Empty() {
		return window
	}
	return l.Stage()
}

// drawSurround fills all of the window but the stage.
func (h *HUD) drawSurround(screen paint.Target, stage pixel.Rect) {
	b, size := h.pen.Batch, screen.Bounds().Size()
	window := pixel.Pt(float64(size.X), float64(size.Y))
	for _, r := range [...]pixel.Rect{
		{Max: pixel.Pt(window.X, stage.Min.Y)},
		{Min: pixel.Pt(0, stage.Max.Y), Max: window},
		{Min: pixel.Pt(stage.Max.X, 0), Max: window},
	} {
		if !r.Empty() {
			b.Fill(r, palette.Void)
		}
	}
	b.Flush(screen, paint.Flat)
}
