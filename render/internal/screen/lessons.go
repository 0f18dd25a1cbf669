package screen

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// lessons is the page that lists them.
type lessons []course.Course

// ShowLessons puts up some lists of lessons, over the title or the lobby.
func (s *Screens) ShowLessons(courses []course.Course) { s.push(lessons(courses)) }

// ChosenLesson returns the lesson that was asked for.
func (s *Screens) ChosenLesson() *scenario.Scenario { return s.lesson }

var origins = [...]say.ID{course.BuiltIn: "lessons.built_in", course.Own: "lessons.own", course.FromHost: "lessons.from_host"}

func (l lessons) show(s *Screens, f *form) Request {
	c := f.page("lessons", 940, accent)
	c.heading(say.Text("lessons.title"))
	c.space(-rowGap)
	c.words(say.Text("lessons.about"), ui.Label, left)
	if s.online != nil && !s.online.hosting() {
		c.space(-rowGap)
		c.words(say.Text("lessons.leaves_host"), ui.Label.In(palette.Smooth), left)
	}
	c.space(4)

	var first, chosen *scenario.Scenario
	listed := slices.DeleteFunc(slices.Clone(l), func(one course.Course) bool { return len(one.Lessons)+len(one.Faults) == 0 })
	for _, one := range listed {
		if len(listed) > 1 {
			c.caption(say.Text(origins[one.Origin]))
		}
		if first == nil && len(one.Lessons) > 0 {
			first = one.Lessons[0]
		}
		chosen = cmp.Or(listLessons(c, one.Lessons), chosen)
		for _, fault := range one.Faults {
			c.words(fault, ui.Label.In(palette.Smooth), left)
		}
	}
	for _, one := range l {
		if one.Folder != "" {
			c.words(say.Text("lessons.folder", one.Folder), ui.Label, left)
		}
	}

	c.foot()
	row := c.control(44)
	back, start := row, row
	back.Max.X = row.Min.X + min(140, c.width/3)
	start.Min.X = max(row.Max.X-260, back.Max.X+columnGap)
	if f.button(back, say.Text("common.back")) || f.back() {
		s.pop()
	}
	if f.primary(start, say.Text("lessons.start"), first == nil) {
		chosen = first
	}
	if chosen == nil {
		return Nothing
	}
	s.lesson = chosen
	return Lesson
}

// listLessons numbers some lessons down one column or two, and returns the one that was pressed, or nil.
func listLessons(c *flow, all []*scenario.Scenario) (chosen *scenario.Scenario) {
	const numberWidth, padding, pitch = 46, 6, 20
	f := c.form
	first, second := c.split(0.5, 740)
	for i, one := range all {
		in := first
		if i >= (len(all)+1)/2 {
			in = second
		}
		title, text := course.Words(one)
		width := in.width - numberWidth - padding
		titles, summary := f.wrap(title, width, itemTitle), f.wrap(text.Summary, width, ui.Label)
		box := in.row(2*padding + pitch*float64(len(titles)+len(summary)))
		in.space(columnGap - rowGap)
		if f.press(box, widget{look: button}) {
			chosen = one
		}
		f.text(pixel.Box(box.Min.X, box.Min.Y, numberWidth, box.Size().Y), strconv.Itoa(i+1), ui.Title.In(accent), centred)
		for n, line := range slices.Concat(titles, summary) {
			style := ui.Label
			if n < len(titles) {
				style = itemTitle
			}
			f.text(pixel.Box(box.Min.X+numberWidth, box.Min.Y+padding+pitch*float64(n), width, pitch), line, style, left)
		}
	}
	c.join(first, second)
	c.space(4)
	return chosen
}
