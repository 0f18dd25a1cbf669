package screen

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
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
	text   string
	colour palette.Color
}{Victory: {"VICTORY", accent}, Draw: {"DRAW", palette.Smooth}, Defeat: {"DEFEAT", palette.Alert}, Watched: {"MATCH OVER", palette.Text}}

const resultWidth, standingPitch = 640, 36

func (p *result) show(s *Screens, f *form) Request {
	v, headline := s.view, headlines[p.outcome]
	ranked := ranking(v)
	const top = 162
	graphsTop := top + standingPitch*float64(len(ranked)) + 6
	bottom := graphsTop + chartHeight + 44 + 16

	f.card(resultWidth, bottom+48+inset, headline.colour, middle)
	f.text(f.row(16, 72), headline.text, ui.Style{Size: 58, Bold: true, Colour: headline.colour}, centred)
	f.text(f.row(90, 26), decision(v), ui.Style{Size: 16, Colour: palette.Text}, centred)
	figures(f, top-28, 24, ui.Heading, "SCORE", "BUILT", "KILLED", "LOST")
	for i, player := range ranked {
		standing(f, top+standingPitch*float64(i), v, player)
	}

	return cmp.Or(aftermath(s, f, f.row(graphsTop, chartHeight+44)), p.buttons(s, f, f.row(bottom, 48)))
}

// SetAftermath gives the result page the outline of its match's replay, or nil until that has come.
func (s *Screens) SetAftermath(o *playback.Outline) { s.aftermath = o }

// aftermath is the part of the page that needs the replay: the graphs, and its buttons under them.
func aftermath(s *Screens, f *form, box pixel.Rect) (r Request) {
	row := pixel.Rect{Min: pixel.Pt(box.Min.X, box.Max.Y-38), Max: box.Max}
	if box.Max.Y = box.Min.Y + chartHeight; s.aftermath != nil {
		charts(f, box, s.aftermath, s.view.Rules, players(s.view))
	} else {
		f.put(box, widget{look: well})
		f.text(box, "The graphs come with the replay, which the host has yet to send.", ui.Label, centred)
	}
	offer := func(box pixel.Rect, text string) bool {
		return f.press(box, widget{look: button, text: text, style: ui.Value, disabled: s.aftermath == nil})
	}
	if s.connect.home != "" {
		if offer(column(row, 1, 2), "Download the replay") {
			r = Download
		}
		row = column(row, 0, 2)
	}
	if offer(row, "Watch the replay") {
		r = WatchThis
	}
	return r
}

func (p *result) buttons(s *Screens, f *form, row pixel.Rect) (r Request) {
	again, waiting := "Rematch", p.asked || s.view.Watching || s.view.Redialling
	if waiting {
		again = "Waiting…"
	}
	if s.online != nil && s.view.Redialling {
		words := dialling(s.online.state)
		f.text(f.row(row.Max.Y+1, linePitch), words, ui.Label.In(palette.Smooth), centred)
	}
	n := 3
	if s.online.hasRooms() && !s.view.Watching {
		if n++; f.press(column(row, 1, n), widget{look: button, text: "Back to room", style: ui.Value, disabled: s.view.Redialling}) {
			s.online.ReturnToRoom()
		}
	}
	if f.primary(column(row, 0, n), again, waiting) {
		r, p.asked = Rematch, true
	}
	if f.button(column(row, n-2, n), "View the field") || f.back() {
		s.pop()
	}
	return cmp.Or(s.wayOut(f, column(row, n-1, n)), r)
}

// standing is one player's row.
func standing(f *form, y float64, v *online.View, p game.Player) {
	const height = standingPitch - 6
	name, colour := v.Seats[p].Name, palette.Team(p)
	switch {
	case v.Watching:
	case p == v.Player:
		name = "You"
	case !v.Rules.Hostile(p, v.Player):
		name += ", ally"
	}
	style := ui.Value
	if v.Status.Out[p] {
		style = style.In(palette.Muted)
	}
	score, tally := v.Status.Scores[v.Rules.Team(p)], v.Status.Tallies[p]
	f.dot(pixel.Pt(inset+5, y+height/2), colour)
	f.text(pixel.Box(inset+20, y, 140, height), name, style, left)
	f.put(pixel.Box(inset+166, y+height/2-4, 170, 8), widget{look: bar, value: float64(score) / float64(v.Rules.WinningScore()), colour: colour})
	figures(f, y, height, style, fmt.Sprint(score), fmt.Sprint(tally.Built), fmt.Sprint(tally.Killed), fmt.Sprint(tally.Lost))
}

// figures writes columns that end at the card's right edge.
func figures(f *form, y, height float64, style ui.Style, cells ...string) {
	const width = 66
	for i, cell := range cells {
		f.text(pixel.Box(resultWidth-inset-width*float64(len(cells)-i), y, width, height), cell, style, right)
	}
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
			winners = append(winners, v.Seats[p].Name)
		}
	}
	var who string
	switch own := !v.Watching && result.Winner == v.Rules.Team(v.Player); {
	case own && len(winners) == 1:
		who = "You"
	case own:
		who = "Your team"
	case len(winners) == 1:
		who = winners[0]
	case v.Watching:
		who = fmt.Sprint("Team ", result.Winner)
	default:
		who = "The other team"
	}
	switch drawn := result.Winner == 0; {
	case drawn && result.Ending == game.LastCore:
		return fmt.Sprintf("The last Cores fell together, at %s.", clock)
	case drawn && result.Ending == game.Conceded:
		return fmt.Sprintf("Everyone resigned at once, at %s.", clock)
	case drawn:
		return fmt.Sprintf("The leaders were level on points at %s.", clock)
	case result.Ending == game.LastCore:
		return fmt.Sprintf("%s had the last Core standing, at %s.", who, clock)
	case result.Ending == game.Conceded:
		return fmt.Sprintf("%s won by resignation, at %s.", who, clock)
	case result.Ending == game.OnPoints:
		return fmt.Sprintf("%s reached %d points in %s.", who, v.Rules.WinningScore(), clock)
	default:
		return fmt.Sprintf("%s led on points when time ran out, at %s.", who, clock)
	}
}
