package hud

import (
	"slices"

	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/minimap"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Part is one of the panels.
type Part uint8

// The parts.
const (
	Field Part = iota // no panel
	NetChip
	Tools
	Netcode
	Link
	TopBar
	TimeStrip
	HintStrip
	NoticeStrip
	Minimap
	Selection
	Production
	Help
	Tooltip
	Legend
	Graph
	Inspector
	Knobs
	LessonCard
	LeftBanner
	RightBanner
	PaneHead // the first; the others follow it
	_
	_
	Chips
	Strip
	Why
	Sheet
	Toast // the oldest alert; the others follow it

	parts = Toast + alert.Shown
)

// Lengths in points. The top row and the bottom row each just fit [ui.LeastWidth].
const (
	gap   = 8 // round a panel
	inset = 8 // inside one

	netcodeWidth, linkWidth, cornerHeight = 204, 186, 114
	linkHeight                            = 183
	barWidth                              = 420
	stripHeight                           = 30
	noticeWidth                           = 360
	minimapSide, minimapInset             = 172, 5
	toastWidth, toastHeight               = 220, 26
)

// The replay viewer's bar lies along the bottom, so far in from the left that it clears the minimap. In points.
const (
	BarIndent = minimapSide + gap
	BarHeight = 96
)

// ReplayBar returns where that bar is in the room inside the window's margin, in points.
func ReplayBar(room pixel.Rect, touch bool) pixel.Rect {
	switch {
	case !touch:
		room.Min = pixel.Pt(room.Min.X+BarIndent, room.Max.Y-BarHeight)
	case room.Size().X < wideRoom:
		room.Min.Y = room.Max.Y - 2*target - 12
	default:
		room.Min.Y = room.Max.Y - target - 8
	}
	return room
}

// Layout is where everything is in one frame. The HUD draws by it and clicks are
// looked up in it, so a click lands on what was drawn. The zero value is all field.
type Layout struct {
	// Map is the minimap's projection.
	Map minimap.Projection

	theme   ui.Theme
	scale   float64
	room    pixel.Rect        // in points
	rects   [parts]pixel.Rect // in points; empty for a part that is not shown
	cards   [parts]card
	faded   [parts]float64 // from 0 to 1, which is gone
	buttons []placed
	pings   []minimap.Ping
	stage   pixel.Rect // in points
	pins    []pin
	dock    dock

	strips pixel.Point // where a finger's notices begin
	depth  float64     // in points

	onTime  bool // the cursor is where the clock's card was
	pointed Part // under the cursor
	hover   Button
}

// pressable is a card that has buttons.
type pressable interface{ buttons() []placed }

// placed is a button, and where it is within its part.
type placed struct {
	Button
	part Part
	rect pixel.Rect
}

// Arrange fills s.Layout for a window of a size in pixels, and returns the theme to draw it in.
func (s *State) Arrange(window pixel.Point) ui.Theme {
	theme := ui.NewTheme(window, s.Device, s.UIScale, s.Labels)
	l := s.Layout
	margin, depth := float64(gap), l.depth
	if theme.Touch {
		margin = fingerGap
	}
	room := pixel.Rect{Max: window.Scale(1 / theme.Scale)}.Grow(-margin)
	if room != l.room {
		depth = 0
	}
	onTime := l.Rect(TimeStrip).Contains(s.Cursor)
	*l = Layout{theme: theme, onTime: onTime, scale: theme.Scale, room: room, buttons: l.buttons[:0], pings: l.pings[:0], pins: l.pins[:0], dock: l.dock}
	l.setStage(s)

	if theme.Touch {
		l.arrangeForFinger(s)
	} else {
		l.arrangeTop(s)
		l.arrangeBottom(s)
		l.arrangeInstruments(s)
	}
	if l.depth = max(depth, l.reach(margin)); !theme.Touch {
		l.arrangeSheet(s)
	}
	if theme.Touch && s.cardsShown(true) {
		l.arrangeFingerCards(s)
	}
	l.Map = minimap.Fit(s.View.Rules.Terrain, l.pixels(Minimap, pixel.Rect{Max: l.rects[Minimap].Size()}.Grow(-minimapInset)))
	if s.Help {
		l.arrangeHelp(s)
	}
	for part, c := range l.cards {
		if c, ok := c.(pressable); ok {
			for _, b := range c.buttons() {
				l.buttons = append(l.buttons, placed{b.Button, Part(part), b.rect})
			}
		}
	}

	l.pointed, l.hover = l.At(s.Cursor)
	if tip := tooltipFor(s, l.hover, theme.Touch); tip.title != "" && !s.Help && l.pointed != Sheet {
		l.cover(Tooltip, tip, l.beside(s.Cursor, tip.height()))
	}
	return theme
}

// beside returns where a tooltip of some height goes, for the part under the cursor.
func (l *Layout) beside(cursor pixel.Point, height float64) pixel.Rect {
	owner := l.rects[l.pointed]
	if l.theme.Touch {
		return l.besideFinger(owner, height)
	}
	corner, width := pixel.Pt(owner.Min.X, owner.Min.Y-gap/2-height), max(owner.Size().X, summaryWidth)
	switch l.pointed {
	case TopBar, TimeStrip:
		corner.Y = max(owner.Max.Y, l.rects[TimeStrip].Max.Y) + gap/2
	case Netcode:
		corner.Y = owner.Max.Y + gap/2
	case NetChip:
		corner.Y = max(owner.Max.Y, l.rects[TopBar].Max.Y) + gap/2
	case Selection: // over the half of a wide one that is pointed at
		if width = summaryWidth; cursor.X/l.scale > owner.Centre().X {
			corner.X = owner.Max.X - width
		}
	case Graph:
		corner = pixel.Pt(owner.Max.X+gap/2, min(cursor.Y/l.scale, owner.Max.Y-height))
	default:
	}
	return pixel.Box(corner.X, corner.Y, width, height)
}

// arrangeCorners shows the netcode's cards, under the chip if there is one.
func (l *Layout) arrangeCorners(s *State) {
	room, open := l.room, s.cardsShown(false)
	corner := room.Min
	if s.Calm {
		chip := chipFor(s, open, false)
		l.put(NetChip, chip, pixel.Rect{Max: chip.size()}.Add(corner))
		corner.Y += chip.size().Y + gap/2
	}
	if !open {
		l.put(Tools, cornerCard{}, pixel.Box(room.Max.X-cornerWidth, room.Min.Y, cornerWidth, chipHeight))
		return
	}
	netcode := netcodeFor(s, false)
	l.put(Netcode, netcode, pixel.Rect{Max: netcode.size()}.Add(corner))
	l.put(Link, linkFor(s), pixel.Box(room.Max.X-linkWidth, room.Min.Y, linkWidth, linkHeight))
}

func (l *Layout) arrangeTop(s *State) {
	room := l.room
	if !s.Replay && s.Sides == nil {
		l.arrangeCorners(s)
	}

	middle, y := max(room.Centre().X, room.Min.X+netcodeWidth+gap+barWidth/2), room.Min.Y
	if s.Sides != nil { // in play, the last pane is a bot's, and the least to look at
		middle, y = room.Max.X-barWidth/2, l.stage.Min.Y+gap/2
	}
	stack := func(part Part, c card, width, height float64) {
		l.put(part, c, pixel.Box(middle-width/2, y, width, height))
		y += height + gap/2
	}
	if bar := barFor(s); (bar.economy || bar.contest) && (s.Sides == nil || !s.Replay) {
		stack(TopBar, bar, barWidth, bar.height())
	}
	if c, height := timeCardFor(s, l.onTime, false); c != nil {
		stack(TimeStrip, c, barWidth, height)
	}
	if s.Hint.Showing(s.Now) && s.Sides == nil {
		stack(HintStrip, s.Hint.strip(s.View.Rules.Kinds, s.Ability, s.Now), barWidth, stripHeight)
		l.faded[HintStrip] = faded(s.Hint.left(s.Now))
	}
	if n := noticeFor(s, false); n.Headline != "" {
		stack(NoticeStrip, n, noticeWidth, stripHeight)
	}
}

func (l *Layout) arrangeBottom(s *State) {
	room := l.room
	l.put(Minimap, minimapFrame{}, pixel.Box(room.Min.X, room.Max.Y-minimapSide, minimapSide, minimapSide))
	floor := l.rects[Minimap].Min.Y
	if s.Sides != nil {
		floor = l.stage.Max.Y
	}
	for i, a := range slices.Backward(s.Alerts) {
		top := floor - float64(len(s.Alerts)-i)*(toastHeight+gap/2)
		l.put(Toast+Part(i), l.toast(s, a), pixel.Box(room.Min.X, top, toastWidth, toastHeight))
		l.faded[Toast+Part(i)] = faded(alert.Lifetime - s.Now.Sub(a.At))
	}

	right := room.Max.X
	if s.Replay {
		room.Max.Y -= BarHeight + gap/2
	} else if s.HasCore {
		height := productionHeight(s.View.Rules.Kinds)
		l.put(Production, productionFor(s), pixel.Box(right-productionWidth, room.Max.Y-height, productionWidth, height))
		right -= productionWidth + gap
	}
	if m := summarise(s); m.units > 0 {
		m.wide = right-l.rects[Minimap].Max.X-gap >= wideSummaryWidth && s.Lesson == nil && s.Sides == nil
		size := m.size()
		left := min(max(room.Centre().X-size.X/2, l.rects[Minimap].Max.X+gap), right-size.X)
		l.put(Selection, m, pixel.Box(left, room.Max.Y-size.Y, size.X, size.Y))
	}
}

func (l *Layout) put(part Part, c card, r pixel.Rect) { l.cards[part], l.rects[part] = c, r }

// cover shows a part in place of those that it would lie over.
func (l *Layout) cover(part Part, c card, r pixel.Rect) {
	for other := range l.rects {
		if crowds(l.rects[other], r) {
			l.rects[other] = pixel.Rect{}
		}
	}
	l.put(part, c, r)
}

// vacant reports whether a panel could go somewhere, and cover none.
func (l *Layout) vacant(r pixel.Rect) bool {
	return !slices.ContainsFunc(l.rects[:], func(taken pixel.Rect) bool { return crowds(taken, r) })
}

// crowds reports whether two panels could share a pixel. A panel's corner and its
// size are each rounded, so panels that only touch can.
func crowds(a, b pixel.Rect) bool { return !a.Empty() && !b.Empty() && a.Grow(1).Overlaps(b) }

// pixels returns where a rectangle within a part is on screen. It rounds as a
// panel and its pen do.
func (l *Layout) pixels(part Part, r pixel.Rect) pixel.Rect {
	corner := l.rects[part].Min.Scale(l.scale).Round()
	// An edge that r shares with its part must not round the other way.
	size := l.rects[part].Size()
	r.Max = pixel.Pt(min(r.Max.X, size.X), min(r.Max.Y, size.Y))
	return pixel.Rect{Min: r.Min.Scale(l.scale).Round(), Max: r.Max.Scale(l.scale).Round()}.Add(corner)
}

// Rect returns what a part covers, in pixels. It is empty if the part is not shown.
func (l *Layout) Rect(part Part) pixel.Rect {
	return l.pixels(part, pixel.Rect{Max: l.rects[part].Size()})
}

// Find returns where a button is, in pixels. It is empty if the button is not shown.
func (l *Layout) Find(button Button) pixel.Rect {
	for _, b := range l.buttons {
		if b.Button == button && !l.rects[b.part].Empty() {
			return l.pixels(b.part, b.rect)
		}
	}
	return pixel.Rect{}
}

// At returns the part under a point, and the button there if there is one.
func (l *Layout) At(p pixel.Point) (Part, Button) {
	for part := range parts {
		if !l.Rect(part).Contains(p) {
			continue
		}
		for _, b := range l.buttons {
			if b.part == part && l.pixels(part, b.rect).Contains(p) {
				return part, b.Button
			}
		}
		return part, Button{}
	}
	return Field, Button{}
}

// Touch reports whether this is the layout for fingers.
func (l *Layout) Touch() bool { return l.theme.Touch }

// Depth returns how far the standing panels reach in from the window's edges, in pixels. It
// does not shrink as they close, or the view would jump when it stood at the edge of the map.
func (l *Layout) Depth() float64 { return l.depth * l.scale }

// reach returns the width of the narrowest border of the window that holds all the standing panels, in points.
func (l *Layout) reach(margin float64) (reach float64) {
	window := l.room.Grow(margin).Max
	for _, part := range [...]Part{NetChip, Tools, Netcode, Link, TopBar, Minimap, Selection, Production, Legend, Graph, Inspector, Knobs, LessonCard} {
		if r := l.rects[part]; !r.Empty() {
			reach = max(reach, min(r.Max.X, r.Max.Y, window.X-r.Min.X, window.Y-r.Min.Y))
		}
	}
	return reach
}
