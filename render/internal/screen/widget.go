package screen

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// look says what a widget is.
type look uint8

const (
	label look = iota
	plate
	button
	primary
	slider
	bar
	stripe // plain colour
	logo
	preview
	card  // a plate like those of the HUD
	well  // a hollow, behind a list or one of its rows
	entry // a text field
	caret
	speech // a line of chat
	keyed  // a button that shows its key, and perhaps a dot of colour
	figure // a picture that draws itself
)

// widget is all that one piece of a page shows. It is a [ui.Content].
type widget struct {
	look look
	size pixel.Point

	text   string
	lead   string // of speech: who speaks, in colour; of a keyed button, its key
	style  ui.Style
	align  align
	colour palette.Color
	value  float64 // of a slider or a bar, from 0 to 1

	hovered, chosen, disabled, warning bool

	figure ui.Content

	ground *game.Map // of a preview
	teams  [game.MaxPlayers]game.Team
	own    game.Player
}

const knobRadius = 9

var (
	accent    = palette.Predicted
	pageTitle = ui.Style{Size: 24, Bold: true, Colour: palette.Text}
	itemTitle = ui.Style{Size: 15, Bold: true, Colour: palette.Text} // of one thing in a list
)

func (w widget) Draw(p *ui.Pen, size pixel.Point) {
	box := pixel.Rect{Max: size}
	switch w.look {
	case label:
		w.write(p, 0, w.align, w.style.Colour)
	case plate:
		p.Plate(box, 10, palette.Panel, palette.Border.Mix(w.colour, 0.35))
		p.Batch.Gradient(p.Pixels(pixel.Box(10, 0, size.X/2-10, 2)), paint.Tints{{}, w.colour, {}, w.colour})
		p.Batch.Gradient(p.Pixels(pixel.Box(size.X/2, 0, size.X/2-10, 2)), paint.Tints{w.colour, {}, w.colour, {}})
		p.Batch.Flush(p.Target, paint.Smooth)
	case button, primary:
		fill, border, ink := w.inks()
		p.Plate(box, 6, fill, border)
		w.write(p, 4, centred, ink)
	case keyed:
		w.drawKeyed(p)
	case figure:
		w.figure.Draw(p, size)
	case slider:
		x := knobRadius + w.value*(size.X-2*knobRadius)
		p.Rounded(pixel.Box(0, size.Y/2-3, size.X, 6), 3, palette.Border)
		p.Rounded(pixel.Box(0, size.Y/2-3, x, 6), 3, accent)
		p.Disc(x, size.Y/2, knobRadius, palette.Text)
	case bar:
		p.Gauge(box, w.value, w.colour)
	case stripe:
		p.Rounded(box, math.Floor(min(size.X, size.Y)/2), w.colour)
	case logo:
		drawLogo(p)
	case preview:
		drawPreview(p, size.X, w.ground, w.teams, w.own)
	case card:
		p.Backdrop(size, palette.Border)
	case well:
		p.Plate(box, 6, palette.Panel.Mix(palette.Void, 0.6).Mix(w.colour, 0.1*float64(w.colour.A)), palette.Keycap.Mix(w.colour, 0.6*float64(w.colour.A)))
	case entry:
		border := palette.Border
		if w.chosen {
			border = accent
		} else if w.hovered {
			border = border.Mix(palette.White, 0.3)
		}
		p.Plate(box, 6, palette.Void, border)
		p.Text(fieldInset, size.Y/2, w.text, w.style)
	case caret:
		p.Rounded(box, 0, accent)
	case speech:
		x := 0.0
		if w.lead != "" {
			x = p.Text(0, size.Y/2, w.lead, w.style.In(w.colour))
		}
		p.Text(x, size.Y/2, w.text, w.style)
	}
}

func (w widget) drawKeyed(p *ui.Pen) {
	fill, border, ink := w.inks()
	p.Plate(pixel.Rect{Max: w.size}, 5, fill, border)
	x, y, keyInk := 7.0, w.size.Y/2, palette.Rim
	if w.colour.A > 0 {
		p.Disc(x+5, y, 4.5, w.colour)
		x += 16
	}
	if w.disabled {
		keyInk = ink
	}
	end := p.TextBefore(w.size.X-7, y, p.Shorten(w.lead, w.size.X/2, w.style), w.style.In(keyInk))
	p.Text(x, y, p.Shorten(w.text, end-x-2, w.style), w.style.In(ink))
}

func (w widget) inks() (fill, border, ink palette.Color) {
	fill, border, ink = palette.Keycap.Mix(palette.Panel, 0.3), palette.Border, palette.Text
	switch {
	case w.disabled && w.look == primary:
		return palette.Panel.Mix(accent, 0.15), palette.Panel.Mix(accent, 0.4), accent
	case w.disabled && w.chosen:
		return palette.Keycap, palette.Border, palette.Text
	case w.disabled:
		return palette.Panel, palette.Keycap, palette.Muted.Shade(0.5)
	case w.look == primary:
		fill, border, ink = accent, accent.Mix(palette.White, 0.5), palette.Void
	case w.chosen:
		fill, border, ink = palette.Panel.Mix(accent, 0.16), accent, accent
	case w.warning:
		fill, border, ink = palette.Panel.Mix(palette.Smooth, 0.12), palette.Smooth, palette.Smooth
	}
	if w.hovered && w.look == primary {
		fill = fill.Mix(palette.White, 0.4)
	} else if w.hovered {
		fill, border = fill.Mix(palette.Rim, 0.18), border.Mix(palette.White, 0.3)
	}
	return fill, border, ink
}

func (w widget) write(p *ui.Pen, inset float64, a align, ink palette.Color) {
	room := w.size.X - 2*inset
	words := p.Shorten(w.text, room, w.style)
	p.Text(inset+float64(a)*(room-p.Width(words, w.style)), w.size.Y/2, words, w.style.In(ink))
}
