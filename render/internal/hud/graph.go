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
	plotLeft                         = 106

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
	name string
	per  float64
}

var traces = [...]trace{
	timeTrace("Round trip", "From an input's leaving until the snapshot that answers it, less its wait on the host.",
		palette.Rim, func(s *sample) time.Duration { return s.RoundTrip }),
	{
		explanation{"Loss", "The share of the host's recent datagrams that never came, outages apart. The buffer grows with it."},
		palette.Hard, 0.04, unit{"%", 100}, func(s *sample) float64 { return s.Loss }, func(s *sample) string { return fmt.Sprintf("%.1f%%", 100*s.Loss) },
	},
	{
		explanation{"Down, of budget", "UDP payload from the host. The line is what the host would allow itself on this link."},
		palette.Rim, 4000, unit{"kB/s", 0.001}, func(s *sample) float64 { return s.Down },
		func(s *sample) string { return fmt.Sprintf("%.1f of %.0f kB/s", s.Down/1000, s.Budget/1000) },
	},
	timeTrace("Snapshot age", "How far the newest snapshot is behind the host's clock. A spike is a loss or a delay.",
		palette.Host, func(s *sample) time.Duration { return s.Age }),
	timeTrace("Buffer", "How far the newest snapshot is ahead of what is drawn. Red is dry: others' units are being guessed.",
		palette.Host, func(s *sample) time.Duration { return s.Buffer }),
	timeTrace("Lead", "How far ahead of the host's clock own units are drawn. With prediction off they are behind it.",
		palette.Predicted, func(s *sample) time.Duration { return s.Lead }),
	{
		explanation{"Replay depth", "The ticks from the host's last word to the present: what a rollback has to replay."},
		palette.Predicted, 20, unit{"ticks", 1}, func(s *sample) float64 { return float64(s.Depth) }, func(s *sample) string { return several(s.Depth, "tick") },
	},
	{
		explanation{"Late orders", "Orders that reached the host after their tick. Each applies at once, and costs a correction."},
		palette.Smooth, 2, unit{"count", 1}, func(s *sample) float64 { return float64(s.Late) }, nil,
	},
	{
		explanation{"Corrections", "Frames in which a rollback moved a unit. Grey is accepted, amber smooth and red hard."},
		palette.Accepted, 4, unit{"count", 1}, func(s *sample) float64 {
			return float64(s.Corrections.Accepted + s.Corrections.Smooth + s.Corrections.Hard)
		}, nil,
	},
}

const bytesRow, bufferRow, correctionsRow = 2, 4, 8

func timeTrace(title, words string, colour palette.Color, of func(*sample) time.Duration) trace {
	return trace{
		explanation{say.ID(title), say.ID(words)}, colour, 0.1, unit{"ms", 1000},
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
	p.Text(inset+1, 13, "NET GRAPH", caption)
	p.enlarger(c.buttons()[0])
	axis := ui.Style{Size: 9, Colour: palette.Muted}
	for row := range traces {
		top := graphTop + graphPitch*float64(row)
		p.Rounded(pixel.Box(inset-3, top, size.X-2*inset+4, graphPitch-2), 2, hollow)
		p.Text(inset+1, top+5, string(traces[row].title), tiny)
		figure := c.plot(p, row, pixel.Box(plotLeft, top+1, size.X-plotLeft-inset-20, graphPitch-4))
		least, most := c.span(row)
		p.Text(size.X-inset-18, top+5, fmt.Sprintf("%.4g", most*traces[row].unit.per), axis)
		p.Text(size.X-inset-18, top+graphPitch-7, fmt.Sprintf("%.4g", least*traces[row].unit.per), axis)
		p.TextBefore(plotLeft-5, top+17, figure, smallValue)
	}
	y := size.Y - delayHeight - 4
	p.Text(plotLeft, y, "-10 s", axis)
	p.TextBefore(size.X-inset-20, y, "now", axis)
	c.drawDelay(p, size.Y-delayHeight)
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
