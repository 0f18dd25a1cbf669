package hud

import (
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
	Netcode
	Link
	TopBar
	HintStrip
	Notice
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
	noticeWidth                           = 340
	minimapSide, minimapInset             = 172, 5
	toastWidth, toastHeight               = 220, 26
)

// Layout is where everything is in one frame. The HUD draws by it and clicks are
// looked up in it, so a click lands on what was drawn. The zero value is all field.
type Layout struct {
	// Map is the minimap's projection.
	Map minimap.Projection

	scale   float64
	room    pixel.Rect        // in points
	rects   [parts]pixel.Rect // in points; empty for a part that is not shown
	buttons []placed
	hover   Button
	summary summary
}

// placed is a button, and where it is within its part.
type placed struct {
	Button
	part Part
	rect pixel.Rect
}

// Arrange fills s.Layout for a window of a size in pixels, and returns the theme to draw it in.
func (s *State) Arrange(window pixel.Point) ui.Theme {
	theme := ui.NewTheme(window, s.DeviceScale, s.UIScale, s.Labels)
	l := s.Layout
	*l = Layout{scale: theme.Scale, buttons: l.buttons[:0], summary: summarise(s)}
	room := pixel.Rect{Max: window.Scale(1 / l.scale)}.Grow(-gap)

	l.room = room
	l.arrangeTop(s, room)
	l.arrangeBottom(s, room)
	l.arrangeInstruments(s, room)
	l.Map = minimap.Fit(s.View.Rules.Terrain, l.pixels(Minimap, pixel.Box(0, 0, minimapSide, minimapSide).Grow(-minimapInset)))
	if s.Help {
		l.cover(Help, pixel.Box(room.Centre().X-helpWidth/2, max(room.Centre().Y-helpHeight/2-helpLift, room.Min.Y), helpWidth, helpHeight))
	}

	part, hover := l.At(s.Cursor)
	if l.hover = hover; hover.explained(s.View.Rules.Kinds) && !s.Help {
		owner, height := l.rects[part], hover.tooltipHeight(s.View.Rules.Kinds)
		corner := pixel.Pt(owner.Min.X, owner.Min.Y-gap/2-height)
		switch part {
		case TopBar, Netcode:
			corner.Y = owner.Max.Y + gap/2
		case Graph:
			corner = pixel.Pt(owner.Max.X+gap/2, min(s.Cursor.Y/l.scale, owner.Max.Y-height))
		default:
		}
		l.cover(Tooltip, pixel.Box(corner.X, corner.Y, max(owner.Size().X, summaryWidth), height))
	}
	return theme
}

func (l *Layout) arrangeTop(s *State, room pixel.Rect) {
	l.rects[Netcode] = pixel.Box(room.Min.X, room.Min.Y, netcodeWidth, cornerHeight+othersFor(s.View).height())
	l.rects[Link] = pixel.Box(room.Max.X-linkWidth, room.Min.Y, linkWidth, linkHeight)
	l.add(Netcode, netcodeButtons[:])
	l.add(Netcode, othersFor(s.View).buttons())
	l.add(Link, linkButtons[:])

	middle, y := max(room.Centre().X, room.Min.X+netcodeWidth+gap+barWidth/2), room.Min.Y
	stack := func(part Part, width, height float64) {
		l.rects[part] = pixel.Box(middle-width/2, y, width, height)
		y += height + gap/2
	}
	if bar := barFor(s); bar.economy || bar.contest {
		stack(TopBar, barWidth, bar.Size(nil).Y)
		l.add(TopBar, bar.buttons())
	}
	if s.Hint.Showing(s.Now) {
		stack(HintStrip, barWidth, stripHeight)
	}
	if _, ok := noticeFor(s); ok {
		stack(Notice, noticeWidth, stripHeight)
	}
}

func (l *Layout) arrangeBottom(s *State, room pixel.Rect) {
	l.rects[Minimap] = pixel.Box(room.Min.X, room.Max.Y-minimapSide, minimapSide, minimapSide)
	for i := range s.Alerts {
		top := l.rects[Minimap].Min.Y - float64(len(s.Alerts)-i)*(toastHeight+gap/2)
		l.rects[Toast+Part(i)] = pixel.Box(room.Min.X, top, toastWidth, toastHeight)
	}

	right := room.Max.X
	if s.HasCore {
		kinds := s.View.Rules.Kinds
		height := productionHeight(kinds)
		l.rects[Production] = pixel.Box(right-productionWidth, room.Max.Y-height, productionWidth, height)
		l.add(Production, buildButtons[:len(kinds.Army())])
		l.add(Production, []placed{repeatButton, rallyButton})
		for i, kind := range s.View.Planned.Queue[:s.View.Planned.Queued] {
			l.buttons = append(l.buttons, placed{Button{Role: Queued, Kind: kind}, Production, queueSlot(i)})
		}
		right -= productionWidth + gap
	}
	if l.summary.units > 0 {
		size := l.summary.Size(nil)
		l.rects[Selection] = pixel.Box(min(room.Centre().X-size.X/2, right-size.X), room.Max.Y-size.Y, size.X, size.Y)
		l.add(Selection, l.summary.buttons())
	}
}

func (l *Layout) add(part Part, buttons []placed) {
	for _, b := range buttons {
		b.part = part
		l.buttons = append(l.buttons, b)
	}
}

// cover shows a part in place of those that it would lie over.
func (l *Layout) cover(part Part, r pixel.Rect) {
	for other := range l.rects {
		if crowds(l.rects[other], r) {
			l.rects[other] = pixel.Rect{}
		}
	}
	l.rects[part] = r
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

// Depth returns how far the standing panels reach in from the top or the bottom, in pixels.
func (l *Layout) Depth() float64 { return (minimapSide + gap) * l.scale }

// hoverIn returns the button under the cursor if it is a part's, so that only
// that part is redrawn as the cursor moves.
func (l *Layout) hoverIn(part Part, cursor pixel.Point) Button {
	if l.Rect(part).Contains(cursor) {
		return l.hover
	}
	return Button{}
}
