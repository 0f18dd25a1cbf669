package hud

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	pinRadius, pinStem = 9, 24 // points
	pinLife            = 6 * time.Second
)

// pin stands over the place of a recent incident, in one pane.
type pin struct {
	foot, at pixel.Point // pixels
	index    int         // among the recent
	strength float64
}

func (l *Layout) placePins(s *Sides) {
	for i := 0; i < len(s.Recent) && !s.Frozen; i++ {
		in := &s.Recent[i]
		left := pinLife - time.Duration(float64(s.Now-predict.Moment(in.Tick))/float64(s.Rate)*float64(time.Second))
		for _, pane := range s.Panes {
			foot := pane.Camera.ToScreen(in.Actual)
			at := foot.Sub(pixel.Pt(0, pinStem*l.scale))
			p := pin{foot, at, i, 1 - faded(left)}
			if *in == s.Shown { // its marks are there already, so it shows only when pointed at
				p.at, p.strength = foot, 0
			}
			if in.Kind != 0 && left > 0 && pane.Camera.Viewport().Grow(-pinRadius*l.scale).Contains(p.at) {
				l.pins = append(l.pins, p)
			}
		}
	}
}

// Pinned returns which of the recent incidents a point is on, by its pin or by its button.
func (l *Layout) Pinned(p pixel.Point) (index int, found bool) {
	if part, b := l.At(p); part != Field {
		return b.Index, b.Role == Explain
	}
	least := 1.3 * pinRadius * l.scale
	if l.theme.Touch {
		least = ui.LeastTarget / 2 * l.scale
	}
	for _, pin := range l.pins {
		if gap := pin.at.Sub(p).Len(); gap < least {
			index, found, least = pin.index, true, gap
		}
	}
	return index, found
}

// glyph adds an incident's sign to a batch: a cross for a death, a ring for another shot, and a dot for a correction.
func glyph(b *paint.Batch, in *online.Incident, teams palette.Teams, at pixel.Point, size, strength float64) {
	switch colour := teams.Of(in.Target.Player).Fade(strength); {
	case in.Killed:
		cross(b, at, 0.75*size, 0.4*size, colour)
	case in.Kind != online.Corrected:
		b.Sprite(&b.Atlas.Ring, at, size, 0, colour)
		b.Sprite(&b.Atlas.Disc, at, 0.35*size, 0, colour)
	case in.Hard:
		b.Sprite(&b.Atlas.Disc, at, 0.7*size, 0, palette.Hard.Fade(strength))
	default:
		b.Sprite(&b.Atlas.Disc, at, 0.7*size, 0, palette.Smooth.Fade(strength))
	}
}

func cross(b *paint.Batch, at pixel.Point, reach, width float64, colour palette.Color) {
	for _, arm := range [...]pixel.Point{{X: reach, Y: reach}, {X: reach, Y: -reach}} {
		b.Line(at.Sub(arm), at.Add(arm), width, colour, colour)
	}
}

func (h *HUD) drawPins(screen paint.Target, s *State) {
	b, pins := h.pen.Batch, s.Layout.pins
	pointed, pointing := s.Layout.Pinned(s.Cursor)
	for _, p := range slices.Backward(pins) { // the newest on top
		radius, rim := pinRadius*h.pen.Scale, palette.Muted
		if pointing && p.index == pointed {
			radius, rim, p.strength = 1.25*radius, palette.White, 1
		}
		b.Line(p.foot, p.at, h.pen.Hair(), rim.Fade(0.3*p.strength), rim.Fade(p.strength))
		b.Sprite(&b.Atlas.Disc, p.at, radius, 0, rim.Fade(p.strength))
		b.Sprite(&b.Atlas.Disc, p.at, radius-1.2*h.pen.Hair(), 0, palette.Panel.Fade(p.strength))
		glyph(b, &s.Sides.Recent[p.index], s.Sides.Teams, p.at, 0.55*radius, p.strength)
	}
	b.Flush(screen, paint.Smooth)
}

// chips is a button for each recent incident.
type chips struct {
	instrument.Teller
	recent [instrument.Listed]online.Incident
	shown  online.Incident
	teams  palette.Teams
	rate   game.TickRate
	width  float64
}

func chipsFor(s *Sides, width float64) chips {
	return chips{s.Teller, s.Recent, s.Shown, s.Teams, s.Rate, width}
}

const chipsLeft, leastChip = 116, 170

func (c chips) buttons() (buttons []placed) {
	room := c.width - chipsLeft
	count := min(int(room/leastChip), len(c.recent))
	for i := 0; i < count && c.recent[i].Kind != 0; i++ {
		pitch := math.Floor(room / float64(count))
		buttons = append(buttons, placed{Button: Button{Role: Explain, Index: i}, rect: pixel.Box(chipsLeft+pitch*float64(i), 3, pitch-4, chipsHeight-6)})
	}
	return buttons
}

func (c chips) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, size.Y/2, say.Text("why.click"), smallValue)
	if words := say.Text("why.none"); c.recent[0].Kind == 0 {
		if p.Width(words, small) > size.X-chipsLeft-inset {
			words = say.Text("why.none_short")
		}
		p.Text(chipsLeft, size.Y/2, words, small)
	}
	for _, b := range c.buttons() {
		in, style := &c.recent[b.Index], ui.Style{Size: 11.5, Colour: palette.Text}
		p.face(b, *in == c.shown)
		glyph(p.Batch, in, c.teams, pixel.Pt(b.rect.Min.X+12, size.Y/2).Scale(p.Scale), 5*p.Scale, 1)
		p.Batch.Flush(p.Target, paint.Smooth)
		x := p.Text(b.rect.Min.X+23, size.Y/2, p.Shorten(c.Brief(in), b.rect.Size().X-27, style), style)
		if when := ui.Clock(c.rate.Duration(in.Tick)); x+p.Width(when, tiny)+10 < b.rect.Max.X {
			p.TextBefore(b.rect.Max.X-5, size.Y/2, when, tiny)
		}
	}
}

func (c chips) bind(b *booklet) {
	b.section(say.Text("why.tap"))
	if c.recent[0].Kind == 0 {
		b.text(say.Text("why.none"), small)
	}
	var places []pixel.Rect
	for i := 0; i < len(c.recent) && c.recent[i].Kind != 0; i++ {
		if i%2 == 0 {
			places = columns(b.targets(), 2)
		}
		in, button := &c.recent[i], placed{Button: Button{Role: Explain, Index: i}, rect: places[i%2]}
		b.place(button)
		b.paint(func(p pen) {
			r := button.rect
			p.face(button, *in == c.shown)
			glyph(p.Batch, in, c.teams, pixel.Pt(r.Min.X+12, r.Centre().Y).Scale(p.Scale), 5*p.Scale, 1)
			p.Batch.Flush(p.Target, paint.Smooth)
			r.Min.X, r.Max.X = r.Min.X+23, r.Max.X-2
			brief, when := c.Brief(in), ui.Clock(c.rate.Duration(in.Tick))
			if p.Width(brief, small) <= r.Size().X { // so there is a line to spare
				r.Max.Y -= 15
				p.Text(r.Min.X, r.Max.Y+1, when, small)
			}
			p.middle(r, 0, brief, small.In(palette.Text))
		})
	}
}
