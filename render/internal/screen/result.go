package screen

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/ui"
)

// result lies over the final field.
type result struct {
	outcome Outcome
	asked   bool // for a rematch
}

var headlines = [...]struct {
	text   say.ID
	colour palette.Color
}{Victory: {"result.victory", accent}, Draw: {"result.draw", palette.Smooth}, Defeat: {"result.defeat", palette.Alert}, Watched: {"result.over", palette.Text}}

func (p *result) show(s *Screens, f *form) Request {
	v, headline := s.view, headlines[p.outcome]
	c := f.page("result", 640, headline.colour)
	size, gap := 58.0, 10.0
	if f.short() {
		size, gap = 30, 0
	} else if c.width < narrowTable {
		size = 40
	}
	c.space(-4)
	f.text(c.row(size+14), say.Text(headline.text), ui.Style{Size: size, Bold: true, Colour: headline.colour}, centred)
	c.space(-5)
	c.words(decision(v), ui.Style{Size: 16, Colour: palette.Text}, centred)
	c.space(gap)
	standings(c, v)
	if f.theme.Touch && s.online != nil && f.button(c.control(0), say.Text("chat.title")) {
		s.OpenChat()
	}
	r := aftermath(s, c)
	c.foot()
	return cmp.Or(r, p.buttons(s, c))
}

// SetAftermath gives the result page the outline of its match's replay, or nil until that has come.
func (s *Screens) SetAftermath(o *playback.Outline) { s.aftermath = o }

// aftermath is the part of the page that needs the replay: the graphs, and its buttons under them.
func aftermath(s *Screens, c *flow) (r Request) {
	const height = 190
	f := c.form
	if s.aftermath != nil {
		charts(c, height, s.aftermath, s.view, players(s.view))
	} else {
		box := c.row(height) // as high, so that the buttons stay put
		f.put(box, widget{look: well})
		(&flow{f, box.Min.X + inset, box.Centre().Y - linePitch/2, c.width - 2*inset}).words(say.Text("result.no_graphs"), ui.Label, centred)
	}
	c.space(-2)
	labels := []string{say.Text("result.watch")}
	if s.connect.home != "" {
		labels = append(labels, say.Text("result.download"))
	}
	for i, box := range c.cells(len(labels), 150, 38) {
		if f.press(box, widget{look: button, text: labels[i], style: ui.Value, disabled: s.aftermath == nil}) {
			r = [...]Request{WatchThis, Download}[i]
		}
	}
	return r
}

func (p *result) buttons(s *Screens, c *flow) (r Request) {
	f, again, waiting := c.form, say.Text("result.rematch"), p.asked || s.view.Watching || s.view.Redialling
	if waiting {
		again = say.Text("result.waiting")
	}
	if s.online != nil && s.view.Redialling {
		c.words(dialling(s.online.state), ui.Label.In(palette.Smooth), centred)
	}
	n, height := 3, 48.0
	if s.online.hasRooms() && !s.view.Watching {
		n++
	}
	if f.theme.Touch {
		height = ui.LeastTarget
	}
	boxes := c.cells(n, 140, height)
	if n == 4 && f.press(boxes[1], widget{look: button, text: say.Text("result.to_room"), style: ui.Value, disabled: s.view.Redialling}) {
		s.online.ReturnToRoom()
	}
	if f.primary(boxes[0], again, waiting) {
		r, p.asked = Rematch, true
	}
	if f.button(boxes[n-2], say.Text("result.view")) || f.back() {
		s.pop()
	}
	return cmp.Or(s.wayOut(f, boxes[n-1]), r)
}

// narrowTable is the width below which a player's bar goes under their row, and not in it.
const narrowTable = 540

