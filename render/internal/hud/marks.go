package hud

import (
	"math"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// mark is one place of an incident's target.
type mark struct {
	tag
	place predict.Vec
}

// marksIn returns the places that a pane has something to say about.
func marksIn(s *Sides, i int) (marks []mark) {
	in, pane := &s.Shown, &s.Panes[i]
	add := func(place predict.Vec, words say.ID, colour palette.Color) {
		marks = append(marks, mark{tag{say.Text(words), colour}, place})
	}
	shooter, keeper := say.ID("why.mark_shooter"), say.ID("why.mark_owner")
	if pane.Player == s.You {
		shooter, keeper = "ghosts.you_saw", "ghosts.you_saw"
	}
	switch owner := pane.Player == in.Target.Player; {
	case in.Kind == online.Corrected && i == HostPane:
		add(in.Actual, "why.mark_host", palette.Host)
	case in.Kind == online.Corrected && owner:
		add(in.Felt, "inspector.predicted", palette.Predicted)
		add(in.Tested, "why.mark_corrected", palette.White)
	case in.Kind == online.Corrected:
	case i == HostPane && in.Rewind > 0:
		add(in.Tested, "why.mark_rewound", palette.Rewound)
		add(in.Actual, "why.mark_really", palette.Host)
	case i == HostPane:
		add(in.Actual, "why.mark_unrewound", palette.Host)
	case pane.Source == online.Unplayed:
	case pane.Player == in.Shooter.Player:
		add(in.Seen, shooter, palette.White)
	case owner:
		add(in.Felt, keeper, palette.Predicted)
	}
	return marks
}

// drawMarks shows the places of the incident that is being explained. Every pane also has the true one, to compare by.
func (h *HUD) drawMarks(screen paint.Target, s *State) {
	b, in, scale, hair := h.pen.Batch, &s.Sides.Shown, h.pen.Scale, h.pen.Hair()
	for i, pane := range s.Sides.Panes {
		c, marks := pane.Camera, marksIn(s.Sides, i)
		size := max((s.Sides.Kinds.Stats(in.Target.Kind).Radius.Tiles()+0.25)*c.Scale(), 9*scale)
		truth, within := c.ToScreen(in.Actual), c.Viewport().Grow(-size)
		b.Clip(c.Viewport())
		b.Sprite(&b.Atlas.Disc, truth, 2.2*scale, 0, palette.Host)
		for j, m := range marks {
			at := c.ToScreen(m.place)
			if j == 0 && in.Kind != online.Corrected && m.colour != palette.Predicted {
				b.Line(c.ToScreen(in.From), at, 1.5*hair, m.colour.Fade(0.15), m.colour.Fade(0.7))
			}
			b.Line(truth, at, 1.5*hair, palette.Host, m.colour)
			b.Sprite(&b.Atlas.Glow, at, 1.4*size, 0, m.colour.Light(0.15))
			b.Sprite(&b.Atlas.Ring, at, size, 0, m.colour)
		}
		b.Flush(screen, paint.Smooth)
		b.Unclip()
		var last pixel.Rect // of the tags
		for j, m := range marks {
			// Tags stand away from the shooter, and two stand away from each other, as their marks may coincide.
			at, way, aside := c.ToScreen(m.place), math.Copysign(1, in.Actual.Y-in.From.Y), 0.0
			if len(marks) == 2 {
				aside = math.Copysign(1, marks[0].place.X-marks[1].place.X) * float64(1-2*j)
			}
			box := pixel.Pt(math.Ceil(h.pen.Width(m.words, smallValue))+14, 20)
			half := box.Scale(scale / 2)
			room := pixel.Rect{Min: c.Viewport().Min.Add(half), Max: c.Viewport().Max.Sub(half)}.Grow(-4 * scale)
			tagAt := func() pixel.Rect {
				middle := room.Clamp(at.Add(pixel.Pt(aside*(half.X+scale), way*(size+22*scale))))
				return pixel.Rect{Min: middle.Sub(half), Max: middle.Add(half)}
			}
			if r := tagAt(); r.Overlaps(last) || way*(r.Centre().Y-at.Y) < half.Y+size { // the pane's edge has pushed it back
				way = -way
			}
			if last = tagAt(); within.Contains(at) {
				b.Line(at.Add(pixel.Pt(0, way*size)), last.Centre(), hair, m.colour, m.colour)
				b.Flush(screen, paint.Smooth)
				h.tags[2*i+j].Show(screen, h.pen, m.tag, box, last.Min, 1)
			}
		}
	}
}
