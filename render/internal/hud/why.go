package hud

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// whyCard explains one incident.
type whyCard struct {
	instrument.Teller
	online.Incident
	frozen, large bool
}

func whyFor(s *State) whyCard {
	return whyCard{Teller: s.Sides.Teller, Incident: s.Sides.Shown, frozen: s.Sides.Frozen}
}

func (c whyCard) buttons() []placed {
	if c.large {
		return nil
	}
	return []placed{enlargeButton(Why, whyWidth-164), {Button: Button{Role: Freeze}, rect: pixel.Box(whyWidth-102, 4, 97, 18)}}
}

func (c whyCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border.Mix(palette.Rewound, 0.5))
	story := c.Tell(&c.Incident)
	p.Text(inset+1, 14, p.Shorten(story.Title, size.X-180, ui.Value), ui.Value)
	if b := c.buttons(); b != nil {
		words := "Stop here"
		if c.frozen {
			words = "Back to the match"
		}
		p.enlarger(b[0])
		p.face(b[1], c.frozen)
		p.TextAround(b[1].rect.Centre().X, b[1].rect.Centre().Y, words, tiny.In(palette.Text))
	}
	colours := [...]palette.Color{palette.White, palette.Rewound, palette.Predicted}
	if c.Kind == online.Corrected {
		colours = [...]palette.Color{palette.Predicted, palette.Host, palette.White}
	} else if c.Rewind == 0 {
		colours[1] = palette.Host
	}
	for i, line := range story.Lines {
		y := 35 + 17*float64(i)
		p.Disc(inset+5, y, 4, colours[i])
		p.Text(inset+15, y, p.Shorten(line, size.X-2*inset-15, small), small.In(palette.Text))
	}
	c.drawDelays(p, pixel.Box(inset+1, 98, size.X-2*inset-2, 12))
}

// drawDelays lays the delays end to end, on either side of the tick in which the host acted.
func (c whyCard) drawDelays(p pen, bar pixel.Rect) {
	none := func(l leg) bool { return l.took == 0 }
	before := slices.DeleteFunc(roundLegs([]leg{
		{"downlink", palette.Shield, c.Age.Downlink}, {"buffer", palette.Smooth, c.Age.Buffer}, {"click", palette.Fire, c.Age.Click},
		{"uplink", palette.Rim, c.Age.Uplink},
		{"wait", palette.Host, c.Age.Wait}, {"scripted lag", palette.Smooth, c.Age.Scripted},
	}), none)
	after := slices.DeleteFunc(roundLegs([]leg{{"downlink", palette.Shield, c.Overrun.Downlink}, {"lead", palette.Predicted, c.Overrun.Lead}}), none)
	whole := (c.Age.Sum() + c.Overrun.Sum()).Round(time.Millisecond)
	if whole == 0 {
		p.Rounded(bar, 2, hollow)
		p.Text(bar.Min.X, bar.Max.Y+14, "Neither side is behind or ahead of the host, so there are no delays to add up.", small)
		return
	}
	x, acted := bar.Min.X, bar.Min.X+bar.Size().X*min(float64(c.Age.Sum())/float64(whole), 1)
	for _, l := range slices.Concat(before, after) {
		part := pixel.Box(x, bar.Min.Y, bar.Size().X*float64(l.took)/float64(whole), bar.Size().Y)
		x, part.Max.X = part.Max.X, max(part.Max.X-1, part.Min.X)
		p.Batch.Fill(p.Pixels(part), l.colour)
		p.Batch.Flush(p.Target, paint.Flat)
		if style := caption.In(palette.Panel); p.Width(l.name, style) < part.Size().X-2 {
			p.TextAround(part.Centre().X, part.Centre().Y, l.name, style)
		}
	}
	p.Batch.Fill(p.Pixels(pixel.Box(acted-1.5, bar.Min.Y-4, 2, bar.Size().Y+8)), palette.White)
	p.Batch.Flush(p.Target, paint.Flat)

	first, middle, last := "what the shooter saw", "the host acts", "what the owner saw"
	if c.Kind == online.Corrected {
		middle, last = "the host’s word", "what was being drawn"
	}
	y, width := bar.Min.Y-10, p.Width(middle, tiny)
	left := min(max(acted-width/2, bar.Min.X), bar.Max.X-width)
	p.Text(left, y, middle, tiny.In(palette.Host))
	if len(before) > 0 && bar.Min.X+p.Width(first, tiny)+8 < left {
		p.Text(bar.Min.X, y, first, tiny.In(palette.Text))
	}
	if len(after) > 0 && bar.Max.X-p.Width(last, tiny)-8 > left+width {
		p.TextBefore(bar.Max.X, y, last, tiny.In(palette.Predicted))
	}
	style := ui.Style{Size: 11, Colour: palette.Text}
	p.Text(bar.Min.X, bar.Max.Y+16, sum(before), style)
	p.TextBefore(bar.Max.X, bar.Max.Y+16, sum(after), style.In(palette.Predicted))
}

// sum writes out the addition of some legs.
func sum(legs []leg) string {
	var terms []string
	var total time.Duration
	for _, l := range legs {
		terms, total = append(terms, fmt.Sprintf("%s %d", l.name, l.took.Milliseconds())), total+l.took
	}
	switch len(terms) {
	case 0:
		return ""
	case 1:
		return terms[0] + " ms"
	}
	return strings.Join(terms, " + ") + " = " + milliseconds(total)
}

// mark is one place of an incident's target.
type mark struct {
	tag
	place predict.Vec
}

// marksIn returns the places that a pane has something to say about.
func marksIn(s *Sides, i int) (marks []mark) {
	in, pane := &s.Shown, &s.Panes[i]
	add := func(place predict.Vec, words string, colour palette.Color) {
		marks = append(marks, mark{tag{words, colour}, place})
	}
	shooter, keeper := "the shooter saw it here", "its owner had it here"
	if pane.Player == s.You {
		shooter, keeper = "you saw it here", "you saw it here"
	}
	switch owner := pane.Player == in.Target.Player; {
	case in.Kind == online.Corrected && i == HostPane:
		add(in.Actual, "the host said here", palette.Host)
	case in.Kind == online.Corrected && owner:
		add(in.Felt, "had predicted", palette.Predicted)
		add(in.Tested, "corrected to here", palette.White)
	case in.Kind == online.Corrected:
	case i == HostPane && in.Rewind > 0:
		add(in.Tested, "rewound to here", palette.Rewound)
		add(in.Actual, "really here", palette.Host)
	case i == HostPane:
		add(in.Actual, "really here; not rewound", palette.Host)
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
			if tagAt().Overlaps(last) { // at the pane's edge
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
