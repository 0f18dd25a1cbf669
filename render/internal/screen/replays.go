package screen

import (
	"cmp"
	"fmt"
	"time"

	"example.com/headstart/internal/say"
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
			f.text(pixel.Rect{Min: columns.when.Min, Max: columns.keeping.Max}, say.Text("replays.when"), ui.Heading, left)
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
