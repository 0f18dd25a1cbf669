package hud

import (
	"fmt"
	"math"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	graphWidth, graphTop, graphPitch = 236, 24, 24
	graphAxis                        = 7

	graphHeight = graphTop + graphPitch*len(traces) + graphAxis + delayHeight
)

type sample = instrument.Sample

// trace is one row of the net graph.
type trace struct {
	explanation
	colour palette.Color
	least  float64 // that the top of the plot stands for, so that noise stays small
	unit   unit
	value  func(*sample) float64
	// words says the newest value. If it is nil the row counts events, and says their sum.
	words func(*sample) string
}

// unit is what an axis is labelled in, and how many of it make a value of 1.
type unit struct {
	name say.ID
	per  float64
}

var traces = [...]trace{
	timeTrace("graph.round_trip", "graph.round_trip_help",
		palette.Rim, func(s *sample) time.Duration { return s.RoundTrip }),
	{
		explanation{"graph.loss", "graph.loss_help"},
		palette.Hard, 0.04, unit{"graph.in_percent", 100}, func(s *sample) float64 { return s.Loss }, func(s *sample) string { return fmt.Sprintf("%.1f%%", 100*s.Loss) },
	},
	{
		explanation{"graph.down", "graph.down_help"},
		palette.Rim, 4000, unit{"graph.in_kilobytes", 0.001}, func(s *sample) float64 { return s.Down },
		func(s *sample) string { return say.Text("graph.of_budget", s.Down/1000, s.Budget/1000) },
	},
	timeTrace("graph.age", "graph.age_help",
		palette.Host, func(s *sample) time.Duration { return s.Age }),
	timeTrace("graph.buffer", "graph.buffer_help",
		palette.Host, func(s *sample) time.Duration { return s.Buffer }),
	timeTrace("graph.lead", "graph.lead_help",
		palette.Predicted, func(s *sample) time.Duration { return s.Lead }),
	{
		explanation{"graph.depth", "graph.depth_help"},
		palette.Predicted, 20, unit{"graph.in_ticks", 1}, func(s *sample) float64 { return float64(s.Depth) }, func(s *sample) string { return say.Count("graph.ticks", s.Depth) },
	},
	{
		explanation{"graph.late", "graph.late_help"},
		palette.Smooth, 2, unit{"graph.in_count", 1}, func(s *sample) float64 { return float64(s.Late) }, nil,
	},
	{
		explanation{"graph.corrections", "graph.corrections_help"},
		palette.Accepted, 4, unit{"graph.in_count", 1}, func(s *sample) float64 {
			return float64(s.Corrections.Accepted + s.Corrections.Smooth + s.Corrections.Hard)
		}, nil,
	},
}

const bytesRow, bufferRow, correctionsRow = 2, 4, 8

func timeTrace(title, words say.ID, colour palette.Color, of func(*sample) time.Duration) trace {
	return trace{
		explanation{title, words}, colour, 0.1, unit{"graph.in_ms", 1000},
		func(s *sample) float64 { return of(s).Seconds() }, func(s *sample) string { return milliseconds(of(s)) },
	}
}

// graphCard is the net graph, with the delay bar at its foot.
type graphCard struct {
	recent     [instrument.Samples]sample
	taken      int
	journey    client.Journey
	predicting bool
	watching   bool
}

func graphFor(s *State) graphCard {
	return graphCard{s.History.Recent, s.History.Taken, s.View.Stats.Journey, s.View.Predicting, s.View.Watching}
}

func (graphCard) buttons() (buttons []placed) {
	buttons = append(buttons, enlargeButton(Graph, graphWidth-63))
	for row := range traces {
		buttons = append(buttons, placed{Button: Button{about: &traces[row].explanation}, rect: pixel.Box(0, graphTop+graphPitch*float64(row), graphWidth, graphPitch)})
	}
	return append(buttons, placed{Button: Button{about: &delayFigure}, rect: pixel.Box(0, float64(graphHeight-delayHeight), graphWidth, delayHeight)})
}

func (c graphCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 13, say.Text("graph.caption"), caption)
	p.enlarger(c.buttons()[0])
	for row := range traces {
		c.drawRow(p, row, pixel.Box(inset-3, graphTop+graphPitch*float64(row), size.X-2*inset+4, graphPitch-2))
	}
	drawTimeAxis(p, pixel.Box(inset-3, size.Y-delayHeight-4, size.X-2*inset+4, 0))
	c.drawDelay(p, pixel.Box(inset+1, size.Y-delayHeight, size.X-2*inset-1, delayHeight))
}

var axisStyle = ui.Style{Size: 9, Colour: palette.Muted}

// plotIn returns the part of a row that its words leave for its plot.
func plotIn(p pen, row pixel.Rect) pixel.Rect {
	left, right := 101.0, 21.0
	if p.Touch {
		left, right = 118, 34
	}
	return pixel.Rect{Min: row.Min.Add(pixel.Pt(left, 1)), Max: row.Max.Sub(pixel.Pt(right, 1))}
}

