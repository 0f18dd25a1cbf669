package hud

import (
	"cmp"
	"fmt"
	"math"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const inspectorWidth, inspectorHeight = 290, 296

var (
	inspectorPlot     = pixel.Box(inset+26, 26, inspectorWidth-2*inset-26, 122)
	inspectorTimeline = pixel.Box(inset, 181, inspectorWidth-2*inset, 18)

	inspectorControls = [...]placed{
		keyButton(input.StepBack, inset, inspectorHeight-29, 88, 21),
		keyButton(input.StepOn, inset+93, inspectorHeight-29, 88, 21),
		{Button: Button{Role: HoldRollback}, rect: pixel.Box(inset+186, inspectorHeight-29, 88, 21)},
	}
	orderNames = map[game.Verb]say.ID{
		game.Stop: "inspector.stop", game.Move: "inspector.move", game.AttackMove: "inspector.attack_move", game.Hold: "inspector.hold_position",
		game.Attack: "inspector.attack", game.Patrol: "inspector.patrol", game.Cast: "inspector.cast", game.Recall: "inspector.recall",
	}
)

// inspectorCard goes through one rollback, tick by tick.
type inspectorCard struct {
	rollback *online.Rollback // nil until there has been one
	kinds    *game.Kinds
	step     int
	held     bool
	// Without prediction nothing is rolled back, but an earlier rollback stays up.
	predicting bool
	large      bool
}

func inspectorFor(s *State) inspectorCard {
	return inspectorCard{rollback: s.Rollback.Rollback, kinds: s.View.Rules.Kinds, step: s.Rollback.Step, held: s.Rollback.Held, predicting: s.View.Predicting}
}

func (c inspectorCard) buttons() []placed {
	buttons := append(stepButtons(c.rollback, inspectorTimeline), inspectorControls[:]...)
	if c.large {
		return buttons
	}
	return append(buttons, enlargeButton(Inspector, inspectorWidth-63))
}

func stepButtons(r *online.Rollback, timeline pixel.Rect) (buttons []placed) {
	if r == nil {
		return nil
	}
	width := timeline.Size().X / float64(len(r.Steps))
	for i := range r.Steps {
		cell := pixel.Box(timeline.Min.X+width*float64(i), timeline.Min.Y, width, timeline.Size().Y)
		buttons = append(buttons, placed{Button: Button{Role: RollbackStep, Index: i}, rect: cell})
	}
	return buttons
}

func (c inspectorCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 13, say.Text("inspector.caption"), caption)
	right := size.X - inset
	if b := enlargeButton(Inspector, inspectorWidth-63); !c.large {
		p.enlarger(b)
		right = b.rect.Min.X - 5
	}
	p.Rounded(inspectorPlot, 0, hollow)
	if c.rollback != nil {
		p.TextBefore(right, 13, c.summary(), tiny.In(palette.Text))
		c.plot(p, inspectorPlot)
		c.timeline(p, inspectorTimeline)
	}
	drawPathKey(p, 171)
	p.paragraph(inset+1, 225, size.X-2*inset-2, 15, c.story(p.Theme), palette.Text)
	words := c.controlWords()
	p.worded(inspectorControls[0], words[0], false)
	p.worded(inspectorControls[1], words[1], false)
	p.labelled(inspectorControls[2], words[2], c.held)
}

// bind has the story first, and gives the plot what is left. Its ticks are too narrow for a finger, so only the buttons step.
func (c inspectorCard) bind(b *booklet) {
	if !b.folded {
		for i, r := range columns(b.foot(targetPitch), len(inspectorControls)) {
			b.button(inspectorControls[i].Button, r, c.controlWords()[i], c.held && inspectorControls[i].Role == HoldRollback)
		}
	}
	b.section(say.Text("dock.rollback"))
	const storyHeight, keyHeight, timelineHeight, leastPlot = 48, 16, 26, 80
	story := b.row(storyHeight)
	b.paint(func(p pen) { p.middle(story, 0, c.story(p.Theme), small.In(palette.Text)) })
	if c.rollback == nil {
		return
	}
	r := b.row(max(b.left()-keyHeight-timelineHeight, leastPlot) + keyHeight)
	area := pixel.Rect{Min: r.Min.Add(pixel.Pt(38, 2)), Max: r.Max.Sub(pixel.Pt(0, keyHeight+17))}
	b.paint(func(p pen) {
		p.Rounded(area, 0, hollow)
		c.plot(p, area)
		drawPathKey(p, r.Max.Y-keyHeight/2)
	})
	line := b.row(timelineHeight)
	b.paint(func(p pen) { c.timeline(p, pixel.Box(line.Min.X, line.Min.Y, line.Size().X, 10)) })
	b.text(c.summary(), small.In(palette.Text))
	b.exports(Inspector, Inspector)
}

