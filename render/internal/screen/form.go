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
	clip   pixel.Rect  // the pixels in which the sheet shows; empty if it does not scroll

	leaf     *leaf // that is being laid out, or nil
	leaves   map[string]*leaf
	passages map[passage][]string
	drag     drag
	scrolls  bool // something in this frame can
	typed    bool // a key that edits went down in this frame

	held    spot // the widget in which the button went down
	clicks  input.Clicks
	again   bool // this frame's press is a double click's second, which no button takes
	clicked bool // something was used in this frame

	keyboard  keyboard
	fields    []input.Field // those in sight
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
	clip   pixel.Rect // as the form's
	target bool       // it can be pressed
}

func (f *form) begin(in input.State, window pixel.Point, theme ui.Theme, now time.Time) {
	if !f.in.Left.Down {
		f.held = spot{}
	}
	f.drag.follow(in, theme.Scale, now.Sub(f.now), f.scrolls && theme.Touch)
	if f.drag.purpose == scrolling {
		f.held = spot{}
	}
	f.scrolls, f.clip, f.typed = false, pixel.Rect{}, in.Typing.Writes() || in.Typing.Pressed != 0
	f.in, f.window, f.theme, f.placed, f.clicked = in, window, theme, f.placed[:0], false
	f.now, f.again = now, f.clicks.Again(in, now)
	f.sentence.withhold(&f.in, now)
	f.clipboard.receive()
	f.fields = f.fields[:0]
}

// sheet starts an area of so many points, which the boxes that follow are in. If the window has
// no room for it, it shrinks; but for a finger it is made narrower instead. One that may be too tall is a [form.page].
func (f *form) sheet(width, height float64, at ui.Anchor) {
	f.pen.Theme, f.width = f.theme, f.fit(width)
	scale := f.scaleFor(width, height)
	margin := pixel.Pt(f.margin(), f.margin()).Scale(scale)
	room := f.window.Sub(pixel.Pt(f.width, height).Scale(scale)).Sub(margin.Scale(2))
	f.enter(frame{origin: margin.Add(pixel.Pt(room.X*at.X, room.Y*at.Y)), scale: scale})
}

func (f *form) scaleFor(width, height float64) float64 {
	if f.theme.Touch {
		return f.theme.Scale
	}
	return min(f.theme.Scale, f.window.X/(width+2*ui.Margin), f.window.Y/(height+2*ui.Margin))
}

// margin returns the points that are left around a sheet.
func (f *form) margin() float64 {
	if f.theme.Touch {
		return hudMargin
	}
	return ui.Margin
}

// room returns the size of the largest sheet that need not shrink or scroll.
func (f *form) room() pixel.Point {
	return f.window.Scale(1 / f.theme.Scale).Sub(pixel.Pt(2, 2).Scale(f.margin()))
}

// fit returns how wide a sheet is that asks for a width.
func (f *form) fit(width float64) float64 {
	if f.theme.Touch {
		return min(width, math.Floor(f.room().X))
	}
	return width
}

// short reports whether the window is as low as a phone that is held sideways.
func (f *form) short() bool { return f.theme.Touch && f.room().Y < 440 }

// reach returns a length of something to press, raised to what a finger needs.
func (f *form) reach(length float64) float64 {
	if f.theme.Touch {
		return max(length, ui.LeastTarget)
	}
	return length
}

var middle = ui.Anchor{X: 0.5, Y: 0.5}

// card starts a sheet with a plate behind it.
func (f *form) card(width, height float64, accent palette.Color, at ui.Anchor) {
	f.sheet(width, height, at)
	f.put(pixel.Box(0, 0, f.width, height), widget{look: plate, colour: accent})
}

func (f *form) pixels(box pixel.Rect) pixel.Rect {
	return pixel.Rect{Min: f.origin.Add(box.Min.Scale(f.pen.Scale)), Max: f.origin.Add(box.Max.Scale(f.pen.Scale))}
}

func (f *form) put(box pixel.Rect, w widget) {
	w.size = box.Size()
	f.placed = append(f.placed, placed{widget: w, corner: f.pixels(box).Min, scale: f.pen.Scale, clip: f.clip})
}

// shows reports whether a pixel is in a box, and in a part of it that has not been scrolled out of sight.
func (f *form) shows(box pixel.Rect, at pixel.Point) bool {
	return f.pixels(box).Contains(at) && (f.clip.Empty() || f.clip.Contains(at))
}

// over reports whether the player points at a box. A finger does only while it is down, and not scrolling.
func (f *form) over(box pixel.Rect) bool {
	lifted := f.in.Finger && f.in.Left == input.Button{}
	return !lifted && f.drag.purpose != scrolling && f.shows(box, f.in.Cursor)
}

// raise has the first n widgets of the frame drawn over the rest.
func (f *form) raise(n int) { f.placed = slices.Concat(f.placed[n:], f.placed[:n]) }

// press puts a widget, and reports whether it was clicked: pressed and released, both within it.
func (f *form) press(box pixel.Rect, w widget) bool {
	here := spot{f.pixels(box), w.text}
	w.hovered = !w.disabled && f.over(box)
	if w.hovered && f.in.Left.Pressed && !f.again {
		f.held = here
	}
	f.put(box, w)
	f.placed[len(f.placed)-1].target = true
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
	clicked := f.press(box, widget{look: primary, text: text, style: f.primaryStyle(box.Size().Y), disabled: disabled})
	if !disabled && f.in.Typing.Pressed.Has(input.Submit) {
		clicked, f.clicked = true, true
	}
	return clicked
}

func (f *form) primaryStyle(height float64) ui.Style {
	if f.theme.Touch && height <= 48 { // every button is that tall
		return ui.Style{Size: 16, Bold: true}
	}
	return ui.Style{Size: math.Round(8 + height/4), Bold: true}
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
	tapped := f.press(box, widget{look: slider, value: value})
	area := f.pixels(box)
	if f.held.area != area {
		return value
	}
	if f.theme.Touch { // the finger may have come down to scroll
		if math.Abs(f.in.Cursor.X-f.drag.from.X) > slop*f.pen.Scale {
			f.drag.purpose = sliding
		}
		if !tapped && (f.drag.purpose != sliding || !f.in.Left.Down) {
			return value
		}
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

const linePitch, columnGap = 21, 6

// paragraph writes lines downward from a place.
func (f *form) paragraph(x, y, width float64, lines []string, style ui.Style) {
	for i, line := range lines {
		f.text(pixel.Box(x, y+linePitch*float64(i), width, linePitch), line, style, left)
	}
}

// column returns the ith of n equal parts of a box, with gaps between them.
func column(box pixel.Rect, i, n int) pixel.Rect {
	pitch := (box.Size().X + columnGap) / float64(n)
	return pixel.Box(box.Min.X+pitch*float64(i), box.Min.Y, pitch-columnGap, box.Size().Y)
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
		if p.clip.Empty() {
			f.panels[i].Show(screen, f.pen, p.widget, p.size, p.corner, 1)
		} else {
			f.panels[i].ShowWithin(screen, f.pen, p.widget, p.size, p.corner, p.clip)
		}
	}
}
