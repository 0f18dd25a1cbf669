package hud

import (
	"math"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Open says which instruments are.
type Open struct{ Split, Ghosts, Graph, Inspector, Panel bool }

// Instruments is what the netcode's overlays show. Each needs its part only while it is open.
type Instruments struct {
	Open
	History    *instrument.History
	Rollback   instrument.Inspector
	Settings   knob.Settings
	HostLocked bool
	HostShared bool
	Lesson     *Lesson // nil outside one
	Sides      *Sides  // nil unless the view is side by side
	Desk
}

// arrangeInstruments keeps them to the sides, so that the middle stays the game's.
// In a window too small for everything, what the player asked for covers what they did not.
func (l *Layout) arrangeInstruments(s *State) {
	if s.Lesson != nil {
		l.arrangeLesson(s)
	}
	if s.Sides != nil {
		l.arrangeSides(s)
		return
	}
	room := l.room
	within := func(r pixel.Rect) pixel.Rect { return r.Add(pixel.Pt(0, min(room.Max.Y-r.Max.Y, 0))) }
	right, top := room.Max.X, l.rects[Link].Max.Y+gap/2
	if s.Ghosts {
		l.cover(Legend, legendFor(s), pixel.Box(right-linkWidth, top, linkWidth, legendHeight))
		top += legendHeight + gap/2
	}
	if s.Graph {
		r := within(pixel.Box(room.Min.X, l.rects[Netcode].Max.Y+gap/2, graphWidth, float64(graphHeight)))
		for part := Toast; part < parts; part++ {
			if toast := l.rects[part]; crowds(toast, r) {
				l.rects[part] = pixel.Rect{}
				l.fit(part, l.cards[part], toast.Add(pixel.Pt(graphWidth+gap/2, 0)))
			}
		}
		l.cover(Graph, graphFor(s), r)
	}
	if s.Panel {
		height := knobsHeight(room.Size().Y)
		l.cover(Knobs, knobsFor(s, height), pixel.Box(right-knobsWidth, room.Min.Y, knobsWidth, height))
		right, top = right-knobsWidth-gap/2, room.Min.Y+linkHeight+gap/2
	}
	if s.Inspector {
		l.cover(Inspector, inspectorFor(s), within(pixel.Box(right-inspectorWidth, top, inspectorWidth, inspectorHeight)))
	}
	if s.Lesson != nil && !s.Panel && l.rects[LessonCard].Empty() {
		l.squeezeLesson(s)
	}
	if s.Split {
		l.arrangeBanners(s.readings, min(right, room.Max.X-linkWidth-gap/2))
	}
}

// arrangeBanners puts each over the middle of its side, or as near as the panels
// in the corners allow. Over the wrong side one would lie, so it is then left out.
func (l *Layout) arrangeBanners(sides [2]reading, right float64) {
	room := l.room
	divide, left := room.Centre().X, room.Min.X+netcodeWidth+gap/2
	at := func(x float64) pixel.Rect { return pixel.Box(math.Floor(x), room.Min.Y, bannerWidth, bannerHeight) }
	l.fit(LeftBanner, banner(sides[0]), at(max(divide/2-bannerWidth/2, left)))
	if x := min(divide*3/2-bannerWidth/2, right-bannerWidth); x > divide {
		l.fit(RightBanner, banner(sides[1]), at(x))
	}
}

// arrangeLesson puts the card along the bottom, with the selection beside or above it.
func (l *Layout) arrangeLesson(s *State) {
	room, selected := l.room, l.rects[Selection].Size()
	l.rects[Production], l.rects[Selection] = pixel.Rect{}, pixel.Rect{}
	left := max(min(room.Centre().X-lessonWidth/2, room.Max.X-summaryWidth-gap-lessonWidth), l.rects[Minimap].Max.X+gap)
	if s.Sides != nil && s.Graph { // which then has the minimap's place
		left = min(room.Min.X+graphWidth+gap, room.Max.X-lessonWidth)
	} else if s.Sides != nil {
		left = l.rects[Minimap].Max.X + gap
	}
	l.cover(LessonCard, *s.Lesson, pixel.Box(left, room.Max.Y-lessonHeight, lessonWidth, lessonHeight))
	if r := (pixel.Rect{Min: room.Max.Sub(selected), Max: room.Max}); crowds(r, l.rects[LessonCard]) {
		l.fit(Selection, l.cards[Selection], r.Add(pixel.Pt(0, -lessonHeight-gap/2)))
	} else {
		l.rects[Selection] = r
	}
}

// fit shows a part at r, or as little lower as clears the others, if there is such a place.
func (l *Layout) fit(part Part, c card, r pixel.Rect) {
	for other := Part(0); other < parts; other++ {
		if taken := l.rects[other]; crowds(taken, r) {
			r, other = r.Add(pixel.Pt(0, taken.Max.Y+gap/2-r.Min.Y)), 0
		}
	}
	if r.Max.Y <= l.room.Max.Y {
		l.put(part, c, r)
	}
}

// drawOnField draws what belongs under every panel.
func (h *HUD) drawOnField(screen paint.Target, s *State) {
	if s.Sides != nil || s.Layout.Docked() {
		h.drawSurround(screen, s.Layout.Stage())
	}
	if s.Sides != nil {
		h.drawDividers(screen, s.Sides)
		if h.drawPins(screen, s); s.Sides.Shown.Kind != 0 { // on top, so that no pin hides their words
			h.drawMarks(screen, s)
		}
		return
	}
	if strength := field.RewindShown(s.View); s.Ghosts && strength > 0 {
		h.drawRewind(screen, s.View, s.Camera, strength)
	}
	if s.Split {
		half, hair := s.Camera.Viewport(), h.pen.Hair()
		h.pen.Batch.Fill(pixel.Box(half.Max.X-3*hair, half.Min.Y, 6*hair, half.Size().Y), palette.Panel)
		h.pen.Batch.Fill(pixel.Box(half.Max.X-hair, half.Min.Y, 2*hair, half.Size().Y), palette.Rim)
		h.pen.Batch.Flush(screen, paint.Crisp)
	}
}
