package hud

import (
	"cmp"
	"fmt"
	"math"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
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
	orderNames = map[game.Verb]string{
		game.Stop: "stop", game.Move: "move", game.AttackMove: "attack-move", game.Hold: "hold", game.Attack: "attack", game.Patrol: "patrol",
		game.Cast: "cast", game.Recall: "recall",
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
	buttons := append(stepButtons(c.rollback), inspectorControls[:]...)
	if c.large {
		return buttons
	}
	return append(buttons, enlargeButton(Inspector, inspectorWidth-63))
}

func stepButtons(r *online.Rollback) (buttons []placed) {
	if r == nil {
		return nil
	}
	width := inspectorTimeline.Size().X / float64(len(r.Steps))
	for i := range r.Steps {
		cell := pixel.Box(inspectorTimeline.Min.X+width*float64(i), inspectorTimeline.Min.Y, width, inspectorTimeline.Size().Y)
		buttons = append(buttons, placed{Button: Button{Role: RollbackStep, Index: i}, rect: cell})
	}
	return buttons
}

func (c inspectorCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 13, "ROLLBACK", caption)
	right := size.X - inset
	if b := enlargeButton(Inspector, inspectorWidth-63); !c.large {
		p.enlarger(b)
		right = b.rect.Min.X - 5
	}
	p.Rounded(inspectorPlot, 0, hollow)
	hold, story := "Hold", "None yet. Walk into a moving enemy, or cut the link with "+p.Labels[input.CutLink]+" and give an order."
	if !c.predicting {
		story = "Prediction is off, so there is no guess to take back."
	}
	if r := c.rollback; r != nil {
		p.TextBefore(right, 13, fmt.Sprintf("%.2f tiles off, %s", r.Error, several(len(r.Steps)-1, "tick")), tiny.In(palette.Text))
		c.plot(p)
		c.timeline(p)
		story = c.story()
	}
	x := float64(inset)
	for _, key := range [...]swatch{{"had predicted", palette.Predicted}, {"the host said", palette.Host}, {"replayed", palette.White}} {
		p.Disc(x+4, 171, 3, key.colour)
		x = p.Text(x+11, 171, key.words, tiny) + 16
	}
	p.paragraph(inset+1, 225, size.X-2*inset-2, 15, story, palette.Text)
	if c.held {
		hold = "Held"
	}
	p.worded(inspectorControls[0], "Back", false)
	p.worded(inspectorControls[1], "Step", false)
	p.labelled(inspectorControls[2], hold, c.held)
}

// story says what happens in the step.
func (c inspectorCard) story() string {
	step := &c.rollback.Steps[c.step]
	off := step.Replayed[0].Sub(step.Predicted[0]).Len()
	switch {
	case len(c.rollback.Steps) == 1: // replay is off, or an outage has outlasted the prediction
		return fmt.Sprintf("Tick %d. The host's word is %.2f tiles from the prediction. It is taken for the present, and nothing is replayed.", step.Tick, off)
	case c.step == 0 && off < 0.005:
		return fmt.Sprintf("Tick %d. The host's word arrives. The place is as predicted, but not all else is, so the client goes back to it.", step.Tick)
	case c.step == 0:
		return fmt.Sprintf("Tick %d. The host's word arrives, %.2f tiles from what was predicted for this tick. The client goes back to it.", step.Tick, off)
	case len(step.Orders) > 0:
		order := cmp.Or(orderNames[step.Orders[0].Verb], "production")
		return fmt.Sprintf("Tick %d. The host had yet to apply your %s order, so it is replayed here. Now %.2f tiles from the old prediction.", step.Tick, order, off)
	case c.step == len(c.rollback.Steps)-1:
		return fmt.Sprintf("Tick %d, the present. The replay ends %.2f tiles from the old prediction. That gap is the correction.", step.Tick, off)
	}
	return fmt.Sprintf("Tick %d is stepped again, from the host's word and with no new order. It is %.2f tiles from the old prediction.", step.Tick, off)
}

// timeline draws a cell for each tick, with a dot in those that replay an order.
func (c inspectorCard) timeline(p pen) {
	steps, under := c.rollback.Steps, inspectorTimeline.Max.Y+9
	p.Text(inspectorTimeline.Min.X, under, fmt.Sprint("tick ", steps[0].Tick), tiny)
	p.TextBefore(inspectorTimeline.Max.X, under, fmt.Sprint("tick ", steps[len(steps)-1].Tick), tiny)
	for i, b := range stepButtons(c.rollback) {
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
func (c inspectorCard) plot(p pen) {
	steps := c.rollback.Steps
	bounds := pixel.Span(pixel.Point(steps[0].Predicted[0]), pixel.Point(steps[0].Replayed[0]))
	for i := range steps {
		for _, at := range [...]predict.Vec{steps[i].Predicted[0], steps[i].Replayed[0]} {
			bounds = pixel.Rect{Min: pixel.Span(bounds.Min, pixel.Point(at)).Min, Max: pixel.Span(bounds.Max, pixel.Point(at)).Max}
		}
	}
	const margin, closest = 16, 220 // points; points to a tile
	room := inspectorPlot.Grow(-margin).Size()
	zoom := min(room.X/bounds.Size().X, room.Y/bounds.Size().Y, closest)
	on := func(at predict.Vec) pixel.Point {
		return pixel.Point(at).Sub(bounds.Centre()).Scale(zoom).Add(inspectorPlot.Centre()).Scale(p.Scale)
	}

	drawGrid(p, inspectorPlot, bounds.Centre(), zoom)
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
	p.TextBefore(inspectorPlot.Max.X-4, inspectorPlot.Min.Y+8, fmt.Sprintf("%s %d, in tiles", c.kinds.Stats(c.rollback.Kinds[0]).Name, c.rollback.Units[0]), tiny)
}

// drawGrid gives a plot of the map its axes. It is centred on a place, at so many points to a tile.
func drawGrid(p pen, area pixel.Rect, centre pixel.Point, zoom float64) {
	const leastPitch = 36 // points
	step, half, style := math.Exp2(math.Ceil(math.Log2(leastPitch/zoom))), area.Size().Scale(0.5/zoom), ui.Style{Size: 9, Colour: palette.Muted}
	for x := math.Ceil((centre.X-half.X)/step) * step; x < centre.X+half.X; x += step {
		at := area.Centre().X + (x-centre.X)*zoom
		p.line(pixel.Box(at, area.Min.Y, 0, area.Size().Y+2), palette.Border)
		p.TextAround(min(at, area.Max.X-6), area.Max.Y+9, fmt.Sprint(x), style)
	}
	for y := math.Ceil((centre.Y-half.Y)/step) * step; y < centre.Y+half.Y; y += step {
		at := area.Centre().Y + (y-centre.Y)*zoom
		p.line(pixel.Box(area.Min.X-2, at, area.Size().X+2, 0), palette.Border)
		p.TextBefore(area.Min.X-4, at, fmt.Sprint(y), style)
	}
}
