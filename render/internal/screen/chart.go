package screen

import (
	"slices"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/ui"
)

// quantity is what a chart is of.
type quantity uint8

const (
	scores quantity = iota // a line for each team
	armies                 // and for each player
)

// chart is a quantity over the time of a match.
type chart struct {
	of      quantity
	outline *playback.Outline
	samples int // so that it is drawn again as the outline grows
	rate    game.TickRate
	// lines says whose are drawn. A team's is that of its first player.
	lines   [game.MaxPlayers + 1]bool
	teams   [game.MaxPlayers + 1]game.Team
	colours palette.Teams
}

// charts lays out those of score and army: side by side, or one above the other on a narrow page.
func charts(page *flow, height float64, o *playback.Outline, v *online.View, players []game.Player) {
	for of, box := range page.cells(int(armies)+1, 260, height) {
		c := chart{of: quantity(of), outline: o, samples: len(o.Samples), rate: v.Rules.TickRate, colours: palette.Seen(v.Rules, v.Player)}
		var drawn [game.MaxPlayers + 1]bool
		for _, p := range players {
			team := v.Rules.Team(p)
			c.teams[p], c.lines[p], drawn[team] = team, c.of == armies || !drawn[team], true
		}
		page.form.put(box, widget{look: figure, figure: c})
	}
}

func (c chart) value(sample int, p game.Player) int {
	s := &c.outline.Samples[sample]
	if c.of == scores {
		return int(s.Scores[c.teams[p]])
	}
	return int(s.Armies[p])
}

// each calls f with every player that has a line.
func (c chart) each(f func(game.Player)) {
	for p, drawn := range c.lines {
		if drawn {
			f(game.Player(p))
		}
	}
}

func (c chart) Draw(p *ui.Pen, size pixel.Point) {
	p.Plate(pixel.Rect{Max: size}, 6, palette.Panel.Mix(palette.Void, 0.6), palette.Keycap)
	x := p.Text(12, 16, say.Text([...]say.ID{scores: "result.score", armies: "result.army"}[c.of]), ui.Heading.In(palette.Text))
	p.Text(x+8, 16, say.Text([...]say.ID{scores: "result.score_axis", armies: "result.army_axis"}[c.of]), axisText)
	if c.samples == 0 {
		return
	}
	samples, most := c.outline.Samples[:c.samples], 10
	for i := range samples {
		c.each(func(player game.Player) { most = max(most, c.value(i, player)) })
	}
	step := valueStep(most)
	top := (most + step - 1) / step * step
	from, to := c.rate.Duration(samples[0].Tick), c.rate.Duration(samples[c.samples-1].Tick)
	plot := pixel.Rect{Min: pixel.Pt(44, 38), Max: size.Sub(pixel.Pt(18, 26))}
	place := func(at time.Duration, value int) pixel.Point {
		return pixel.Pt(plot.Min.X+plot.Size().X*float64(at-from)/float64(max(to-from, time.Second)), plot.Max.Y-plot.Size().Y*float64(value)/float64(top))
	}

	for value := 0; value <= top; value += step {
		y, colour := place(from, value).Y, palette.Keycap
		if value == 0 {
			colour = palette.Muted
		}
		rule := p.Pixels(pixel.Box(plot.Min.X, y, plot.Size().X, 0))
		rule.Max.Y += p.Hair()
		p.Batch.Fill(rule, colour)
		p.TextBefore(plot.Min.X-7, y, strconv.Itoa(value), axisText)
	}
	for _, at := range timeMarks(from, to, plot.Size().X/48) {
		x := place(at, 0).X
		upright(p, x, plot.Max.Y, plot.Max.Y+4, palette.Muted)
		p.TextAround(x, plot.Max.Y+13, ui.Clock(at), axisText)
	}
	upright(p, plot.Min.X, plot.Min.Y, plot.Max.Y, palette.Muted)

	stride := c.samples/int(plot.Size().X) + 1 // no more than one to a point
	c.each(func(player game.Player) {
		point := func(i int) pixel.Point {
			return place(c.rate.Duration(samples[i].Tick), c.value(i, player)).Scale(p.Scale)
		}
		for i := c.samples - 1; i > 0; i -= stride {
			p.Batch.Line(point(max(i-stride, 0)), point(i), 2*p.Scale, c.colours.Of(player), c.colours.Of(player))
		}
		p.Batch.Flush(p.Target, paint.Smooth)
	})
}

// valueStep returns a round number that divides the way up to most into six parts or fewer.
func valueStep(most int) int {
	for ten := 1; ; ten *= 10 {
		for _, step := range [...]int{ten, 2 * ten, 5 * ten} {
			if most <= 6*step {
				return step
			}
		}
	}
}

// ShowGraphs puts up the graphs of a replay that is being watched.
func (s *Screens) ShowGraphs(p Playing) { s.push(&graphs{p}) }

type graphs struct{ Playing }

func (g *graphs) show(s *Screens, f *form) Request {
	c, height := f.page("graphs", 860, accent), 300.0
	if f.short() || c.width < narrowTable {
		height = 180
	}
	c.heading(say.Text("result.graphs"))
	seated, colours := Seated(g.View), palette.Seen(g.View.Rules, g.View.Player)
	charts(c, height, g.Outline, g.View, seated)
	c.foot()
	legend, closing := c.split(0.82, 500)
	across := legend.across(110)
	for row := range slices.Chunk(seated, across) {
		line := legend.row(24)
		if legend != closing && len(seated) <= across {
			line = line.Add(pixel.Pt(0, 9)) // level with the button
		}
		for i, p := range row {
			box := column(line, i, min(across, int(game.MaxPlayers)))
			f.dot(pixel.Pt(box.Min.X+5, box.Centre().Y), colours.Of(p))
			box.Min.X += 18
			f.text(box, nameOf(g.View, p), ui.Value, left)
		}
	}
	box := closing.control(40)
	c.join(legend, closing)
	if f.primary(box, say.Text("common.close"), false) || f.back() || f.in.Pressed.Has(input.ToggleGraph) {
		s.pop()
	}
	return Nothing
}
