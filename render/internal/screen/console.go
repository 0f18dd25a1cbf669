package screen

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// wideConsole lays out the title for a mouse, with every choice in sight. It returns the boxes for Play and for n other buttons.
func (t *title) wideConsole(s *Screens, f *form, n int) (play pixel.Rect, others []pixel.Rect) {
	const width, height, logoPoints = 1000, 208, 920
	f.sheet(width, 200, ui.Anchor{X: 0.5, Y: 0.06})
	f.put(pixel.Box((width-logoPoints)/2+6, 8, logoPoints, logoPoints*logoHeight/logoWidth), widget{look: logo})
	f.text(pixel.Box(0, 116, width, 30), say.Text("title.motto"), ui.Style{Size: 21, Colour: palette.Text}, centred)

	f.card(width, height, accent, ui.Anchor{X: 0.5, Y: 0.96})
	f.put(pixel.Box(20, 20, 168, 168), t.picture())
	f.text(pixel.Box(20, -28, width-40, 24), t.folder.warning(), ui.Label.In(palette.Smooth), left)
	c := &flow{f, 210, 20, 474}
	c.beside(say.Text("title.map"), ui.Heading, choiceIndent, choiceHeight, func(in *flow) { t.someMaps(s, f, in.row(choiceHeight)) })
	t.choices(c, &s.store.Settings)
	c.beside(say.Text("title.to_win"), ui.Heading, choiceIndent, choiceHeight, func(in *flow) { f.text(in.row(choiceHeight), t.goal(), ui.Label, left) })

	c = &flow{f, 700, 20, 280}
	play = c.row(80)
	return play, append(c.cells(3, 0, 36), c.cells(n-3, 0, 36)...)
}

// smallConsole is [title.wideConsole] for a finger. One button tells of the match, and leads to its choices.
func (t *title) smallConsole(s *Screens, f *form, n int) (play pixel.Rect, others []pixel.Rect) {
	const tall = 60
	room := f.room()
	sideways := room.X >= 600 && room.X > room.Y
	width, height := 460.0, 2*tightInset+tall+rowGap+float64(ui.LeastTarget)
	if sideways {
		width = 760
	} else {
		height += tall + ui.LeastTarget + 2*rowGap
	}
	masthead(f, room.Y-height)

	f.card(width, height, accent, ui.Anchor{X: 0.5, Y: 1})
	f.text(pixel.Box(0, -24, f.width, linePitch), t.folder.warning(), ui.Label.In(palette.Smooth), centred)
	c := &flow{f, tightInset, tightInset, f.width - 2*tightInset}
	match := c.row(tall)
	if sideways {
		match, play, others = column(match, 0, 2), column(match, 1, 2), c.cells(n, 0, 0)
	} else {
		play, others = c.row(tall), append(c.cells(3, 0, 0), c.cells(n-3, 0, 0)...)
	}
	if f.press(match, widget{look: button}) {
		s.showSetup()
	}
	x, y, textWidth := match.Min.X+tall+6, match.Min.Y, match.Size().X-tall-34
	f.put(pixel.Box(match.Min.X+6, y+6, tall-12, tall-12), widget{look: preview, ground: t.Setup.Map})
	f.text(pixel.Box(x, y+9, textWidth, linePitch), mapTitle(t.Setup.Map.Name), itemTitle, left)
	f.text(pixel.Box(x, y+30, textWidth, linePitch), say.Text("title.summary", sidesName(t.Setup.Teams), botName(t.Bots)), ui.Label, left)
	f.text(pixel.Box(match.Max.X-28, y, 22, tall), "›", pageTitle.In(accent), centred)
	return play, others
}

// masthead puts the game's name and motto at the top of a small window, as far as some height has room for them.
func masthead(f *form, height float64) {
	const corner = languageWidth + rowGap // is the language button's
	room := f.room()
	f.sheet(room.X, room.Y, middle)
	c, width, motto := &flow{f, 0, 4, f.width}, min(f.width-2*corner, 620), ui.Style{Size: 15, Colour: palette.Text}
	if room.Y > room.X || room.Y > 600 {
		c.y, width = max(ui.LeastTarget+rowGap, room.Y/12), min(f.width, 760)
	}
	if width > 600 {
		motto.Size = 21
	}
	box := c.row(width * logoHeight / logoWidth)
	f.put(pixel.Box(box.Centre().X-width/2, box.Min.Y, width, box.Size().Y), widget{look: logo})
	if c.y+3*linePitch < height {
		c.words(say.Text("title.motto"), motto, centred)
	}
}
