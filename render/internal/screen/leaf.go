package screen

import (
	"slices"

	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Lengths of a page's card, in points.
const (
	inset      = 24 // between its edge and what is on it
	tightInset = 14 // the same on a phone
	// tallest is the most that is shrunk to fit a window with a mouse. The rest scrolls.
	tallest = 780
	// leastView is the least that a foot may leave of the body. With less, the two scroll as one.
	leastView = 170
)

// leaf is a card in the middle of the window that is as tall as what is on it, and scrolls if the window is not.
//
// Its height is known only when all has been put on it. So the player's input meets it as it
// was in the frame before, which is what they saw, and [form.end] then moves its widgets into place.
type leaf struct {
	width, inset float64
	body, foot   float64 // heights, in points
	// most is the greatest height so far in this window, which the scale follows. The present
	// height would not do: the scale decides where lines break, and so the two could flicker.
	most   float64
	offset float64 // how far the body has been scrolled
	window pixel.Point

	// Of this frame.
	flow         flow
	plate, feet  int     // the index in placed of the plate, and of the foot's first widget or else zero
	footTop      float64 // on the sheet
	laid, footed frame   // where the body's and the foot's widgets were put
}

// frame is where a sheet is in the window.
type frame struct {
	origin pixel.Point // pixels
	scale  float64
	clip   pixel.Rect // pixels; empty if all is shown
}

// page starts a leaf, which is no wider than the window, and returns the flow down it.
// Its name tells it from other pages, so that each keeps its own place.
func (f *form) page(name string, width float64, accent palette.Color) *flow {
	l := f.leaves[name]
	if l == nil {
		l = &leaf{window: f.window}
		if f.leaves == nil {
			f.leaves = map[string]*leaf{}
		}
		f.leaves[name] = l
		f.in.Left.Pressed = false // the player has yet to see it
	}
	l.width, l.inset = f.fit(width), inset
	if f.theme.Touch && (l.width < width || f.short()) {
		l.inset = tightInset
	}
	f.leaf, f.pen.Theme, f.width = l, f.theme, l.width
	_, l.laid, l.footed = l.place(f)
	f.enter(l.laid)
	l.plate, l.feet = len(f.placed), 0
	f.put(pixel.Rect{}, widget{look: plate, colour: accent})
	l.flow = flow{form: f, x: l.inset, y: l.inset - 4, width: l.width - 2*l.inset}
	return &l.flow
}

// prompt starts a page with a heading and some words under it, both centred.
func (f *form) prompt(width float64, accent, ink palette.Color, heading, detail string) *flow {
	c := f.page(heading, width, accent)
	c.space(4)
	c.words(heading, pageTitle.In(ink), centred)
	c.space(-4)
	c.words(detail, ui.Body, centred)
	c.space(16)
	return c
}

// foot makes the rest of the page stay in sight while what is above it scrolls. It is for the way back and the main button.
func (c *flow) foot() {
	f, l := c.form, c.form.leaf
	l.feet, l.footTop = len(f.placed), c.y
	l.footed.origin.Y -= c.y * l.footed.scale
	f.enter(l.footed)
	c.space(rowGap)
}

func (f *form) enter(at frame) { f.origin, f.pen.Scale, f.clip = at.origin, at.scale, at.clip }

// scale returns the pixels to one of the leaf's points.
func (l *leaf) scale(f *form) float64 { return f.scaleFor(l.width, min(l.most, tallest)) }

// hidden returns how many points of the leaf the window has no room for.
func (l *leaf) hidden(f *form) float64 {
	const rounding = 0.01
	if over := l.body + l.foot + 2*f.margin() - f.window.Y/l.scale(f); over > rounding {
		return over
	}
	return 0
}

// place returns the card in pixels, and the frames of the body and the foot.
func (l *leaf) place(f *form) (card pixel.Rect, body, foot frame) {
	scale, hidden := l.scale(f), l.hidden(f)
	size := pixel.Pt(l.width, l.body+l.foot-hidden).Scale(scale)
	card = pixel.Rect{Max: size}.Add(f.window.Sub(size).Scale(0.5))
	body = frame{origin: card.Min.Sub(pixel.Pt(0, l.offset*scale)), scale: scale}
	foot = frame{origin: pixel.Pt(card.Min.X, card.Max.Y-l.foot*scale), scale: scale}
	if hidden == 0 {
		return card, body, foot
	}
	if body.clip = card.Grow(-2 * scale); l.foot > 0 && l.body-hidden >= leastView {
		body.clip.Max.Y = foot.origin.Y
	} else {
		foot.origin.Y, foot.clip = body.origin.Y+l.body*scale, body.clip
	}
	return card, body, foot
}

// end finishes the page, if one was started: it is scrolled, and its widgets are moved to suit its height.
func (f *form) end() {
	l := f.leaf
	if f.leaf = nil; l == nil {
		return
	}
	height := l.flow.y - rowGap + l.inset
	if l.feet == 0 {
		l.feet, l.footTop = len(f.placed), height
	}
	l.body, l.foot = l.footTop, height-l.footTop
	if l.window != f.window {
		l.most = 0
	}
	l.most = max(l.most, height)
	l.scroll(f)

	card, body, foot := l.place(f)
	for i := l.plate + 1; i < len(f.placed); i++ {
		if i < l.feet {
			f.placed[i].move(l.laid, body, 0)
		} else {
			f.placed[i].move(l.footed, foot, l.footTop)
		}
	}
	p := &f.placed[l.plate]
	p.size, p.corner, p.scale, p.clip = card.Size().Scale(1/body.scale).Round(), card.Min, body.scale, pixel.Rect{}
	if f.enter(frame{origin: card.Min, scale: body.scale}); !body.clip.Empty() {
		l.thumb(f, body.clip.Size().Y/body.scale, foot.clip.Empty())
	}
}

// move takes a widget from one frame to another, whose origin is so far down the first.
func (p *placed) move(from, to frame, down float64) {
	at := p.corner.Sub(from.origin).Scale(1 / from.scale).Sub(pixel.Pt(0, down))
	p.corner, p.scale, p.clip = to.origin.Add(at.Scale(to.scale)), to.scale, to.clip
}

func (l *leaf) scroll(f *form) {
	hidden := l.hidden(f)
	f.scrolls = f.scrolls || hidden > 0
	l.offset -= f.drag.step + wheelPitch*f.in.Wheel
	// The system's keyboard takes the bottom of the window.
	if f.typed || f.window.X == l.window.X && f.window.Y < l.window.Y {
		l.revealField(f)
	}
	if within := min(max(l.offset, 0), hidden); within != l.offset {
		if l.offset = within; f.drag.step != 0 {
			f.drag.speed = 0
		}
	}
	l.window = f.window
}

// revealField scrolls no further than brings the field that has the keyboard into sight.
func (l *leaf) revealField(f *form) {
	i := slices.IndexFunc(f.placed[l.plate:], func(p placed) bool { return p.look == entry && p.chosen })
	if i < 0 {
		return
	}
	field, from := f.placed[l.plate+i], l.laid
	_, body, foot := l.place(f)
	if l.plate+i >= l.feet {
		if from = l.footed; foot.clip.Empty() {
			return
		}
	}
	const around = 24 // for its heading
	top := (field.corner.Y - from.origin.Y) / from.scale
	l.offset = min(max(l.offset, top+field.size.Y+rowGap-body.clip.Size().Y/body.scale), top-around)
}

// thumb shows which part is in a view of some height, and rules off a foot that stays.
func (l *leaf) thumb(f *form, view float64, ruled bool) {
	const width, end, least = 4, 10, 28
	hidden, track := l.hidden(f), view-2*end
	length := max(track*view/(view+hidden), least)
	f.put(pixel.Box(l.width-width-4, end+(track-length)*l.offset/hidden, width, length), widget{look: stripe, colour: palette.Muted.Shade(0.8)})
	if ruled {
		f.put(pixel.Box(1, view+1, l.width-2, 1), widget{look: stripe, colour: palette.Border})
	}
}
