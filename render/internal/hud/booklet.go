package hud

import (
	"fmt"
	"slices"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Lengths in points.
const (
	targetPitch = target + fingerGap
	bookletHead = targetPitch + fingerGap
	linePitch   = 1.3 // times the size of the text
)

// matter is an instrument as a booklet can show it, as a value that == can compare.
type matter interface{ bind(b *booklet) }

// binding is all that a booklet depends on.
type binding struct {
	docked
	matter        matter
	size          pixel.Point
	next          docked // that its head offers to bring up, if that has a name
	folds, folded bool

	mark    bookmark
	touched *knob.Knob
	saved   Notice
	saving  bool
	theme   ui.Theme
	fonts   int
}

// booklet is an instrument laid out for fingers. Its rows flow down as many pages as they need, so that nothing
// is shrunk. It has pages and does not scroll, because a drag in it belongs to a slider.
type booklet struct {
	binding
	// topic is what it is about. When that changes, it opens at the first page.
	topic string
	// forward leaves out the button for the page before, to make room for a long title.
	forward bool

	pen *ui.Pen // only measures
	// Figures change many times a second and most text does not, so each booklet takes over the lines of the last.
	wrapped, inherited map[passage][]string

	body  pixel.Rect // what each page has for its rows
	y     float64    // of the next row
	pages []*page
	frame page  // what is on every page
	on    *page // that is being filled or, in the end, shown
}

// passage is all that the lines of a paragraph depend on, given the pen.
type passage struct {
	words string
	width float64
	style ui.Style
}

// page is what has been put on one.
type page struct {
	title  string
	marks  []func(p pen)
	places []placed
	strip  *stripCard
}

// measure returns a pen that only measures.
func (l *Layout) measure() *ui.Pen {
	p := ui.NewPen(nil)
	p.Theme = l.theme
	return p
}

// bind returns a booklet, which is the last one again if nothing has changed.
func (l *Layout) bind(last **booklet, s *State, from binding) *booklet {
	measure := l.measure()
	from.mark, from.touched, from.saved, from.saving = s.bookmarks[from.part], s.touched, s.Saved, s.saving()
	if from.theme, from.fonts = l.theme, measure.Fonts(); *last != nil && (*last).binding == from {
		return *last
	}
	b := &booklet{binding: from, pen: measure, body: pixel.Rect{Min: pixel.Pt(inset, bookletHead), Max: from.size.Sub(pixel.Pt(inset, fingerGap))}}
	if b.wrapped = map[passage][]string{}; *last != nil && (*last).theme == b.theme && (*last).fonts == b.fonts {
		b.inherited = (*last).wrapped
	}
	b.matter.bind(b)
	shown := 0
	if b.mark.topic == b.topic && !b.saving && !b.folded { // the first page is the one to have a picture of
		shown = min(b.mark.page, len(b.pages)-1)
	}
	if b.folded {
		b.pages = []*page{{title: b.pages[0].title}}
	}
	b.bindHead(shown)
	b.on, *last = b.pages[shown], b
	return b
}

func (b *booklet) wrap(words string, width float64, style ui.Style) []string {
	key := passage{words, width, style}
	lines, known := b.inherited[key]
	if !known {
		lines = b.pen.Wrap(words, width, style)
	}
	b.wrapped[key] = lines
	return lines
}

// section starts a page, and gives it and those that follow a title.
func (b *booklet) section(title string) {
	b.on, b.y = &page{title: title}, b.body.Min.Y
	b.pages = append(b.pages, b.on)
}

// left returns the height that is left on the page.
func (b *booklet) left() float64 { return b.body.Max.Y - b.y }

// keep turns the page unless it has so much height left, or is empty.
func (b *booklet) keep(height float64) {
	if height > b.left() && b.y > b.body.Min.Y {
		b.section(b.on.title)
	}
}

// row returns the place of the next one.
func (b *booklet) row(height float64) pixel.Rect {
	b.keep(height)
	b.y += height
	return pixel.Box(b.body.Min.X, b.y-height, b.body.Size().X, height)
}

// targets returns the place of a row of buttons, which reaches nearer to the edges than text does.
func (b *booklet) targets() pixel.Rect {
	return pixel.Box(fingerGap, b.row(targetPitch).Min.Y+fingerGap, b.size.X-2*fingerGap, target)
}

// foot sets aside the bottom of every page, before any is begun. What is added until then is on them all.
func (b *booklet) foot(height float64) pixel.Rect {
	b.on, b.body.Max.Y = &b.frame, b.body.Max.Y-height
	return pixel.Box(fingerGap, b.body.Max.Y+fingerGap, b.size.X-2*fingerGap, height-fingerGap)
}

// paint adds to the page.
func (b *booklet) paint(mark func(p pen)) { b.on.marks = append(b.on.marks, mark) }

// place adds a button that is painted by other means.
func (b *booklet) place(button placed) { b.on.places = append(b.on.places, button) }

// button adds one with words on it.
func (b *booklet) button(button Button, r pixel.Rect, words string, on bool) {
	at := placed{Button: button, rect: r}
	b.place(at)
	b.paint(func(p pen) {
		p.face(at, on)
		p.middle(r.Grow(-1), 0.5, words, small.In(palette.Text))
	})
}

// text adds a paragraph, which may run on to the next page.
func (b *booklet) text(words string, style ui.Style) { b.indented(0, words, style) }

func (b *booklet) indented(indent float64, words string, style ui.Style) {
	for _, line := range b.wrap(words, b.body.Size().X-indent, style) {
		r := b.row(linePitch * style.Size)
		b.paint(func(p pen) { p.Text(r.Min.X+indent, r.Centre().Y, line, style) })
	}
}

// height returns what a paragraph would take.
func (b *booklet) height(indent float64, words string, style ui.Style) float64 {
	return linePitch * style.Size * float64(len(b.wrap(words, b.body.Size().X-indent, style)))
}

// exports adds the buttons that save a picture of one part and the figures of another, and says how that went.
func (b *booklet) exports(picture, figures Part) {
	b.keep(targetPitch + 3*linePitch*small.Size)
	halves := columns(b.targets(), 2)
	b.button(Button{Role: SavePNG, Index: int(picture)}, halves[0], say.Text("dock.save_png"), false)
	b.button(Button{Role: SaveCSV, Index: int(figures)}, halves[1], say.Text("dock.save_csv"), false)
	r, saved := b.row(2.5*linePitch*small.Size), b.saved
	b.paint(func(p pen) { p.saved(r.Min.X, r.Max.X, r.Centre().Y, saved) })
}

// columns divides a row among buttons.
func columns(r pixel.Rect, n int) (each []pixel.Rect) {
	pitch := (r.Size().X + fingerGap) / float64(n)
	for i := range n {
		each = append(each, pixel.Box(r.Min.X+pitch*float64(i), r.Min.Y, pitch-fingerGap, r.Size().Y))
	}
	return each
}

var bookletTitle = ui.Value

// headButton is one of those in a booklet's head.
type headButton struct {
	Button
	words string
	width float64
}

// headButtons returns them from the right, for one page of so many.
func (b *booklet) headButtons(shown, pages int) (all []headButton) {
	add := func(when bool, button Button, words string, width float64) {
		if when {
			all = append(all, headButton{button, words, width})
		}
	}
	fold := say.Text("dock.hide")
	if b.folded {
		fold = say.Text("dock.show")
	}
	add(b.close != Button{}, b.close, say.Text("common.close"), target)
	add(b.folds, Button{Role: foldDock}, fold, target)
	add(b.next.name != "", Button{Role: nextInDock, Index: int(b.next.part)}, say.Text(b.next.name), 60)
	add(pages > 1, Button{Role: turnPage, Index: (shown + 1) % pages}, fmt.Sprintf("%d/%d ▼", shown+1, pages), target)
	add(pages > 2 && !b.forward, Button{Role: turnPage, Index: (shown + pages - 1) % pages}, "▲", target)
	return all
}

// heads reports whether a title is sure to fit the head.
func (b *booklet) heads(title string) bool {
	room := b.size.X - fingerGap - inset
	for _, button := range b.headButtons(0, 3) {
		room -= button.width + fingerGap
	}
	return len(b.wrap(title, room, bookletTitle)) <= 2
}

func (b *booklet) bindHead(shown int) {
	right, title := b.size.X-fingerGap, b.pages[shown].title
	b.on = &b.frame
	for _, h := range b.headButtons(shown, len(b.pages)) {
		more := h.Role == turnPage && h.Index == shown+1 // lit, or a reader might take the first page for the whole
		b.button(h.Button, pixel.Box(right-h.width, fingerGap, h.width, target), h.words, more)
		right -= h.width + fingerGap
	}
	b.paint(func(p pen) { p.middle(pixel.Box(inset, fingerGap, right-inset, target), 0, title, bookletTitle) })
}

func (b *booklet) buttons() []placed { return slices.Concat(b.frame.places, b.on.places) }

func (b *booklet) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	for _, mark := range slices.Concat(b.frame.marks, b.on.marks) {
		mark(p)
	}
}

// middle writes words half way down a rectangle, in as many lines as they need and it has room for. across is 0 to set them left, or 0.5 to centre them.
func (p pen) middle(r pixel.Rect, across float64, words string, style ui.Style) {
	pitch, lines := linePitch*style.Size, p.Wrap(words, r.Size().X, style)
	if most := max(int(r.Size().Y/pitch), 1); len(lines) > most {
		lines = append(lines[:most-1], p.Shorten(lines[most-1]+" "+lines[most], r.Size().X, style))
	}
	for i, line := range lines {
		p.Text(r.Min.X+across*(r.Size().X-p.Width(line, style)), r.Centre().Y+pitch*(float64(i)-float64(len(lines)-1)/2), line, style)
	}
}
