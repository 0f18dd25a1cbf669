package hud

import (
	"iter"
	"math"
	"unicode"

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

var owners = [...]say.ID{knob.OnLink: "switches.link", knob.OnClient: "switches.client", knob.OnHost: "switches.host"}

// knobsCard is the panel of sliders and switches.
type knobsCard struct {
	settings knob.Settings
	locked   bool // the host is somebody else's
	shared   bool // it is the player's own, and others play on it
	height   float64
}

func knobsFor(s *State, height float64) knobsCard {
	return knobsCard{s.Settings, s.HostLocked, s.HostShared, height}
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
	letters := func(i int) float64 { return breadth(k.Show(knob.Value(i))) + 2 }
	all := 0.0
	for i := range k.Words {
		all += letters(i)
	}
	for i := range k.Words {
		width := min((knobsWidth-inset-knobsLeft)/all, 11) * letters(i)
		buttons = append(buttons, placed{Button: Button{Role: Choice, Knob: k, Index: i}, rect: pixel.Box(row.Min.X, row.Min.Y+1.5, width-2, row.Size().Y-3)})
		row.Min.X += width
	}
	return buttons
}

// breadth returns about how many Latin letters a word is as wide as.
func breadth(word string) (letters float64) {
	for _, r := range word {
		if letters++; unicode.Is(unicode.Han, r) {
			letters++
		}
	}
	return letters
}

var (
	closeKnobs = keyButton(input.TogglePanel, knobsWidth-inset-76, 5, 76, 19)
	copyLink   = placed{Button: Button{Role: CopyLink}, rect: closeKnobs.rect.Add(pixel.Pt(-80, 0))}
)

func (c knobsCard) buttons() []placed {
	buttons := []placed{closeKnobs, copyLink}
	for k, row := range knobRows(c.height) {
		buttons = append(buttons, controls(k, row)...)
	}
	return buttons
}

// sliderEnd returns the room at each end of a track for its handle, in points.
func sliderEnd(touch bool) float64 {
	if touch {
		return 12
	}
	return 7
}

// Slide returns the value that a slider has with its handle at a point.
func (l *Layout) Slide(k *knob.Knob, at pixel.Point) knob.Value {
	track := l.Find(Button{Role: Slider, Knob: k}).Grow(-sliderEnd(l.theme.Touch) * l.scale)
	return k.Stop((at.X - track.Min.X) / track.Size().X)
}

// note returns what there is to say of an owner's knobs, if anything.
func (c *knobsCard) note(owner knob.Owner) string {
	switch {
	case owner == knob.OnHost && c.locked:
		return say.Text("switches.locked")
	case owner == knob.OnHost && c.shared:
		return say.Text("switches.shared")
	}
	return ""
}

// colours returns those of a knob's position and of its words, which are dim if it is locked.
func (c *knobsCard) colours(k *knob.Knob) (accent, text palette.Color) {
	if c.locked && k.Owner == knob.OnHost {
		return palette.Muted.Shade(0.7), palette.Muted.Shade(0.8)
	}
	return palette.Predicted, palette.Text
}

func (c knobsCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.worded(closeKnobs, say.Text("common.close"), false)
	p.labelled(copyLink, say.Text("switches.copy_link"), false)
	var headed [len(owners)]bool
	for k, row := range knobRows(c.height) {
		if !headed[k.Owner] {
			headed[k.Owner] = true
			x := p.Text(inset+1, row.Min.Y-8, say.Text(owners[k.Owner]), caption.In(palette.Rim))
			p.Text(x+8, row.Min.Y-8, c.note(k.Owner), tiny.In(palette.Smooth))
		}
		_, text := c.colours(k)
		if p.Text(inset+1, row.Centre().Y, say.Text(k.Label), small.In(text)); k.Words == nil {
			p.TextBefore(row.Max.X, row.Centre().Y, k.Show(k.Get(&c.settings)), smallValue.In(text))
		}
		for _, b := range controls(k, row)[1:] {
			c.drawControl(p, b)
		}
	}
	p.Rule(size.Y-38, size.X)
	help := say.ID("switches.point")
	if p.hover.Knob != nil {
		help = p.hover.Knob.Help
	}
	p.paragraph(inset+1, size.Y-26, size.X-2*inset, 15, say.Text(help), palette.Muted)
}

// drawControl draws a slider, or one of a choice's words.
func (c *knobsCard) drawControl(p pen, b placed) {
	k, y := b.Knob, b.rect.Centre().Y
	value := k.Get(&c.settings)
	accent, text := c.colours(k)
	if c.locked && k.Owner == knob.OnHost {
		p.hover = Button{}
	}
	if b.Role == Slider {
		end := sliderEnd(p.Touch)
		track := pixel.Box(b.rect.Min.X+end, y-2, b.rect.Size().X-2*end, 4)
		p.Gauge(track, k.Share(value), accent)
		if b.Button == p.hover {
			text = palette.White
		}
		p.Disc(track.Min.X+k.Share(value)*track.Size().X, y, end-1, text)
		return
	}
	style := ui.Style{Size: 11, Colour: text}
	if p.face(b, false); knob.Value(b.Index) == value {
		p.Rounded(b.rect, 4, accent)
		style.Colour = palette.Panel
	}
	p.TextAround(b.rect.Centre().X, y, k.Show(knob.Value(b.Index)), style)
}

// bind gives each owner its own pages. A finger points at nothing, so the foot explains the knob that was touched last.
func (c knobsCard) bind(b *booklet) {
	foot, help := b.foot(52), say.ID("switches.tap")
	if b.touched != nil {
		help = b.touched.Help
	}
	if !b.folded {
		b.paint(func(p pen) {
			p.middle(pixel.Box(inset, foot.Min.Y, b.body.Size().X, foot.Size().Y), 0, say.Text(help), small)
		})
	}
	for owner, title := range owners {
		b.section(say.Text(title))
		if note := c.note(knob.Owner(owner)); note != "" {
			b.text(note, small.In(palette.Smooth))
		}
		for _, k := range knob.All {
			if k.Owner == knob.Owner(owner) {
				c.bindKnob(b, k)
			}
		}
		if knob.Owner(owner) == knob.OnLink {
			b.button(copyLink.Button, b.targets(), say.Text("switches.copy_link"), false)
		}
	}
}

func (c *knobsCard) bindKnob(b *booklet, k *knob.Knob) {
	const labelWidth = 112
	widest := 0.0
	for i := range k.Words {
		widest = max(widest, b.pen.Width(k.Show(knob.Value(i)), small)+6)
	}
	// A choice whose words do not fit one row takes more, evenly.
	fit := max(int((b.size.X-fingerGap-labelWidth)/(max(widest, target)+fingerGap)), 1)
	rows := max((len(k.Words)+fit-1)/fit, 1)
	each := (len(k.Words) + rows - 1) / rows
	b.keep(float64(rows) * targetPitch)
	for row := range rows {
		r := b.targets()
		if row == 0 {
			c.bindLabel(b, k, pixel.Rect{Min: r.Min, Max: pixel.Pt(labelWidth-2, r.Max.Y)})
		}
		add := func(control placed) {
			b.place(control)
			b.paint(func(p pen) { c.drawControl(p, control) })
		}
		if r.Min.X = labelWidth; k.Words == nil {
			add(placed{Button: Button{Role: Slider, Knob: k}, rect: r})
		}
		for i := row * each; i < min((row+1)*each, len(k.Words)); i++ {
			add(placed{Button: Button{Role: Choice, Knob: k, Index: i}, rect: columns(r, each)[i%each]})
		}
	}
}

func (c *knobsCard) bindLabel(b *booklet, k *knob.Knob, r pixel.Rect) {
	b.place(placed{Button: Button{Role: knobLabel, Knob: k}, rect: r})
	accent, text := c.colours(k)
	if k == b.touched {
		text = accent
	}
	r.Min.X = inset
	b.paint(func(p pen) {
		if k.Words != nil {
			p.middle(r, 0, say.Text(k.Label), small.In(text))
			return
		}
		p.Text(r.Min.X, r.Centre().Y-8, say.Text(k.Label), small.In(text))
		p.Text(r.Min.X, r.Centre().Y+8, k.Show(k.Get(&c.settings)), smallValue.In(text))
	})
}
