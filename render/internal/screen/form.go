package screen

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// form is an immediate-mode interface: in each frame a page calls for its widgets,
// and learns from the same call whether one was used. Only draw needs a display.
type form struct {
	pen    *ui.Pen
	in     input.State
	theme  ui.Theme
	window pixel.Point // pixels
	now    time.Time

	origin pixel.Point // of the sheet, in pixels; the pen has its scale
	width  float64     // of the sheet, in points

	held    spot // the widget in which the button went down
	clicks  input.Clicks
	again   bool // this frame's press is a double click's second, which no button takes
	clicked bool // something was used in this frame

	keyboard  keyboard
	sentence  sentence
	clipboard clipboard

	placed []placed
	panels []ui.Panel // a picture for each of placed, kept between frames
}

// spot tells a widget from another that takes its place.
type spot struct {
	area pixel.Rect // pixels
	text string
}

type placed struct {
	widget
	corner pixel.Point // pixels
	scale  float64
}

func (f *form) begin(in input.State, window pixel.Point, theme ui.Theme, now time.Time) {
	if !f.in.Left.Down {
		f.held = spot{}
	}
	f.in, f.window, f.theme, f.placed, f.clicked = in, window, theme, f.placed[:0], false
	f.now, f.again = now, f.clicks.Again(in, now)
	f.sentence.withhold(&f.in, now)
	f.clipboard.receive()
}

// sheet starts an area of so many points, which the boxes that follow are in. It
// shrinks if the window has no room for it.
func (f *form) sheet(width, height float64, at ui.Anchor) {
	f.pen.Theme, f.width = f.theme, width
	f.pen.Scale = min(f.theme.Scale, f.window.X/(width+2*ui.Margin), f.window.Y/(height+2*ui.Margin))
	margin := pixel.Pt(ui.Margin, ui.Margin).Scale(f.pen.Scale)
	room := f.window.Sub(pixel.Pt(width, height).Scale(f.pen.Scale)).Sub(margin.Scale(2))
	f.origin = margin.Add(pixel.Pt(room.X*at.X, room.Y*at.Y))
}

var middle = ui.Anchor{X: 0.5, Y: 0.5}

// card starts a sheet with a plate behind it.
func (f *form) card(width, height float64, accent palette.Color, at ui.Anchor) {
	f.sheet(width, height, at)
	f.put(pixel.Box(0, 0, width, height), widget{look: plate, colour: accent})
}

// row returns a box across the sheet, within its insets.
func (f *form) row(y, height float64) pixel.Rect { return pixel.Box(inset, y, f.width-2*inset, height) }

// dialog starts a card in the middle of the window, with a heading and a line under it.
func (f *form) dialog(width, height float64, accent, ink palette.Color, heading, detail string) {
	f.card(width, height, accent, middle)
	f.text(f.row(24, 34), heading, pageTitle.In(ink), centred)
	f.text(f.row(62, 22), detail, ui.Body, centred)
}

func (f *form) pixels(box pixel.Rect) pixel.Rect {
	return pixel.Rect{Min: f.origin.Add(box.Min.Scale(f.pen.Scale)), Max: f.origin.Add(box.Max.Scale(f.pen.Scale))}
}

func (f *form) put(box pixel.Rect, w widget) {
	w.size = box.Size()
	f.placed = append(f.placed, placed{w, f.pixels(box).Min, f.pen.Scale})
}

// raise has the first n widgets of the frame drawn over the rest.
func (f *form) raise(n int) { f.placed = slices.Concat(f.placed[n:], f.placed[:n]) }

// press puts a widget, and reports whether it was clicked: pressed and released, both within it.
func (f *form) press(box pixel.Rect, w widget) bool {
	here := spot{f.pixels(box), w.text}
	w.hovered = !w.disabled && here.area.Contains(f.in.Cursor)
	if w.hovered && f.in.Left.Pressed && !f.again {
		f.held = here
	}
	f.put(box, w)
	clicked := w.hovered && f.held == here && f.in.Left.Released
	f.clicked = f.clicked || clicked
	return clicked
}

