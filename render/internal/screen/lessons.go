package screen

import (
	"strconv"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/course"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// lessons is the page that lists them.
type lessons []*scenario.Scenario

// ShowLessons puts up a list of lessons, over the title or the lobby.
func (s *Screens) ShowLessons(courses []course.Course) {
	var all lessons
	for _, c := range courses {
		all = append(all, c.Lessons...)
	}
	s.push(all)
}

// ChosenLesson returns the lesson that was asked for.
func (s *Screens) ChosenLesson() *scenario.Scenario { return s.lesson }

func (l lessons) show(s *Screens, f *form) (r Request) {
	const width, top, pitch = 940, 88, 58
	rows := (len(l) + 1) / 2
	foot := top + pitch*float64(rows) + 10
	f.card(width, foot+44+inset, accent, middle)
	f.text(f.row(20, 34), "Lessons", pageTitle, left)
	f.text(f.row(54, 20), "Each plays itself on a real link until you take over, and has one switch to flip.", ui.Label, left)

	for i, one := range l {
		box := column(f.row(top+pitch*float64(i%rows), pitch-6), i/rows, 2)
		if f.press(box, widget{look: button}) {
			s.lesson, r = one, Lesson
		}
		title, text := course.Words(one)
		x, y, room := box.Min.X+46, box.Min.Y, box.Size().X-54
		f.text(pixel.Box(box.Min.X, y, 46, pitch-6), strconv.Itoa(i+1), ui.Title.In(accent), centred)
		f.text(pixel.Box(x, y+6, room, 20), title, ui.Style{Size: 15, Bold: true, Colour: palette.Text}, left)
		f.text(pixel.Box(x, y+26, room, 20), text.Summary, ui.Label, left)
	}

	if f.button(pixel.Box(inset, foot, 140, 44), "Back") || f.back() {
		s.pop()
	}
	if s.online != nil {
		f.text(pixel.Box(inset+156, foot, width-2*inset-432, 44), "A lesson is played alone, so starting one leaves this host.", ui.Label, left)
	}
	if f.primary(pixel.Box(width-inset-260, foot, 260, 44), "Start from the first", false) {
		s.lesson, r = l[0], Lesson
	}
	if r == Lesson {
		return s.askToEnd(Lesson, "Stop hosting, for a lesson?", "Stop")
	}
	return Nothing
}