func (c inspectorCard) controlWords() [len(inspectorControls)]string {
	hold := say.ID("inspector.hold")
	if c.held {
		hold = "inspector.held"
	}
	return [...]string{say.Text("inspector.back"), say.Text("inspector.step"), say.Text(hold)}
}

func (c inspectorCard) summary() string {
	return say.Text("inspector.summary", c.rollback.Error, say.Count("graph.ticks", len(c.rollback.Steps)-1))
}

func drawPathKey(p pen, y float64) {
	x := float64(inset)
	for _, key := range [...]swatch{
		{say.Text("inspector.predicted"), palette.Predicted}, {say.Text("inspector.host"), palette.Host}, {say.Text("inspector.replayed"), palette.White},
	} {
		p.Disc(x+4, y, 3, key.colour)
		x = p.Text(x+11, y, key.words, tiny) + 14
	}
}

// story says what happens in the step, or how to bring a rollback about.
func (c inspectorCard) story(theme ui.Theme) string {
	switch {
	case c.rollback != nil:
	case !c.predicting:
		return say.Text("inspector.unpredicted")
	case theme.Touch:
		return say.Text("inspector.none_touch")
	default:
		return say.Text("inspector.none", theme.Labels[input.CutLink])
	}
	step := &c.rollback.Steps[c.step]
	off := step.Replayed[0].Sub(step.Predicted[0]).Len()
	switch {
	case len(c.rollback.Steps) == 1: // replay is off, or an outage has outlasted the prediction
		return say.Text("inspector.not_replayed", step.Tick, off)
	case c.step == 0 && off < 0.005:
		return say.Text("inspector.same_place", step.Tick)
	case c.step == 0:
		return say.Text("inspector.arrives", step.Tick, off)
	case len(step.Orders) > 0:
		return say.Text("inspector.order", step.Tick, say.Text(cmp.Or(orderNames[step.Orders[0].Verb], "inspector.production")), off)
	case c.step == len(c.rollback.Steps)-1:
		return say.Text("inspector.present", step.Tick, off)
	}
	return say.Text("inspector.stepped", step.Tick, off)
}

// timeline draws a cell for each tick, with a dot in those that replay an order.
func (c inspectorCard) timeline(p pen, r pixel.Rect) {
	steps, under := c.rollback.Steps, r.Max.Y+9
	p.Text(r.Min.X, under, say.Text("inspector.tick", steps[0].Tick), tiny)
	p.TextBefore(r.Max.X, under, say.Text("inspector.tick", steps[len(steps)-1].Tick), tiny)
	for i, b := range stepButtons(c.rollback, r) {
		colour := palette.Keycap
		if i == 0 {
			colour = palette.Host.Shade(0.7)
		} else if i <= c.step {
			colour = palette.Muted.Shade(0.7)
		}
		if i == c.step || b.Button == p.hover {
			colour = colour.Mix(palette.White, 0.6)
		}
		cell := p.Pixels(b.rect)
		cell.Max.X -= p.Hair()
		p.Batch.Fill(cell, colour)
		p.Batch.Flush(p.Target, paint.Crisp)
		if middle := b.rect.Centre(); len(c.rollback.Steps[i].Orders) > 0 {
			p.Disc(middle.X, middle.Y, 5, palette.Panel)
			p.Disc(middle.X, middle.Y, 3.5, palette.Smooth)
		}
	}
}

