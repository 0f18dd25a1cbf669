package screen

import (
	"cmp"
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
	replaysWidth, replaysTop, replaysShown, replayPitch = 1060, 116, 9, 48
	replaysFoot                                         = replaysTop + replaysShown*replayPitch + 12

	relistEvery = 2 * time.Second
)

// The left edges of its columns.
const whenAt, mapAt, playersAt, lengthAt, resultAt, buttonsAt = 38, 180, 300, 530, 596, 766

func (p *replays) show(s *Screens, f *form) (r Request) {
	sh := s.shelf
	if sh.Folder.Path == "" {
		return noFolder(s, f)
	}
	if f.now.Sub(p.listed) >= relistEvery {
		sh.Refresh()
		p.listed = f.now
	}
	f.card(replaysWidth, replaysFoot+44+inset, accent, middle)
	f.text(f.row(20, 34), say.Text("replays.title"), pageTitle, left)
	f.text(f.row(26, 28), sh.Folder.Path, ui.Label, right)
	if err := cmp.Or(sh.Fault, sh.Unsaved); err != nil {
		f.text(f.row(54, 20), capital(err.Error()), ui.Label.In(palette.Alert), left)
	} else {
		f.text(f.row(54, 20), usage(sh), ui.Label, left)
	}

	list := f.row(replaysTop, replaysShown*replayPitch-4)
	if len(sh.Entries) == 0 {
		noReplays(f, list, sh.Listed)
	} else {
		for i, x := range [...]float64{whenAt, mapAt, playersAt, lengthAt, resultAt} {
			f.text(pixel.Box(x, replaysTop-26, 100, 22), [...]string{say.Text("replays.when"), say.Text("room.map"), say.Text("replays.players"), say.Text("replays.length"), say.Text("replays.result")}[i], ui.Heading, left)
		}
	}
	p.scroll(f, len(sh.Entries))
	for i, e := range sh.Entries[int(p.first):min(int(p.first)+replaysShown, len(sh.Entries))] {
		r = cmp.Or(replayRow(s, f, f.row(replaysTop+replayPitch*float64(i), replayPitch-4), e), r)
	}
	if f.button(pixel.Box(inset, replaysFoot, 140, 44), say.Text("common.back")) || f.back() {
		s.pop()
	}
	f.text(pixel.Box(inset+156, replaysFoot, 460, 44), say.Text("replays.drop"), ui.Label, left)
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

func noReplays(f *form, box pixel.Rect, listed bool) {
	if f.put(box, widget{look: well}); listed {
		f.text(f.row(box.Centre().Y-32, 28), say.Text("replays.none"), ui.Title, centred)
		f.text(f.row(box.Centre().Y+2, linePitch), say.Text("replays.about"), ui.Label, centred)
	}
}

// scroll moves through so many rows, by the wheel, the keys, and buttons if there is more than a page.
func (p *replays) scroll(f *form, rows int) {
	p.first -= f.in.Wheel
	if rows > replaysShown {
		box := pixel.Box(replaysWidth-inset-206, replaysFoot, 206, 44)
		f.stepper(box)
		first, last := int(p.first) <= 0, int(p.first)+replaysShown >= rows
		if i, clicked := f.choice(box, option{text: say.Text("replays.newer"), disabled: first}, option{text: say.Text("replays.older"), disabled: last}); clicked {
			p.first += float64(2*i-1) * replaysShown
		}
		switch keys := f.in.Typing.Pressed; {
		case keys.Has(input.CaretHome):
			p.first = 0
		case keys.Has(input.CaretEnd):
			p.first = float64(rows)
		}
	}
	if p.first = max(min(p.first, float64(rows-replaysShown)), 0); rows > replaysShown {
		words := say.Text("connect.range", int(p.first)+1, int(p.first)+replaysShown, rows)
		f.text(pixel.Box(replaysWidth-inset-380, replaysFoot, 160, 44), words, ui.Label, right)
	}
}

func replayRow(s *Screens, f *form, box pixel.Rect, e shelf.Entry) (r Request) {
	f.put(box, widget{look: well})
	y, height, summary := box.Min.Y, box.Size().Y, s.shelf.Summary(e)
	cell := func(from, to float64, words string, style ui.Style) {
		f.text(pixel.Box(from, y, to-from-10, height), words, style, left)
	}
	lower := func(from, to float64, words string, style ui.Style) {
		f.text(pixel.Box(from, y+22, to-from-10, 18), words, style, left)
	}
	slot := func(i int) pixel.Rect {
		return column(pixel.Rect{Min: pixel.Pt(buttonsAt-16, y+7), Max: box.Max.Sub(pixel.Pt(7, 7))}, i, 4)
	}

	at, small := e.Written, ui.Style{Size: 12, Colour: palette.Muted}
	if summary != nil && !summary.Started.IsZero() {
		at = summary.Started
	}
	f.text(pixel.Box(whenAt, y+4, mapAt-whenAt-6, 20), when(at), ui.Label.In(palette.Text), left)
	switch name := fileName(e); {
	case !e.Kept():
		lower(whenAt, mapAt, say.Text("replays.automatic"), small)
	case strings.HasPrefix(name, "kept-") || summary == nil || summary.Err != nil:
		lower(whenAt, mapAt, say.Text("replays.kept"), small.In(accent))
	default: // the player has named it
		lower(whenAt, mapAt, say.Text("replays.kept_as", strings.TrimSuffix(name, filepath.Ext(name))), small.In(accent))
	}

	switch {
	case summary == nil:
	case summary.Err != nil:
		f.text(pixel.Box(mapAt, y+4, buttonsAt-mapAt, 20), fileName(e), ui.Label.In(palette.Text), left)
		lower(mapAt, slot(3).Min.X, capital(strings.TrimPrefix(summary.Err.Error(), "cannot play "+e.Path+": ")), small.In(palette.Alert))
	default:
		cell(mapAt, playersAt, replayTitle(summary.Title), ui.Value)
		cell(playersAt, lengthAt, lineUp(summary.Sides), ui.Label.In(palette.Text))
		cell(lengthAt, resultAt, ui.Clock(summary.Length), ui.Label.In(palette.Text))
		words, colour := ending(summary)
		cell(resultAt, slot(0).Min.X, words, ui.Label.In(colour))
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
		f.dialog(520, 176, accent, palette.Text, say.Text("replays.title"), say.Text("replays.no_folder"))
		if f.primary(f.row(108, 44), say.Text("common.back"), false) || f.back() {
			s.pop()
		}
		return Nothing
	}
	f.dialog(560, 200, accent, palette.Text, say.Text("replays.title"), say.Text("replays.choose_or_drop"))
	f.text(f.row(88, 22), say.Text("replays.browser"), ui.Label, centred)
	if f.primary(column(f.row(132, 44), 1, 2), say.Text("replays.choose"), false) {
		r = ChooseFile
	}
	if f.button(column(f.row(132, 44), 0, 2), say.Text("common.back")) || f.back() {
		s.pop()
	}
	return r
}
