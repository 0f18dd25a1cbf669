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

func (c Lesson) draw(p pen, size pixel.Point) {
	accent, status := palette.Predicted, "Playing itself. Drag over your units to take over."
	if c.Flipped {
		accent = palette.Smooth
	}
	if c.TakenOver {
		status = "You have the controls. Right click to move."
	}
	p.Backdrop(size, palette.Border.Mix(accent, 0.45))
	x := float64(ui.Padding)
	if c.Of > 0 {
		x = p.Text(x, 19, fmt.Sprintf("%d/%d", c.Number, c.Of), ui.Value.In(accent)) + 8
	}
	room := p.TextBefore(size.X-ui.Padding, 19, status, small) - x - 8
	p.Text(x, 19, p.Shorten(c.Title, room, ui.Title), ui.Title)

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

	c.drawSwitch(p, accent)
	next := "Next ›"
	if c.Number == c.Of {
		next = "Finish"
	}
	for i, b := range c.buttons()[1:] {
		p.labelled(b, [...]string{"Replay", "‹ Back", next}[i], false)
	}
}

func (c Lesson) drawSwitch(p pen, accent palette.Color) {
	if lessonButtons[0].Button == p.hover {
		accent = accent.Mix(palette.White, 0.35)
	}
	flip, style := lessonButtons[0].rect, ui.Style{Size: 13, Bold: true, Colour: palette.Panel}
	y := flip.Centre().Y
	p.Rounded(flip, 5, accent)
	room := p.KeysBefore(flip.Max.X-4, y, input.FlipSwitch) - flip.Min.X - 14
	words := fmt.Sprintf("Flip it.  %s: %s → %s", say.Text(c.Knob.Label), c.Knob.Show(c.Now), c.Knob.Show(c.To))
	p.Text(flip.Min.X+10, y, p.Shorten(words, room, style), style)
}
