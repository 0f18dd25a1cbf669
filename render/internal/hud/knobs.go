package hud

import (
	"iter"
	"math"

	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	knobsWidth, knobsLeft = 404, 138 // where the controls begin
	knobsHeading          = 20
	knobsFrame            = 8 + 3*knobsHeading + 40 // all but the rows
	knobsPitch            = 22                      // of the rows, where there is room
	amountWidth           = 80
)

var owners = [...]string{knob.OnLink: "LINK", knob.OnClient: "THIS CLIENT", knob.OnHost: "HOST"}

// knobsCard is the panel of sliders and switches.
type knobsCard struct {
	settings knob.Settings
	locked   bool // the host is somebody else's
	shared   bool // it is the player's own, and others play on it
	height   float64
}

func knobsHeight(room float64) float64 {
	rows := float64(len(knob.All))
	return knobsFrame + rows*min(knobsPitch, math.Floor((room-knobsFrame)/rows))
}

// knobRows yields each knob with the place of its row, in a panel of some height.
func knobRows(height float64) iter.Seq2[*knob.Knob, pixel.Rect] {
	return func(yield func(*knob.Knob, pixel.Rect) bool) {
		pitch := (height - knobsFrame) / float64(len(knob.All))
		for i, k := range knob.All {
			if !yield(k, pixel.Box(inset, 8+knobsHeading*float64(k.Owner+1)+pitch*float64(i), knobsWidth-2*inset, pitch)) {
				return
			}
		}
	}
}

// controls returns the buttons of a row: its label, then a slider's track or one for each word.
func controls(k *knob.Knob, row pixel.Rect) []placed {
	buttons := []placed{{Button: Button{Role: knobLabel, Knob: k}, rect: pixel.Rect{Min: row.Min, Max: pixel.Pt(knobsLeft, row.Max.Y)}}}
	row.Min.X = knobsLeft
	if k.Words == nil {
		row.Max.X -= amountWidth
		return append(buttons, placed{Button: Button{Role: Slider, Knob: k}, rect: row})
	}
	// Each word gets room by its length, so that six presets fit.
	const padding = 2
	letters := 0
	for _, word := range k.Words {
		letters += len(word) + padding
	}
	each := min(row.Size().X/float64(letters), 11)
	for i, word := range k.Words {
		width := each * float64(len(word)+padding)
		buttons = append(buttons, placed{Button: Button{Role: Choice, Knob: k, Index: i}, rect: pixel.Box(row.Min.X, row.Min.Y+1.5, width-2, row.Size().Y-3)})
		row.Min.X += width
	}
	return buttons
}

var closeKnobs = keyButton(input.TogglePanel, knobsWidth-inset-76, 5, 76, 19)

func (c knobsCard) buttons() []placed {
	buttons := []placed{closeKnobs}
	for k, row := range knobRows(c.height) {
		buttons = append(buttons, controls(k, row)...)
	}
	return buttons
}

// sliderEnd is the room at each end of a track for its handle, in points.
const sliderEnd = 7

// Slide returns the value that a slider has with its handle at a point.
func (l *Layout) Slide(k *knob.Knob, at pixel.Point) knob.Value {
	track := l.Find(Button{Role: Slider, Knob: k}).Grow(-sliderEnd * l.scale)
	return k.Stop((at.X - track.Min.X) / track.Size().X)
}

func (c knobsCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.worded(closeKnobs, "Close", false)
	var headed [len(owners)]bool
	for k, row := range knobRows(c.height) {
		locked := c.locked && k.Owner == knob.OnHost
		if !headed[k.Owner] {
			headed[k.Owner] = true
			if x := p.Text(inset+1, row.Min.Y-8, owners[k.Owner], caption.In(palette.Rim)); locked {
				p.Text(x+8, row.Min.Y-8, "locked: these are its owner's to set", tiny.In(palette.Smooth))
			} else if c.shared && k.Owner == knob.OnHost {
				p.Text(x+8, row.Min.Y-8, "these apply to everyone on it", tiny.In(palette.Smooth))
			}
		}
		c.row(p, k, row, locked)
	}
	p.Rule(size.Y-38, size.X)
	help := "Point at a row to learn what it does. The match goes on."
	if p.hover.Knob != nil {
		help = say.Text(p.hover.Knob.Help)
	}
	p.paragraph(inset+1, size.Y-26, size.X-2*inset, 15, help, palette.Muted)
}

func (c *knobsCard) row(p pen, k *knob.Knob, row pixel.Rect, locked bool) {
	value, y := k.Get(&c.settings), row.Centre().Y
	accent, text := palette.Predicted, palette.Text
	if locked {
		accent, text, p.hover = palette.Muted.Shade(0.7), palette.Muted.Shade(0.8), Button{}
	}
	p.Text(inset+1, y, say.Text(k.Label), small.In(text))
	for _, b := range controls(k, row)[1:] {
		if b.Role == Slider {
			track := pixel.Box(b.rect.Min.X+sliderEnd, y-2, b.rect.Size().X-2*sliderEnd, 4)
			p.Gauge(track, k.Share(value), accent)
			if b.Button == p.hover {
				text = palette.White
			}
			p.Disc(track.Min.X+k.Share(value)*track.Size().X, y, 6, text)
			p.TextBefore(row.Max.X, y, k.Show(value), smallValue.In(text))
			continue
		}
		style := ui.Style{Size: 11, Colour: text}
		if p.face(b, false); knob.Value(b.Index) == value {
			p.Rounded(b.rect, 4, accent)
			style.Colour = palette.Panel
		}
		p.TextAround(b.rect.Centre().X, y, k.Show(knob.Value(b.Index)), style)
	}
}
