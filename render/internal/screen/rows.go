package screen

import (
	"slices"
	"strings"

	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// cutLeft takes some width and a gap off the left of a row, and returns the box of that width.
func cutLeft(row *pixel.Rect, width float64) pixel.Rect {
	box := pixel.Box(row.Min.X, row.Min.Y, width, row.Size().Y)
	row.Min.X += width + columnGap
	return box
}

// cutRight is [cutLeft] from the other end.
func cutRight(row *pixel.Rect, width float64) pixel.Rect {
	box := pixel.Box(row.Max.X-width, row.Min.Y, width, row.Size().Y)
	row.Max.X -= width + columnGap
	return box
}

// vacant fills a flow, down to some height, with a hollow that has a heading and some words in its middle.
func vacant(c *flow, bottom float64, heading string, style ui.Style, paragraphs ...string) {
	const padding = 12
	var lines []string
	for _, words := range paragraphs {
		lines = append(lines, c.form.wrap(words, c.width-2*padding, ui.Label)...)
	}
	pitch := 1.2*style.Size + padding
	height := pitch + linePitch*float64(len(lines))
	box := c.row(max(bottom-c.y, height+2*padding))
	c.form.put(box, widget{look: well})
	y := box.Centre().Y - height/2
	c.form.text(pixel.Box(c.x, y, c.width, pitch), heading, style, centred)
	for i, line := range lines {
		c.form.text(pixel.Box(c.x, y+pitch+linePitch*float64(i), c.width, linePitch), line, ui.Label, centred)
	}
}

// listRow returns the next row of a list, which for a finger has room for a button or two lines of text.
func (c *flow) listRow() pixel.Rect {
	height := float64(rowHeight)
	if c.form.theme.Touch {
		height = ui.LeastTarget + 8
	}
	box := c.row(height)
	c.space(rowsPitch - rowHeight - rowGap)
	return box
}

// halves returns the two lines of a row.
func halves(row pixel.Rect) (upper, lower pixel.Rect) {
	upper, lower = row, row
	upper.Max.Y, lower.Min.Y = row.Centre().Y, row.Centre().Y
	return upper, lower
}

// block writes words in the middle of a box's height, on as many lines as it has room for.
func (f *form) block(box pixel.Rect, words string, style ui.Style, a align) {
	const pitch = 18
	lines := f.wrapTo(max(int(box.Size().Y/pitch), 1), words, box.Size().X, style)
	for i, line := range lines {
		f.text(pixel.Box(box.Min.X, box.Centre().Y+pitch*(float64(i)-float64(len(lines))/2), box.Size().X, pitch), line, style, a)
	}
}

// wrapTo is [form.wrap] with no more than so many lines. The last has all the rest, and is cut short when it is drawn.
func (f *form) wrapTo(most int, words string, width float64, style ui.Style) []string {
	lines := f.wrap(words, width, style)
	if len(lines) <= most {
		return lines
	}
	return append(slices.Clip(lines[:most-1]), strings.Join(lines[most-1:], " "))
}