// standings is the table of players.
func standings(c *flow, v *online.View) {
	f, narrow := c.form, c.width < narrowTable
	headings := [...]string{say.Text("result.score"), say.Text("result.built"), say.Text("result.killed"), say.Text("result.lost")}
	// figures writes columns that end at a row's right edge, and returns where they begin.
	figures := func(row pixel.Rect, style ui.Style, cells [len(headings)]string) float64 {
		var widths [len(headings)]float64
		for i, heading := range headings {
			if widths[i] = 66; narrow {
				widths[i] = max(f.pen.Width(heading, ui.Heading), f.pen.Width("0000", ui.Value)) + 6
			}
			row.Max.X -= widths[i]
		}
		x := row.Max.X
		for i, cell := range cells {
			f.text(pixel.Box(x, row.Min.Y, widths[i], row.Size().Y), cell, style, right)
			x += widths[i]
		}
		return row.Max.X
	}
	figures(c.row(24), ui.Heading, headings)
	c.space(-4)
	colours := palette.Seen(v.Rules, v.Player)
	for _, p := range ranking(v) {
		row, name, style := c.row(28), nameOf(v, p), ui.Value
		switch {
		case v.Watching:
		case p == v.Player:
			name = say.Text("result.you")
		case !v.Rules.Hostile(p, v.Player):
			name = say.Text("result.ally", name)
		}
		if v.Status.Out[p] {
			style = style.In(palette.Muted)
		}
		score, tally, middle := v.Status.Scores[v.Rules.Team(p)], v.Status.Tallies[p], row.Centre().Y
		end := figures(row, style, [...]string{fmt.Sprint(score), fmt.Sprint(tally.Built), fmt.Sprint(tally.Killed), fmt.Sprint(tally.Lost)})
		gauge := pixel.Box(c.x, row.Max.Y, c.width, 3)
		if !narrow {
			gauge, end = pixel.Span(pixel.Pt(c.x+166, middle-4), pixel.Pt(end+8, middle+4)), c.x+160
		}
		f.dot(pixel.Pt(c.x+5, middle), colours.Of(p))
		f.text(pixel.Rect{Min: row.Min.Add(pixel.Pt(16, 0)), Max: pixel.Pt(end, row.Max.Y)}, name, style, left)
		f.put(gauge, widget{look: bar, value: float64(score) / float64(v.Rules.WinningScore()), colour: colours.Of(p)})
	}
	c.space(6)
}

func players(v *online.View) []game.Player {
	all := make([]game.Player, len(v.Rules.Starts))
	for i := range all {
		all[i] = game.Player(i + 1)
	}
	return all
}

// ranking returns the winners first, and then the rest by score, with teams together.
func ranking(v *online.View) []game.Player {
	all := players(v)
	merit := func(team game.Team) game.Score {
		if team == v.Status.Result.Winner {
			return 2 * game.MaxTarget
		}
		return v.Status.Scores[team]
	}
	slices.SortStableFunc(all, func(p, q game.Player) int {
		a, b := v.Rules.Team(p), v.Rules.Team(q)
		return cmp.Or(cmp.Compare(merit(b), merit(a)), cmp.Compare(a, b))
	})
	return all
}

// decision says how and when a match was decided.
func decision(v *online.View) string {
	result := v.Status.Result
	clock := ui.Clock(v.Rules.TickRate.Duration(result.Tick))
	var winners []string
	for _, p := range players(v) {
		if v.Rules.Team(p) == result.Winner {
			winners = append(winners, nameOf(v, p))
		}
	}
	var who string
	switch own := !v.Watching && result.Winner == v.Rules.Team(v.Player); {
	case own && len(winners) == 1:
		who = say.Text("result.you")
	case own:
		who = say.Text("result.your_team")
	case len(winners) == 1:
		who = winners[0]
	case v.Watching:
		who = say.Text("result.team", result.Winner)
	default:
		who = say.Text("result.other_team")
	}
	switch drawn := result.Winner == 0; {
	case drawn && result.Ending == game.LastCore:
		return say.Text("result.drawn_cores", clock)
	case drawn && result.Ending == game.Conceded:
		return say.Text("result.drawn_resigned", clock)
	case drawn:
		return say.Text("result.drawn_points", clock)
	case result.Ending == game.LastCore:
		return say.Text("result.won_cores", who, clock)
	case result.Ending == game.Conceded:
		return say.Text("result.won_resigned", who, clock)
	case result.Ending == game.OnPoints:
		return say.Text("result.won_points", who, v.Rules.WinningScore(), clock)
	default:
		return say.Text("result.won_time", who, clock)
	}
}
