package hud

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

const sheetFoot = 34

// Saved returns the notice that an instrument has been written to a place.
func Saved(where string) Notice {
	return Notice{Headline: say.Text("dock.saved"), Detail: where, colour: palette.Predicted}
}

// NotSaved returns the notice that it could not be.
func NotSaved(why error) Notice {
	return Notice{Headline: say.Text("dock.not_saved"), Detail: say.Why(why), colour: palette.Alert}
}

func enlargeButton(part Part, x float64) placed {
	return placed{Button: Button{Role: Enlarge, Index: int(part)}, rect: pixel.Box(x, 4, 58, 18)}
}

func (p pen) enlarger(b placed) {
	p.face(b, false)
	p.TextAround(b.rect.Centre().X, b.rect.Centre().Y, say.Text("dock.enlarge"), tiny.In(palette.Text))
}

// line draws a thin one along a rectangle that has no width, or no height.
func (p pen) line(along pixel.Rect, colour palette.Color) {
	r := p.Pixels(along)
	r.Max = pixel.Pt(max(r.Max.X, r.Min.X+p.Hair()), max(r.Max.Y, r.Min.Y+p.Hair()))
	p.Batch.Fill(r, colour)
	p.Batch.Flush(p.Target, paint.Flat)
}

// sheet is one instrument, as large as the window has room for, with buttons to save it.
type sheet struct {
	card
	of    Part
	size  pixel.Point // of the card, before it is enlarged
	zoom  float64
	saved Notice
}

// arrangeSheet shows the instrument that has been enlarged, if that is open.
func (l *Layout) arrangeSheet(s *State) {
	c := sheet{of: s.Large, saved: s.Saved}
	switch {
	case s.Large == Graph && s.Graph:
		c.card, c.size = plotsCard{graphFor(s)}, pixel.Pt(plotsWidth, plotsHeight)
	case s.Large == Inspector && s.Inspector:
		inspector := inspectorFor(s)
		inspector.large = true
		c.card, c.size = inspector, pixel.Pt(inspectorWidth, inspectorHeight)
	case s.Large == Strip && s.Sides != nil:
		strip := stripFor(s, pixel.Pt(640, 250))
		strip.large = true
		c.card, c.size = strip, strip.frame.Size()
	case s.Large == Why && s.Sides != nil && s.Sides.Shown.Kind != 0:
		why := whyFor(s)
		why.large = true
		c.card, c.size = why, pixel.Pt(whyWidth, rowHeight)
	default:
		return
	}
	room := l.room
	if s.Replay {
		room.Max.Y -= BarHeight + gap/2
	}
	c.zoom = min(room.Size().X/c.size.X, (room.Size().Y-sheetFoot)/c.size.Y)
	size := c.size.Scale(c.zoom).Add(pixel.Pt(0, sheetFoot))
	l.cover(Sheet, c, pixel.Box(room.Centre().X-size.X/2, room.Max.Y-size.Y, size.X, size.Y))
}

// saving reports whether this frame is to be saved as a picture, and so shows no buttons for that.
func (s *State) saving() bool { return s.Export.Role == SavePNG }

// Picture returns the pixels that the frame's Export is of.
func (s *State) Picture(window pixel.Rect) pixel.Rect {
	if c, enlarged := s.Layout.cards[Sheet].(sheet); enlarged && Part(s.Export.Index) != Field {
		return s.Layout.pixels(Sheet, pixel.Rect{Max: c.size.Scale(c.zoom)})
	}
	if r := s.Layout.Rect(Part(s.Export.Index)); s.Layout.Docked() && !r.Empty() {
		return r
	}
	return window
}

// ExportName returns what to call the file of the frame's Export, with no ending.
func (s *State) ExportName() string {
	return map[Part]string{Field: "side-by-side", Graph: "net-graph", Inspector: "rollback", Strip: "in-flight", Why: "why"}[Part(s.Export.Index)]
}

// CSV returns the figures that the frame's Export is of.
func (s *State) CSV() []byte {
	switch part := Part(s.Export.Index); {
	case part == Graph:
		return s.History.CSV()
	case part == Inspector:
		return s.Rollback.CSV()
	case s.Sides == nil:
		return nil
	case part == Why:
		return instrument.IncidentCSV(&s.Sides.Shown)
	}
	return instrument.FlightsCSV(s.Sides.Flights, s.Sides.Rate)
}

func (c sheet) foot() [3]placed {
	size := c.size.Scale(c.zoom)
	box := func(i float64) pixel.Rect { return pixel.Box(size.X-inset-86*(3-i)+4, size.Y+5, 82, sheetFoot-11) }
	return [...]placed{
		{Button: Button{Role: SavePNG, Index: int(c.of)}, rect: box(0)},
		{Button: Button{Role: SaveCSV, Index: int(c.of)}, rect: box(1)},
		{Button: For(input.Cancel), rect: box(2)},
	}
}

func (c sheet) buttons() (buttons []placed) {
	if inner, has := c.card.(pressable); has {
		for _, b := range inner.buttons() {
			buttons = append(buttons, placed{Button: b.Button, rect: pixel.Rect{Min: b.rect.Min.Scale(c.zoom), Max: b.rect.Max.Scale(c.zoom)}})
		}
	}
	foot := c.foot()
	return append(buttons, foot[:]...)
}

func (c sheet) draw(p pen, size pixel.Point) {
	p.Plate(pixel.Rect{Max: size}, 7*c.zoom, palette.Panel, palette.Border)
	foot := c.foot()
	p.labelled(foot[0], say.Text("dock.save_png"), false)
	p.labelled(foot[1], say.Text("dock.save_csv"), false)
	p.worded(foot[2], say.Text("common.close"), false)
	p.saved(inset+1, foot[0].rect.Min.X-8, foot[0].rect.Centre().Y, c.saved)

	scale := p.Scale
	p.Scale *= c.zoom
	c.card.draw(p, c.size)
	p.Scale = scale
}

// saved says how the last export went.
func (p pen) saved(left, right, y float64, n Notice) {
	left = p.Text(left, y, n.Headline, smallValue.In(n.colour)) + 8
	p.Text(left, y, p.tail(n.Detail, right-left), small.In(palette.Text))
}

// tail returns as much of the end of a path as fits a width.
func (p pen) tail(words string, width float64) string {
	for runes := []rune(words); len(runes) > 0 && p.Width(words, small) > width; words = "…" + string(runes) {
		runes = runes[1:]
	}
	return words
}

// drawMoving draws what changes in every frame of the strip, wherever that is.
func (h *HUD) drawMoving(screen paint.Target, s *State) {
	l := s.Layout
	for _, part := range [...]Part{Strip, Sheet, Chips} {
		shown, scale, corner := l.cards[part], l.scale, l.Rect(part).Min
		if c, enlarged := shown.(sheet); enlarged {
			shown, scale = c.card, scale*c.zoom
		} else if b, docked := shown.(*booklet); docked && b.on.strip != nil {
			shown = *b.on.strip
		}
		if strip, is := shown.(stripCard); is && !l.rects[part].Empty() {
			h.drawFlights(screen, s.Sides, strip, func(p pixel.Point) pixel.Point { return corner.Add(p.Scale(scale)) })
		}
	}
}
