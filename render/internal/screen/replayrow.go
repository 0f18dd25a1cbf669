package screen

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/fault"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/shelf"
	"example.com/headstart/render/internal/ui"
)

// replayCells are the places of all that is said of one replay.
type replayCells struct {
	when, keeping, title, players, length, result pixel.Rect
	file, fault                                   pixel.Rect // of one that cannot be read
	buttons                                       pixel.Rect
}

// tableCells divides a row of the table that a mouse is shown.
func tableCells(box pixel.Rect) (at replayCells) {
	span := func(from, to float64) pixel.Rect {
		return pixel.Box(box.Min.X+from, box.Min.Y+2, to-from-10, box.Size().Y-4)
	}
	at = replayCells{title: span(156, 276), players: span(276, 506), length: span(506, 572), result: span(572, 726), buttons: span(721, 1020).Grow(-5)}
	at.when, at.keeping = halves(span(14, 160))
	at.file, at.fault = halves(span(156, 938))
	return at
}

// cardCells lays out a replay for a finger, in three lines with the buttons beside or below them.
func cardCells(c *flow) (box pixel.Rect, at replayCells) {
	const padding, lines, beside = 8, 3 * linePitch, 560
	height := lines + 2.0*padding
	if c.width < beside {
		height += ui.LeastTarget + 4
	}
	box = c.row(height)
	text := box.Grow(-padding)
	at.buttons = pixel.Box(text.Min.X, text.Max.Y-ui.LeastTarget, text.Size().X, ui.LeastTarget)
	if c.width >= beside {
		at.buttons = cutRight(&text, 270)
	}
	line := func(i float64) pixel.Rect {
		return pixel.Box(text.Min.X+2, text.Min.Y+i*linePitch, text.Size().X-4, linePitch)
	}
	at.title, at.players, at.keeping, at.file, at.fault = line(0), line(1), line(2), line(0), line(1)
	at.result, at.length, at.when = cutRight(&at.title, 0.5*text.Size().X), cutRight(&at.players, 48), cutLeft(&at.keeping, 130)
	at.players.Max.X += columnGap
	return box, at
}

func replayRow(s *Screens, c *flow, e shelf.Entry) (r Request) {
	f, summary, figures := c.form, s.shelf.Summary(e), left
	var box pixel.Rect
	var cells replayCells
	if f.theme.Touch {
		box, cells = cardCells(c)
		figures = right
	} else {
		box = c.row(replayPitch - 4)
		cells = tableCells(box)
		c.space(4 - rowGap)
	}
	f.put(box, widget{look: well})
	slot := func(i int) pixel.Rect { return column(cells.buttons, i, 4) }

	at, small := e.Written, ui.Style{Size: 12, Colour: palette.Muted}
	if summary != nil && !summary.Started.IsZero() {
		at = summary.Started
	}
	f.text(cells.when, when(at), ui.Label.In(palette.Text), left)
	switch name := fileName(e); {
	case !e.Kept():
		f.text(cells.keeping, say.Text("replays.automatic"), small, figures)
	case strings.HasPrefix(name, "kept-") || summary == nil || summary.Err != nil:
		f.text(cells.keeping, say.Text("replays.kept"), small.In(accent), figures)
	default: // the player has named it
		f.text(cells.keeping, say.Text("replays.kept_as", strings.TrimSuffix(name, filepath.Ext(name))), small.In(accent), figures)
	}

	switch {
	case summary == nil:
	case summary.Err != nil:
		f.text(cells.file, fileName(e), ui.Label.In(palette.Text), left)
		f.text(cells.fault, reasonFor(withoutPath(summary.Err)), small.In(palette.Alert), left)
	default:
		f.text(cells.title, replayTitle(summary.Title), ui.Value, left)
		f.text(cells.players, lineUp(summary.Sides), ui.Label.In(palette.Text), left)
		f.text(cells.length, ui.Clock(summary.Length), ui.Label.In(palette.Text), figures)
		words, colour := ending(summary)
		f.text(cells.result, words, ui.Label.In(colour), figures)
		if !summary.Result.Over() && f.press(slot(0), widget{look: button, text: say.Text("replays.continue"), style: ui.KeyText, chosen: true}) {
			s.replay, r = e.Path, Continue
		}
		if f.small(slot(1), say.Text("replays.watch")) {
			s.replay, r = e.Path, Watch
		}
		if !e.Kept() && f.small(slot(2), say.Text("replays.keep")) {
			s.shelf.Keep(e)
		}
	}
	if f.small(slot(3), say.Text("replays.delete")) {
		loss := say.Text("replays.delete_loss", when(at))
		s.ask(question{heading: say.Text("replays.ask_delete"), loss: loss, no: say.Text("replays.leave_it"), yes: say.Text("replays.delete_it"), then: doing(func() { s.shelf.Delete(e) })})
	}
	return r
}

// withoutPath returns why a replay cannot be played, for a row that names its file already.
func withoutPath(err error) error {
	if named, ok := errors.AsType[*fault.Error](err); ok && named.Name == "record.cannot_play" {
		if cause, ok := named.Values[len(named.Values)-1].(error); ok {
			return cause
		}
	}
	return err
}

func fileName(e shelf.Entry) string { return lobby.CleanText(filepath.Base(e.Path), lobby.MaxChat) }

// teamOf returns the names of a team's players.
func teamOf(sides []shelf.Side, team game.Team) string {
	var names []string
	for i, side := range sides {
		if side.Team == team {
			names = append(names, cmp.Or(side.Name, say.Text("replays.player", i+1)))
		}
	}
	return listed(names)
}

// lineUp returns such as "Ada v Hard bot".
func lineUp(sides []shelf.Side) string {
	var teams []string
	for i, side := range sides {
		if !slices.ContainsFunc(sides[:i], func(other shelf.Side) bool { return other.Team == side.Team }) {
			teams = append(teams, teamOf(sides, side.Team))
		}
	}
	return strings.Join(teams, say.Text("replays.versus"))
}

func ending(s *shelf.Summary) (string, palette.Color) {
	switch {
	case !s.Result.Over():
		return say.Text("replays.unfinished"), palette.Muted
	case s.Result.Winner == 0:
		return say.Text("replays.draw"), palette.Text
	}
	return say.Text("replays.won_by", teamOf(s.Sides, s.Result.Winner)), palette.Text
}
