package screen

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/shelf"
	"example.com/headstart/render/internal/ui"
)

// replays is the page that lists the shelf.
type replays struct {
	first  float64 // the first in sight
	listed time.Time
}

// SetShelf says where the player's replays are.
func (s *Screens) SetShelf(sh *shelf.Shelf) { s.shelf = sh }

// ChosenReplay returns the path of the one that was asked for.
func (s *Screens) ChosenReplay() string { return s.replay }

const (
	replaysWidth, replaysShown, replayPitch = 1060, 9, 48

	relistEvery = 2 * time.Second
)

func (p *replays) show(s *Screens, f *form) (r Request) {
	sh := s.shelf
	if sh.Folder.Path == "" {
		return noFolder(s, f)
	}
	if f.now.Sub(p.listed) >= relistEvery {
		sh.Refresh()
		p.listed = f.now
	}
	name := "replays"
	if f.theme.Touch { // each page of them scrolls by itself
		name = fmt.Sprint(name, int(p.first))
	} else {
		p.first, f.in.Wheel = p.first-f.in.Wheel, 0
	}
	p.first = max(min(p.first, float64(len(sh.Entries)-replaysShown)), 0)
	c := f.page(name, replaysWidth, accent)
	head := c.row(34)
	f.text(cutLeft(&head, 110), say.Text("replays.title"), pageTitle, left)
	f.text(head, tail(f.pen, sh.Folder.Path, head.Size().X, ui.Label), ui.Label, right)
	c.space(-rowGap)
	if err := cmp.Or(sh.Fault, sh.Unsaved); err != nil {
		c.words(reasonFor(err), ui.Label.In(palette.Alert), left)
	} else {
		c.words(usage(sh), ui.Label, left)
	}

	bottom := c.y
	if !f.theme.Touch {
		if headings := c.row(25); len(sh.Entries) > 0 {
			columns := tableCells(headings.Add(pixel.Pt(0, 4)))
			f.text(columns.when, say.Text("replays.when"), ui.Heading, left)
			f.text(columns.title, say.Text("room.map"), ui.Heading, left)
			f.text(columns.players, say.Text("replays.players"), ui.Heading, left)
			f.text(columns.length, say.Text("replays.length"), ui.Heading, left)
			f.text(columns.result, say.Text("replays.result"), ui.Heading, left)
		}
		bottom = c.y + replaysShown*replayPitch - 4
	}
	if len(sh.Entries) == 0 && sh.Listed {
		vacant(c, bottom, say.Text("replays.none"), ui.Title, say.Text("replays.about"))
	}
	for _, e := range sh.Entries[int(p.first):min(int(p.first)+replaysShown, len(sh.Entries))] {
		r = cmp.Or(replayRow(s, c, e), r)
	}
	c.y = max(c.y, bottom+rowGap)

	c.foot()
	row := c.control(footHeight)
	if f.button(cutLeft(&row, min(140, c.width/4)), say.Text("common.back")) || f.back() {
		s.pop()
	}
	if p.turn(f, &row, len(sh.Entries)); !f.theme.Touch {
		f.text(row.Add(pixel.Pt(10, 0)), say.Text("replays.drop"), ui.Label, left)
	}
	return r
}

func usage(sh *shelf.Shelf) string {
	var used int64
	for _, e := range sh.Entries {
		if !e.Kept() {
			used += e.Size
		}
	}
	return say.Text("replays.usage", float64(used)/1e6, sh.Folder.Capacity()/1e6)
}

// turn moves through so many replays, if that is more than a page, by keys and by buttons that it cuts off a row.
func (p *replays) turn(f *form, row *pixel.Rect, all int) {
	if all <= replaysShown {
		return
	}
	first, box := int(p.first), cutRight(row, min(206, 0.58*row.Size().X))
	row.Max.X -= columnGap
	f.block(cutRight(row, min(160, row.Size().X)), say.Text("connect.range", first+1, first+replaysShown, all), ui.Label, right)
	f.stepper(box)
	newer, older := option{text: say.Text("replays.newer"), disabled: first == 0}, option{text: say.Text("replays.older"), disabled: first+replaysShown >= all}
	switch i, clicked := f.choice(box, newer, older); {
	case clicked:
		p.first += float64(2*i-1) * replaysShown
	case f.in.Typing.Pressed.Has(input.CaretHome):
		p.first = 0
	case f.in.Typing.Pressed.Has(input.CaretEnd):
		p.first = float64(all)
	}
}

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
		f.text(cells.fault, capital(strings.TrimPrefix(summary.Err.Error(), "cannot play "+e.Path+": ")), small.In(palette.Alert), left)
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

// noFolder is the page where replays cannot be stored.
func noFolder(s *Screens, f *form) (r Request) {
	if s.connect.home == "" {
		c := f.prompt(520, accent, palette.Text, say.Text("replays.title"), say.Text("replays.no_folder"))
		if f.primary(c.control(footHeight), say.Text("common.back"), false) || f.back() {
			s.pop()
		}
		return Nothing
	}
	how := say.ID("replays.choose_or_drop")
	if f.theme.Touch {
		how = "replays.choose_one"
	}
	c := f.prompt(560, accent, palette.Text, say.Text("replays.title"), say.Text(how))
	c.space(-2 * rowGap)
	c.words(say.Text("replays.browser"), ui.Label, centred)
	c.space(rowGap)
	row := c.control(footHeight)
	if f.primary(column(row, 1, 2), say.Text("replays.choose"), false) {
		r = ChooseFile
	}
	if f.button(column(row, 0, 2), say.Text("common.back")) || f.back() {
		s.pop()
	}
	return r
}
