package screen

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/ui"
)

var (
	fightColour = palette.Hex(0xd9566a)
	axisText    = ui.Style{Size: 11, Colour: palette.Muted}
)

// timeline is the whole of a replay from left to right. Fights stand on it as high as their damage, with captures above.
type timeline struct {
	outline     *playback.Outline
	samples     int // so that it is drawn again as the outline grows
	rate        game.TickRate
	first, last game.Tick
	colours     palette.Teams
}

// trackOf returns the part of a timeline's box that stands for time.
func trackOf(box pixel.Rect) pixel.Rect {
	return pixel.Rect{Min: box.Min.Add(pixel.Pt(6, 11)), Max: box.Max.Sub(pixel.Pt(6, 15))}
}

func (t timeline) Draw(p *ui.Pen, size pixel.Point) {
	track := trackOf(pixel.Rect{Max: size})
	across := func(tick game.Tick) float64 {
		return track.Min.X + track.Size().X*float64(max(tick-t.first, 0))/float64(max(t.last-t.first, 1))
	}
	p.Rounded(track, 3, palette.Keycap)

	from, to := t.rate.Duration(t.first), t.rate.Duration(t.last)
	for _, at := range timeMarks(from, to, track.Size().X/64) {
		x, words := across(t.rate.Ticks(at)), ui.Clock(at)
		upright(p, x, track.Min.Y, track.Max.Y+3, palette.Border.Shade(1.4))
		if half := p.Width(words, axisText) / 2; x+half <= size.X {
			p.TextAround(max(x, half), size.Y-6, words, axisText)
		}
	}

	worst, before := t.heavyDamage(), t.first
	for i := range t.samples {
		s := &t.outline.Samples[i]
		if second := s.Tick - game.Tick(t.rate); second > before { // the recording has a gap
			p.Batch.Fill(p.Pixels(pixel.Span(pixel.Pt(across(before), track.Min.Y), pixel.Pt(across(second), track.Max.Y))), palette.Panel.Shade(0.5))
			before = second
		}
		if height := 2 + (track.Size().Y-3)*math.Sqrt(float64(min(s.Damage, worst))/float64(worst)); s.Damage > 0 {
			r := p.Pixels(pixel.Span(pixel.Pt(across(before), track.Max.Y-height), pixel.Pt(across(s.Tick), track.Max.Y)))
			r.Max.X = max(r.Max.X, r.Min.X+1)
			p.Batch.Fill(r, fightColour)
		}
		before = s.Tick
	}
	p.Batch.Flush(p.Target, paint.Smooth)
	for _, m := range t.outline.Marks {
		if m.Captor != game.Neutral {
			captureMark(p, across(m.From), 5, t.colours.Of(m.Captor))
		}
	}
}

// heavyDamage returns what fills the track. It is not the most, since the fall of a Core would flatten every fight.
func (t timeline) heavyDamage() game.Health {
	all := []game.Health{1}
	for i := range t.samples {
		if damage := t.outline.Samples[i].Damage; damage > 0 {
			all = append(all, damage)
		}
	}
	slices.Sort(all)
	return all[(len(all)-1)*19/20]
}

// timeMarks returns the round times for an axis that has room for so many parts.
func timeMarks(from, to time.Duration, parts float64) (marks []time.Duration) {
	step := timeStep(to-from, parts)
	for at := (from + step - 1).Truncate(step); at <= to && len(marks) <= int(parts); at += step {
		marks = append(marks, at)
	}
	return marks
}

// timeStep returns a round length of time that divides a span into no more than so many parts.
func timeStep(span time.Duration, parts float64) time.Duration {
	for _, seconds := range [...]float64{1, 2, 5, 10, 15, 30, 60, 120, 300, 600} {
		if span.Seconds() <= seconds*parts {
			return time.Duration(seconds) * time.Second
		}
	}
	const round = 15 * time.Minute
	return time.Duration(float64(span)/max(parts, 1)).Truncate(round) + round
}

// upright draws a hairline from top to bottom.
func upright(p *ui.Pen, x, top, bottom float64, colour palette.Color) {
	r := p.Pixels(pixel.Box(x, top, 0, bottom-top))
	r.Max.X += p.Hair()
	p.Batch.Fill(r, colour)
	p.Batch.Flush(p.Target, paint.Smooth)
}

// captureMark is a well, as the HUD draws one that is held.
func captureMark(p *ui.Pen, x, y float64, colour palette.Color) {
	p.Disc(x, y, 5, colour)
	p.Disc(x, y, 3.6, palette.Panel)
	p.Disc(x, y, 2.4, colour)
}

// playhead marks the moment that is shown.
type playhead struct{}

func (playhead) Draw(p *ui.Pen, size pixel.Point) {
	p.Rounded(pixel.Box(size.X/2-2.5, 6, 5, size.Y-6), 2.5, palette.Panel)
	p.Rounded(pixel.Box(size.X/2-1.5, 7, 3, size.Y-8), 1.5, palette.White)
}

// timelineKey says what the marks are.
type timelineKey struct{}

func (timelineKey) Draw(p *ui.Pen, size pixel.Point) {
	style, y := ui.Style{Size: 12, Colour: palette.Muted}, size.Y/2
	x := p.TextBefore(size.X-6, y, say.Text("viewer.capture"), style)
	captureMark(p, x-10, y, palette.Muted)
	x = p.TextBefore(x-30, y, say.Text("viewer.fight"), style)
	p.Rounded(pixel.Box(x-15, y-5, 10, 10), 2, fightColour)
}
