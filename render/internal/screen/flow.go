package screen

import (
	"math"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Lengths in points.
const (
	rowGap   = 8
	splitGap = 16
)

// flow hands out boxes from the top of a column downward, so that one routine lays a page out at any width.
type flow struct {
	form        *form
	x, y, width float64 // y is the top of the next row
}

// row returns the next box across the flow.
func (c *flow) row(height float64) pixel.Rect {
	box := pixel.Box(c.x, c.y, c.width, height)
	c.y += height + rowGap
	return box
}

// control is a row for something to press, which is made tall enough for a finger.
func (c *flow) control(height float64) pixel.Rect { return c.row(c.form.reach(height)) }

// space leaves more room before the next row, or less.
func (c *flow) space(height float64) { c.y += height }

// heading writes a page's title.
func (c *flow) heading(text string) { c.words(text, pageTitle, left) }

// caption writes a small heading, close above the next row.
func (c *flow) caption(text string) {
	c.form.text(c.row(20), text, ui.Heading, left)
	c.space(2 - rowGap)
}

// words writes a paragraph. An empty one takes no room.
func (c *flow) words(text string, style ui.Style, a align) {
	if text == "" {
		return
	}
	pitch := max(linePitch, math.Round(1.42*style.Size))
	for _, line := range c.form.wrap(text, c.width, style) {
		c.form.text(pixel.Box(c.x, c.y, c.width, pitch), line, style, a)
		c.y += pitch
	}
	c.y += rowGap
}

// cells returns n boxes for things to press, in as few rows as leave each some width. Every row is filled.
func (c *flow) cells(n int, least, height float64) []pixel.Rect {
	across, boxes := c.across(least), make([]pixel.Rect, 0, n)
	for rows := (n + across - 1) / across; rows > 0; rows-- {
		row, count := c.control(height), (n-len(boxes))/rows
		for i := range count {
			boxes = append(boxes, column(row, i, count))
		}
	}
	return boxes
}

// grid is [flow.cells] for a list: the boxes are all of one size, and the last row may be short.
func (c *flow) grid(n int, least, height float64) []pixel.Rect {
	across, boxes := c.across(least), make([]pixel.Rect, n)
	var row pixel.Rect
	for i := range boxes {
		if i%across == 0 {
			row = c.control(height)
		}
		boxes[i] = column(row, i%across, across)
	}
	return boxes
}

// across returns how many things to press fit in a row, if each needs some width.
func (c *flow) across(least float64) int {
	return max(int((c.width+columnGap)/(c.form.reach(least)+columnGap)), 1)
}

// last returns a row for a page's only button: at the right, or across a narrow page.
func (c *flow) last(width, height float64) pixel.Rect {
	box := c.control(height)
	if c.width >= 2.5*width {
		box.Min.X = box.Max.X - width
	}
	return box
}

// buttons returns a box for each of some labels: side by side if they fit, and otherwise in more rows.
func (c *flow) buttons(height float64, labels ...string) []pixel.Rect {
	return c.cells(len(labels), c.form.buttonWidth(height, labels...), height)
}

// ends returns boxes of some width at the two ends of a row, for the way back and the main
// button. They are wider if their labels need it, and on a narrow page they are [flow.buttons].
func (c *flow) ends(width, height float64, back, main string) (first, last pixel.Rect) {
	if width = max(width, c.form.buttonWidth(height, back, main)); c.width < 2.5*width {
		boxes := c.buttons(height, back, main)
		return boxes[0], boxes[1]
	}
	row := c.control(height)
	first, last = row, row
	first.Max.X, last.Min.X = row.Min.X+width, row.Max.X-width
	return first, last
}

// choice is [form.choice] in as many rows as its options need.
func (c *flow) choice(height float64, options ...option) (which int, clicked bool) {
	widest := 0.0
	for _, o := range options {
		widest = max(widest, c.form.pen.Width(o.text, ui.Value))
	}
	for i, box := range c.cells(len(options), min(widest, c.width/2)+10, height) {
		if _, pressed := c.form.choice(box, options[i]); pressed {
			which, clicked = i, true
		}
	}
	return which, clicked
}

// split returns two flows side by side, of which the first has a share of the width. If this
// flow is narrower than least, both are the flow itself, so that the second follows the first.
func (c *flow) split(share, least float64) (first, second *flow) {
	if c.width < least {
		return c, c
	}
	width := math.Round((c.width - splitGap) * share)
	return &flow{c.form, c.x, c.y, width}, &flow{c.form, c.x + width + splitGap, c.y, c.width - width - splitGap}
}

// join goes on below the longer of two flows.
func (c *flow) join(first, second *flow) { c.y = max(first.y, second.y) }

// beside writes a name in a column of some width, level with a control of some height, and lays out the rest to its right.
func (c *flow) beside(name string, style ui.Style, indent, height float64, rest func(*flow)) {
	c.form.text(pixel.Box(c.x, c.y, indent, c.form.reach(height)), name, style, left)
	in := &flow{c.form, c.x + indent, c.y, c.width - indent}
	rest(in)
	c.y = in.y
}

// well lays out a group in a hollow, which may be tinted.
func (c *flow) well(tint palette.Color, group func(*flow)) {
	const padding = 12
	f, i := c.form, len(c.form.placed)
	f.put(pixel.Box(c.x, c.y, c.width, 0), widget{look: well, colour: tint})
	in := &flow{f, c.x + padding, c.y + padding, c.width - 2*padding}
	group(in)
	f.placed[i].size = c.row(in.y - rowGap + padding - c.y).Size()
}

// buttonWidth returns a width that suits a button of some height with any of some labels, even as the page's main one.
func (f *form) buttonWidth(height float64, labels ...string) (width float64) {
	for _, text := range labels {
		width = max(width, f.pen.Width(text, f.primaryStyle(f.reach(height))))
	}
	return width + 16
}

// passage is all that the breaking of a text into lines depends on.
type passage struct {
	text  string
	width float64
	style ui.Style
	scale float64
	touch bool
	fonts int
}

// wrap breaks a text into lines, and remembers them, since that is slow.
func (f *form) wrap(text string, width float64, style ui.Style) []string {
	const kept = 2048 // more than any one page has
	const slack = 4   // points: Wrap lets a space overhang
	key := passage{text, width, style, f.pen.Scale, f.theme.Touch, f.pen.Fonts()}
	lines, known := f.passages[key]
	if !known {
		if f.passages == nil || len(f.passages) >= kept {
			f.passages = map[passage][]string{}
		}
		lines = f.pen.Wrap(text, width-slack, style)
		f.passages[key] = lines
	}
	return lines
}