func (c *graphCard) drawRow(p pen, row int, r pixel.Rect) {
	t, area := &traces[row], plotIn(p, r)
	upper, lower := r.Centre().Y-6, r.Centre().Y+6
	least, most := c.span(row)
	p.Rounded(r, 2, hollow)
	p.Text(r.Min.X+4, upper, say.Text(t.title), tiny)
	p.TextBefore(area.Min.X-5, lower, c.plot(p, row, area), smallValue)
	axis := func(value, y float64) {
		words := fmt.Sprintf("%.4g", value*t.unit.per)
		p.Text(min(area.Max.X+2, r.Max.X+2-p.Width(words, axisStyle)), y, words, axisStyle)
	}
	axis(most, r.Min.Y+6)
	axis(least, r.Max.Y-6)
}

// graphSpan is how much of the past a plot shows.
const graphSpan = instrument.Samples * instrument.Interval

func drawTimeAxis(p pen, row pixel.Rect) {
	area, y := plotIn(p, row), row.Centre().Y
	p.Text(area.Min.X, y, say.Text("graph.seconds", -graphSpan.Seconds()), axisStyle)
	p.TextBefore(area.Max.X, y, say.Text("graph.now"), axisStyle)
}

// bind has all the rows first, then the delay bar, and then each row again with what a tooltip would say of it.
func (c graphCard) bind(b *booklet) {
	const axis, least, most = 14, 25, 40
	pitch := min(max(math.Floor((b.body.Size().Y-axis)/float64(len(traces))), least), most)
	add := func(row int) {
		r := b.row(pitch)
		r.Max.Y--
		b.paint(func(p pen) { c.drawRow(p, row, r) })
	}
	b.section(say.Text("graph.title"))
	for row := range traces {
		add(row)
	}
	under := b.row(axis)
	b.paint(func(p pen) { drawTimeAxis(p, under) })
	delay := b.row(delayHeight)
	b.paint(func(p pen) { c.drawDelay(p, delay) })
	b.text(say.Text(delayFigure.words), small)
	b.exports(Graph, Graph)

	b.section(say.Text("graph.glossary"))
	for row := range traces {
		words := say.Text(traces[row].explanation.words)
		b.keep(pitch + b.height(0, words, small))
		add(row)
		b.text(words, small.In(palette.Text))
		b.y += fingerGap
	}
}

// span returns the round values at the foot of a row's plot, and at its top.
func (c *graphCard) span(row int) (least, most float64) {
	t := &traces[row]
	most = t.least
	for i := range c.recent {
		value := t.value(&c.recent[i])
		least, most = min(least, value), max(most, value)
	}
	if row == bytesRow { // a budget that is far off runs along the top, and leaves the bytes in sight
		most = min(max(most, c.recent[instrument.Samples-1].Budget), 2*most)
	}
	if least >= 0 || row == bufferRow { // a dry buffer is shown in red instead
		return 0, roundUp(most)
	}
	return -roundUp(max(-least, t.least)), roundUp(most)
}

// plot draws one row as a bar for each sample, and returns its figure in words.
func (c *graphCard) plot(p pen, row int, area pixel.Rect) string {
	t, r, sum := &traces[row], p.Pixels(area), 0.0
	least, full := c.span(row)
	for i := instrument.Samples - c.taken; i < instrument.Samples; i++ {
		edge := func(i int) float64 { return r.Min.X + math.Round(r.Size().X*float64(i)/instrument.Samples) }
		level := func(value float64) float64 { return r.Max.Y - math.Ceil(min((value-least)/(full-least), 1)*r.Size().Y) }
		s, colour := &c.recent[i], t.colour
		value := t.value(s)
		sum += value
		switch {
		case row == bufferRow && value < 0, row == correctionsRow && s.Corrections.Hard > 0:
			value, colour = full, palette.Hard
		case row == correctionsRow && s.Corrections.Smooth > 0:
			colour = palette.Smooth
		case row == bytesRow:
			p.Batch.Fill(pixel.Box(edge(i), level(s.Budget), edge(i+1)-edge(i), p.Hair()), palette.Smooth)
		}
		if value != 0 {
			bar := pixel.Span(pixel.Pt(edge(i), level(value)), pixel.Pt(edge(i+1), level(0)))
			if t.words != nil { // a level is a line, with a tint under it
				p.Batch.Fill(bar, colour.Fade(0.3))
				bar.Min.Y, bar.Max.Y = level(value), level(value)+p.Hair()
			}
			p.Batch.Fill(bar, colour)
		}
	}
	p.Batch.Flush(p.Target, paint.Crisp)
	if t.words == nil {
		return fmt.Sprint(sum)
	}
	return t.words(&c.recent[instrument.Samples-1])
}
