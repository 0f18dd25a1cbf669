package hud

import (
	"math"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Open says which instruments are.
type Open struct{ Split, Ghosts, Graph, Inspector, Panel bool }

// Instruments is what the netcode's overlays show. Each needs its part only while it is open.
type Instruments struct {
	Open
	FieldCamera *camera.Camera // of the view's own side, in a split
	History     *instrument.History
	Rollback    instrument.Inspector
	Settings    knob.Settings
	HostLocked  bool
	HostShared  bool
	Lesson      *Lesson // nil outside one
}

// instrumentPanels are the pictures of those overlays.
type instrumentPanels struct {
	graph     ui.Panel[graphCard]
	inspector ui.Panel[inspectorCard]
	knobs     ui.Panel[knobsCard]
	legend    ui.Panel[legend]
	lesson    ui.Panel[lessonCard]
	banners   [2]ui.Panel[banner]
	tags      [3]ui.Panel[tag]
	otherSide meter
}

// arrangeInstruments keeps them to the sides, so that the middle stays the game's.
// In a window too small for everything, what the player asked for covers what they did not.
func (l *Layout) arrangeInstruments(s *State, room pixel.Rect) {
	if s.Lesson != nil {
		l.arrangeLesson(s.Lesson, room)
	}
	within := func(r pixel.Rect) pixel.Rect { return r.Add(pixel.Pt(0, min(room.Max.Y-r.Max.Y, 0))) }
	right, top := room.Max.X, l.rects[Link].Max.Y+gap/2
	if s.Ghosts {
		l.cover(Legend, pixel.Box(right-linkWidth, top, linkWidth, legendHeight))
		top += legendHeight + gap/2
	}
	if s.Graph {
		r := within(pixel.Box(room.Min.X, l.rects[Netcode].Max.Y+gap/2, graphWidth, float64(graphHeight)))
		for part := Toast; part < parts; part++ {
			if toast := l.rects[part]; crowds(toast, r) {
				l.rects[part] = pixel.Rect{}
				l.fit(part, toast.Add(pixel.Pt(graphWidth+gap/2, 0)), room)
			}
		}
		l.cover(Graph, r)
		l.add(Graph, graphButtons())
	}
	if s.Panel {
		height := knobsHeight(room.Size().Y)
		l.cover(Knobs, pixel.Box(right-knobsWidth, room.Min.Y, knobsWidth, height))
		l.add(Knobs, knobButtons(height))
		right, top = right-knobsWidth-gap/2, room.Min.Y+linkHeight+gap/2
	}
	if s.Inspector {
		l.cover(Inspector, within(pixel.Box(right-inspectorWidth, top, inspectorWidth, inspectorHeight)))
		l.add(Inspector, inspectorControls[:])
		l.add(Inspector, stepButtons(s.Rollback.Rollback))
	}
	if s.Split {
		l.arrangeBanners(min(right, room.Max.X-linkWidth-gap/2), room)
	}
}

// arrangeBanners puts each over the middle of its side, or as near as the panels
// in the corners allow. Over the wrong side one would lie, so it is then left out.
func (l *Layout) arrangeBanners(right float64, room pixel.Rect) {
	divide, left := room.Centre().X, room.Min.X+netcodeWidth+gap/2
	at := func(x float64) pixel.Rect { return pixel.Box(math.Floor(x), room.Min.Y, bannerWidth, bannerHeight) }
	l.fit(LeftBanner, at(max(divide/2-bannerWidth/2, left)), room)
	if x := min(divide*3/2-bannerWidth/2, right-bannerWidth); x > divide {
		l.fit(RightBanner, at(x), room)
	}
}

// arrangeLesson puts the card along the bottom, with the selection beside or above it.
func (l *Layout) arrangeLesson(lesson *Lesson, room pixel.Rect) {
	selected := l.rects[Selection].Size()
	l.rects[Production], l.rects[Selection] = pixel.Rect{}, pixel.Rect{}
	left := max(min(room.Centre().X-lessonWidth/2, room.Max.X-summaryWidth-gap-lessonWidth), l.rects[Minimap].Max.X+gap)
	l.cover(LessonCard, pixel.Box(left, room.Max.Y-lessonHeight, lessonWidth, lessonHeight))
	l.add(LessonCard, lesson.buttons())
	if r := (pixel.Rect{Min: room.Max.Sub(selected), Max: room.Max}); crowds(r, l.rects[LessonCard]) {
		l.fit(Selection, r.Add(pixel.Pt(0, -lessonHeight-gap/2)), room)
	} else {
		l.rects[Selection] = r
	}
}

// fit shows a part at r, or as little lower as clears the others, if there is such a place.
func (l *Layout) fit(part Part, r, room pixel.Rect) {
	for other := Part(0); other < parts; other++ {
		if taken := l.rects[other]; crowds(taken, r) {
			r, other = r.Add(pixel.Pt(0, taken.Max.Y+gap/2-r.Min.Y)), 0
		}
	}
	if r.Max.Y <= room.Max.Y {
		l.rects[part] = r
	}
}

// drawOnField draws what belongs under every panel.
func (h *HUD) drawOnField(on sheet, s *State) {
	if strength := field.RewindShown(s.View); s.Ghosts && strength > 0 {
		h.drawRewind(on, s.View, s.FieldCamera, strength)
	}
	if s.Split {
		edge, hair := s.FieldCamera.Viewport().Max, on.pen.Hair()
		on.pen.Batch.Fill(pixel.Box(edge.X-3*hair, 0, 6*hair, edge.Y), palette.Panel)
		on.pen.Batch.Fill(pixel.Box(edge.X-hair, 0, 2*hair, edge.Y), palette.Rim)
		on.pen.Batch.Flush(on.screen, paint.Crisp)
	}
}

func (h *HUD) drawInstruments(on sheet, s *State) {
	l := on.layout
	if other := s.View.Unpredicted; other != nil {
		show(on, LeftBanner, &h.banners[0], bannerFor(h.meter.reading), 1)
		show(on, RightBanner, &h.banners[1], bannerFor(h.otherSide.read(other, s.Now)), 1)
	}
	show(on, Legend, &h.legend, legend{palette.Team(s.View.Player)}, 1)
	if s.Graph {
		show(on, Graph, &h.graph, graphCard{s.History.Recent, s.History.Taken, s.View.Stats.Journey, s.View.Predicting, s.View.Watching}, 1)
	}
	if in := &s.Rollback; s.Inspector {
		show(on, Inspector, &h.inspector, inspectorCard{in.Rollback, in.Step, in.Held, s.View.Predicting, l.hoverIn(Inspector, s.Cursor)}, 1)
	}
	if s.Panel {
		show(on, Knobs, &h.knobs, knobsCard{s.Settings, s.HostLocked, s.HostShared, knobsHeight(l.room.Size().Y), l.hoverIn(Knobs, s.Cursor)}, 1)
	}
	if s.Lesson != nil {
		show(on, LessonCard, &h.lesson, lessonCard{*s.Lesson, l.hoverIn(LessonCard, s.Cursor)}, 1)
	}
}
