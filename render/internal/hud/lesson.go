package hud

import (
	"fmt"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const lessonWidth, lessonHeight = 650, 160

// Lesson is what a lesson's card shows.
type Lesson struct {
	Title, Text string
	Number, Of  int // its place among the built-in ones; zero if it is not one

	Knob    *knob.Knob
	Now, To knob.Value // where the switch stands, and where a flip would put it
	Flipped bool

	TakenOver bool
}

const lessonRow = lessonHeight - 36

var lessonButtons = [...]placed{
	keyButton(input.FlipSwitch, ui.Padding, lessonRow, 356, 26),
	{Button: Button{Role: LessonStep}, rect: pixel.Box(lessonWidth-ui.Padding-256, lessonRow, 80, 26)},
	{Button: Button{Role: LessonStep, Index: -1}, rect: pixel.Box(lessonWidth-ui.Padding-168, lessonRow, 80, 26)},
	{Button: Button{Role: LessonStep, Index: +1}, rect: pixel.Box(lessonWidth-ui.Padding-80, lessonRow, 80, 26)},
}

func (c Lesson) buttons() []placed {
	if c.Of == 0 {
		return lessonButtons[:2]
	}
	return lessonButtons[:]
}

func (c Lesson) accent() palette.Color {
	if c.Flipped {
		return palette.Smooth
	}
	return palette.Predicted
}

func (c Lesson) status(touch bool) string {
	switch {
	case !c.TakenOver:
		return say.Text("lesson_card.playing")
	case touch:
		return say.Text("lesson_card.taken_over_touch")
	}
	return say.Text("lesson_card.taken_over")
}

// steps returns the words of the buttons that follow the switch.
func (c Lesson) steps() []string {
	if c.Number == c.Of {
		return []string{say.Text("lesson_card.replay"), say.Text("lesson_card.back"), say.Text("lesson_card.finish")}
	}
	return []string{say.Text("lesson_card.replay"), say.Text("lesson_card.back"), say.Text("lesson_card.next")}
}

func (c Lesson) draw(p pen, size pixel.Point) {
	accent, status := c.accent(), c.status(false)
	p.Backdrop(size, palette.Border.Mix(accent, 0.45))
	x := float64(ui.Padding)
	if c.Of > 0 {
		x = p.Text(x, 19, fmt.Sprintf("%d/%d", c.Number, c.Of), ui.Value.In(accent)) + 8
	}
	title := ui.Title
	if p.Width(c.Title, title) > size.X-ui.Padding-x { // a teacher's may be long
		title = ui.Value
	}
	if end := p.Text(x, 19, p.Shorten(c.Title, size.X-ui.Padding-x, title), title); end+8+p.Width(status, small) <= size.X-ui.Padding {
		p.TextBefore(size.X-ui.Padding, 19, status, small)
	}

	// The longest text that a file may have needs smaller type than the usual.
	const textTop, textRoom = 34, lessonRow - 38
	style := ui.Style{Size: 15, Colour: palette.Text}
	lines := p.Wrap(c.Text, size.X-2*ui.Padding, style)
	for style.Size > 9 && float64(len(lines))*style.Size*1.3 > textRoom {
		style.Size--
		lines = p.Wrap(c.Text, size.X-2*ui.Padding, style)
	}
	for i, line := range lines {
		p.Text(ui.Padding, textTop+style.Size*1.3*(float64(i)+0.5), line, style)
	}

	c.drawSwitch(p, lessonButtons[0])
	for i, b := range c.buttons()[1:] {
		p.labelled(b, c.steps()[i], false)
	}
}

func (c Lesson) drawSwitch(p pen, b placed) {
	accent, style := c.accent(), ui.Style{Size: 13, Bold: true, Colour: palette.Panel}
	if b.Button == p.hover {
		accent = accent.Mix(palette.White, 0.35)
	}
	p.Rounded(b.rect, 5, accent)
	words := say.Text("lesson_card.flip", say.Text(c.Knob.Label), c.Knob.Show(c.Now), c.Knob.Show(c.To))
	if b.rect.Size().Y >= target {
		p.middle(b.rect.Grow(-4), 0.5, words, style)
		return
	}
	y := b.rect.Centre().Y
	room := p.KeysBefore(b.rect.Max.X-4, y, input.FlipSwitch) - b.rect.Min.X - 14
	if p.Width(words, style) > room {
		words = say.Text("lesson_card.flip_short", say.Text(c.Knob.Label), c.Knob.Show(c.Now), c.Knob.Show(c.To))
	}
	p.Text(b.rect.Min.X+10, y, p.Shorten(words, room, style), style)
}

// lessonFoot returns the height of the switch and the steps for fingers: one row if they fit a width, and else two.
func lessonFoot(width float64) float64 {
	if width >= 540 {
		return targetPitch
	}
	return 2 * targetPitch
}

// squeezeLesson is for a window so small that the lesson's own instruments have covered its card. It goes between them, as a booklet.
func (l *Layout) squeezeLesson(s *State) {
	r := l.room
	if r.Min.X = max(l.rects[Minimap].Max.X, l.rects[Graph].Max.X) + gap/2; s.Inspector {
		r.Max.X = l.rects[Inspector].Min.X - gap/2
	}
	r.Min.Y = r.Max.Y - wideLessonHeight + targetPitch - lessonFoot(r.Size().X-2*fingerGap)
	l.cover(LessonCard, l.bind(&l.dock.booklets[0], s, binding{docked: dockable[0], matter: *s.Lesson, size: r.Size()}), r)
}

func (c Lesson) bind(b *booklet) {
	b.topic, b.forward = c.Text, true
	foot := b.foot(lessonFoot(b.size.X - 2*fingerGap))
	flip, steps := lessonButtons[0], foot
	flip.rect = foot
	if foot.Size().Y > targetPitch {
		flip.rect.Max.Y, steps.Min.Y = foot.Min.Y+target, foot.Max.Y-target
	} else {
		halves := columns(foot, 2)
		flip.rect, steps = halves[0], halves[1]
	}
	b.place(flip)
	b.paint(func(p pen) { c.drawSwitch(p, flip) })
	for i, r := range columns(steps, len(c.buttons())-1) {
		b.button(lessonButtons[1+i].Button, r, c.steps()[i], false)
	}

	place := say.Text("dock.lesson")
	if c.Of > 0 {
		place = fmt.Sprintf("%d/%d", c.Number, c.Of)
	}
	switch numbered := place + " " + c.Title; {
	case c.Of > 0 && b.heads(numbered):
		b.section(numbered)
	case c.Of == 0 && b.heads(c.Title):
		b.section(c.Title)
	default:
		b.section(place)
		b.text(c.Title, bookletTitle)
	}
	b.text(c.Text, ui.Body)
	if status := c.status(b.theme.Touch); len(b.pages) > 1 || b.height(0, status, small)+fingerGap <= b.left() { // it is not worth a second page
		b.row(fingerGap)
		b.text(status, small.In(c.accent()))
	}
}