// plot draws the unit that moved the most: its old path, and its new one as far as the step.
func (c inspectorCard) plot(p pen, area pixel.Rect) {
	steps := c.rollback.Steps
	bounds := pixel.Span(pixel.Point(steps[0].Predicted[0]), pixel.Point(steps[0].Replayed[0]))
	for i := range steps {
		for _, at := range [...]predict.Vec{steps[i].Predicted[0], steps[i].Replayed[0]} {
			bounds = pixel.Rect{Min: pixel.Span(bounds.Min, pixel.Point(at)).Min, Max: pixel.Span(bounds.Max, pixel.Point(at)).Max}
		}
	}
	const margin, closest = 16, 220 // points; points to a tile
	room := area.Grow(-margin).Size()
	zoom := min(room.X/bounds.Size().X, room.Y/bounds.Size().Y, closest)
	on := func(at predict.Vec) pixel.Point {
		return pixel.Point(at).Sub(bounds.Centre()).Scale(zoom).Add(area.Centre()).Scale(p.Scale)
	}

	drawGrid(p, area, bounds.Centre(), zoom)
	atlas, hair := p.Batch.Atlas, p.Hair()
	path := func(until int, of func(*online.RollbackStep) []predict.Vec, dot float64, colour palette.Color) {
		for i := range steps[:until+1] {
			at := on(of(&steps[i])[0])
			p.Batch.Line(on(of(&steps[max(i-1, 0)])[0]), at, hair, colour.Fade(0.5), colour.Fade(0.5))
			p.Batch.Sprite(&atlas.Disc, at, dot*p.Scale, 0, colour)
		}
	}
	was, is := on(steps[c.step].Predicted[0]), on(steps[c.step].Replayed[0])
	p.Batch.Line(was, is, 2*hair, palette.Smooth, palette.Smooth)
	path(len(steps)-1, func(s *online.RollbackStep) []predict.Vec { return s.Predicted }, 3.5, palette.Predicted)
	p.Batch.Sprite(&atlas.Disc, on(steps[0].Replayed[0]), 6*p.Scale, 0, palette.Host)
	path(c.step, func(s *online.RollbackStep) []predict.Vec { return s.Replayed }, 2, palette.White)
	p.Batch.Sprite(&atlas.Ring, was, 11*p.Scale, 0, palette.Predicted)
	p.Batch.Sprite(&atlas.Ring, is, 9*p.Scale, 0, palette.White)
	p.Batch.Flush(p.Target, paint.Smooth)
	p.TextBefore(area.Max.X-4, area.Min.Y+8, say.Text("inspector.unit", names.Of(c.kinds.Stats(c.rollback.Kinds[0]).Name), c.rollback.Units[0]), tiny)
}

// drawGrid gives a plot of the map its axes. It is centred on a place, at so many points to a tile.
func drawGrid(p pen, area pixel.Rect, centre pixel.Point, zoom float64) {
	leastPitch := 36.0 // points
	if p.Touch {
		leastPitch = 44
	}
	step, half, style := math.Exp2(math.Ceil(math.Log2(leastPitch/zoom))), area.Size().Scale(0.5/zoom), axisStyle
	for x := math.Ceil((centre.X-half.X)/step) * step; x < centre.X+half.X; x += step {
		at := area.Centre().X + (x-centre.X)*zoom
		p.line(pixel.Box(at, area.Min.Y, 0, area.Size().Y+2), palette.Border)
		if words := fmt.Sprint(x); at+p.Width(words, style)/2 < area.Max.X+inset {
			p.TextAround(at, area.Max.Y+9, words, style)
		}
	}
	for y := math.Ceil((centre.Y-half.Y)/step) * step; y < centre.Y+half.Y; y += step {
		at := area.Centre().Y + (y-centre.Y)*zoom
		p.line(pixel.Box(area.Min.X-2, at, area.Size().X+2, 0), palette.Border)
		p.TextBefore(area.Min.X-4, min(at, area.Max.Y-2), fmt.Sprint(y), style)
	}
}
