package hud

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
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
		p.enlarger(b[0])
		p.face(b[1], c.frozen)
		p.TextAround(b[1].rect.Centre().X, b[1].rect.Centre().Y, c.freezeWords(), tiny.In(palette.Text))
	}
	for i, line := range story.Lines {
		y := 35 + 17*float64(i)
		p.Disc(inset+5, y, 4, c.colours()[i])
		p.Text(inset+15, y, p.Shorten(line, size.X-2*inset-15, small), small.In(palette.Text))
	}
	bar := pixel.Box(inset+1, 98, size.X-2*inset-2, 12)
	before, after := c.delays()
	if len(before)+len(after) == 0 {
		p.Rounded(bar, 2, hollow)
		p.Text(bar.Min.X, bar.Max.Y+14, say.Text("why.no_delays"), small)
		return
	}
	c.drawDelays(p, bar)
	style := ui.Style{Size: 11, Colour: palette.Text}
	p.Text(bar.Min.X, bar.Max.Y+16, sum(before), style)
	p.TextBefore(bar.Max.X, bar.Max.Y+16, sum(after), style.In(palette.Predicted))
}

func (c whyCard) bind(b *booklet) {
	if b.section(say.Text("dock.why")); c.frozen { // one that has just been chosen is read from its start
		b.topic = fmt.Sprint(c.Incident)
	}
	const freezeWidth, indent, barHeight = 76, 14, 38
	story, r := c.Tell(&c.Incident), b.row(targetPitch)
	b.button(Button{Role: Freeze}, pixel.Box(b.size.X-fingerGap-freezeWidth, r.Min.Y, freezeWidth, target), c.freezeWords(), c.frozen)
	r.Max.X -= freezeWidth
	b.paint(func(p pen) { p.middle(r, 0, story.Title, smallValue) })
	for i, line := range story.Lines {
		b.keep(b.height(indent, line, small))
		y := b.y + linePitch*small.Size/2
		b.paint(func(p pen) { p.Disc(inset+4, y, 4, c.colours()[i]) })
		b.indented(indent, line, small.In(palette.Text))
	}
	before, after := c.delays()
	if len(before)+len(after) == 0 {
		b.text(say.Text("why.no_delays"), small)
		return
	}
	bar := b.row(barHeight)
	b.paint(func(p pen) { c.drawDelays(p, pixel.Box(bar.Min.X, bar.Min.Y+19, bar.Size().X, 15)) })
	if len(before) > 0 {
		b.text(sum(before), small.In(palette.Text))
	}
	if len(after) > 0 {
		b.text(sum(after), small.In(palette.Predicted))
	}
}

func (c whyCard) freezeWords() string {
	if c.frozen {
		return say.Text("why.resume")
	}
	return say.Text("why.stop")
}

// colours returns those of the marks that the story's lines are about.
func (c whyCard) colours() [3]palette.Color {
	switch {
	case c.Kind == online.Corrected:
		return [...]palette.Color{palette.Predicted, palette.Host, palette.White}
	case c.Rewind == 0:
		return [...]palette.Color{palette.White, palette.Host, palette.Predicted}
	}
	return [...]palette.Color{palette.White, palette.Rewound, palette.Predicted}
}

// delays returns those on either side of the tick in which the host acted.
func (c whyCard) delays() (before, after []leg) {
	some := func(all ...leg) []leg {
		return slices.DeleteFunc(roundLegs(all), func(l leg) bool { return l.took == 0 })
	}
	before = some(
		leg{"why.downlink", palette.Shield, c.Age.Downlink}, leg{"why.buffer", palette.Smooth, c.Age.Buffer}, leg{"why.input", palette.Fire, c.Age.Click},
		leg{"why.uplink", palette.Rim, c.Age.Uplink}, leg{"why.wait", palette.Host, c.Age.Wait}, leg{"why.scripted", palette.Smooth, c.Age.Scripted},
	)
	return before, some(leg{"why.downlink", palette.Shield, c.Overrun.Downlink}, leg{"why.lead", palette.Predicted, c.Overrun.Lead})
}

// drawDelays lays the delays end to end. There must be some.
func (c whyCard) drawDelays(p pen, bar pixel.Rect) {
	before, after := c.delays()
	whole := (c.Age.Sum() + c.Overrun.Sum()).Round(time.Millisecond)
	x, acted := bar.Min.X, bar.Min.X+bar.Size().X*min(float64(c.Age.Sum())/float64(whole), 1)
	for _, l := range slices.Concat(before, after) {
		part := pixel.Box(x, bar.Min.Y, bar.Size().X*float64(l.took)/float64(whole), bar.Size().Y)
		x, part.Max.X = part.Max.X, max(part.Max.X-1, part.Min.X)
		p.Batch.Fill(p.Pixels(part), l.colour)
		p.Batch.Flush(p.Target, paint.Flat)
		if name, style := say.Text(l.name), caption.In(palette.Panel); p.Width(name, style) < part.Size().X-2 {
			p.TextAround(part.Centre().X, part.Centre().Y, name, style)
		}
	}
	p.Batch.Fill(p.Pixels(pixel.Box(acted-1.5, bar.Min.Y-4, 2, bar.Size().Y+8)), palette.White)
	p.Batch.Flush(p.Target, paint.Flat)

	first, middle, last := say.Text("why.shooter_saw"), say.Text("why.host_acts"), say.Text("why.owner_saw")
	if c.Kind == online.Corrected {
		middle, last = say.Text("why.host_word"), say.Text("why.was_drawn")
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
}

// sum writes out the addition of some legs.
func sum(legs []leg) string {
	var terms []string
	var total time.Duration
	for _, l := range legs {
		terms, total = append(terms, fmt.Sprintf("%s %d", say.Text(l.name), l.took.Milliseconds())), total+l.took
	}
	switch len(terms) {
	case 0:
		return ""
	case 1:
		return terms[0] + " ms"
	}
	return strings.Join(terms, " + ") + " = " + milliseconds(total)
}