// stepper lets the buttons in a box be clicked over and over, however fast.
func (f *form) stepper(box pixel.Rect) {
	f.again = f.again && !f.pixels(box).Contains(f.in.Cursor)
}

func (f *form) button(box pixel.Rect, text string) bool {
	return f.press(box, widget{look: button, text: text, style: ui.Value})
}

// primary is a page's main button, which Enter presses too, unless a field has taken that.
func (f *form) primary(box pixel.Rect, text string, disabled bool) bool {
	style := ui.Style{Size: math.Round(8 + box.Size().Y/4), Bold: true}
	clicked := f.press(box, widget{look: primary, text: text, style: style, disabled: disabled})
	if !disabled && f.in.Typing.Pressed.Has(input.Submit) {
		clicked, f.clicked = true, true
	}
	return clicked
}

// small is a button for a row of a list.
func (f *form) small(box pixel.Rect, text string) bool {
	return f.press(box, widget{look: button, text: text, style: ui.KeyText})
}

// option is one of the buttons of a choice.
type option struct {
	text             string
	chosen, disabled bool
}

// choice puts options side by side, and returns the one that was clicked, if any was.
func (f *form) choice(box pixel.Rect, options ...option) (which int, clicked bool) {
	style := ui.Value
	if box.Size().Y < 32 {
		style = ui.KeyText
	}
	for i, o := range options {
		if f.press(column(box, i, len(options)), widget{look: button, text: o.text, style: style, chosen: o.chosen, disabled: o.disabled}) {
			which, clicked = i, true
		}
	}
	return which, clicked
}

// slider returns its value, from 0 to 1, as it is dragged.
func (f *form) slider(box pixel.Rect, value float64) float64 {
	f.press(box, widget{look: slider, value: value})
	area := f.pixels(box)
	if f.held.area != area {
		return value
	}
	track := area.Grow(-knobRadius * f.pen.Scale)
	return min(max((f.in.Cursor.X-track.Min.X)/track.Size().X, 0), 1)
}

// align places text in its box: 0 at the left, and 1 at the right.
type align float64

const (
	left    align = 0
	centred align = 0.5
	right   align = 1
)

func (f *form) text(box pixel.Rect, words string, style ui.Style, a align) {
	f.put(box, widget{look: label, text: words, style: style, align: a})
}

const linePitch = 21

// paragraph writes lines downward from a place.
func (f *form) paragraph(x, y, width float64, lines []string, style ui.Style) {
	for i, line := range lines {
		f.text(pixel.Box(x, y+linePitch*float64(i), width, linePitch), line, style, left)
	}
}

// column returns the ith of n equal parts of a box, with gaps between them.
func column(box pixel.Rect, i, n int) pixel.Rect {
	const gap = 6
	pitch := (box.Size().X + gap) / float64(n)
	return pixel.Box(box.Min.X+pitch*float64(i), box.Min.Y, pitch-gap, box.Size().Y)
}

// back reports whether the player asked to leave the page. Escape always
// does and Enter never, whichever actions they have been given to.
func (f *form) back() bool {
	keys := f.in.Typing.Pressed
	return keys.Has(input.Escape) || (f.in.Pressed.Has(input.Cancel) || f.in.Pressed.Has(input.Menu)) && !keys.Has(input.Submit)
}

// takeKeys keeps this frame's keys from the rest of the page.
func (f *form) takeKeys() { f.in = f.in.Mouse() }

func (f *form) draw(screen paint.Target) {
	for len(f.panels) < len(f.placed) {
		f.panels = append(f.panels, ui.Panel{})
	}
	for i, p := range f.placed {
		f.pen.Scale = p.scale
		f.panels[i].Show(screen, f.pen, p.widget, p.size, p.corner, 1)
	}
}
