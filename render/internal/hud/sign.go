package hud

import (
	"math"

	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// The signs on a finger's buttons. Each is drawn round a point, and is about 16 points across.

var signText = ui.Style{Size: 16, Bold: true}

// seamed returns a button a little smaller. Targets touch, so that no tap falls between two, but their plates do not.
func (b placed) seamed() placed {
	b.rect = b.rect.Grow(-1)
	return b
}

// tile draws a button that has a word along its foot, and returns where its sign goes.
func (p pen) tile(b placed, word string, on bool) pixel.Point {
	centre := b.rect.Centre()
	p.face(b.seamed(), on)
	p.TextAround(centre.X, centre.Y+12, p.Shorten(word, b.rect.Size().X-2, small), small.In(palette.Text))
	return centre.Add(pixel.Pt(0, -7))
}

// stroke draws a line through corners that are measured from a point.
func (p pen) stroke(at pixel.Point, colour palette.Color, corners ...pixel.Point) {
	for i := range len(corners) - 1 {
		p.Batch.Line(at.Add(corners[i]).Scale(p.Scale), at.Add(corners[i+1]).Scale(p.Scale), 1.8*p.Scale, colour, colour)
	}
	p.Batch.Flush(p.Target, paint.Smooth)
}

// chevron points at an angle.
func (p pen) chevron(at pixel.Point, angle float64, colour palette.Color) {
	sin, cos := math.Sincos(angle)
	ahead, aside := pixel.Pt(cos, sin).Scale(2), pixel.Pt(-sin, cos).Scale(4)
	p.stroke(at, colour, aside.Sub(ahead), ahead, aside.Add(ahead).Scale(-1))
}

func (p pen) menuSign(at pixel.Point) {
	for _, y := range [...]float64{-5, 0, 5} {
		p.Rounded(pixel.Box(at.X-8, at.Y+y-1, 16, 2), 1, palette.Text)
	}
}

func (p pen) pauseSign(at pixel.Point) {
	for _, x := range [...]float64{-6, 2} {
		p.Rounded(pixel.Box(at.X+x, at.Y-6, 4, 13), 1, palette.Text)
	}
}

func (p pen) chatSign(at pixel.Point) {
	p.Rounded(pixel.Box(at.X-8, at.Y-7, 16, 11), 4, palette.Text)
	p.stroke(at, palette.Text, pixel.Pt(-4, 2), pixel.Pt(-5, 7), pixel.Pt(0, 3))
}

func (p pen) switchSign(at pixel.Point, on bool, colour palette.Color) {
	track := pixel.Box(at.X-12, at.Y-7, 24, 14)
	if on {
		p.Rounded(track, 7, colour)
		p.Disc(at.X+5, at.Y, 5, palette.Panel)
	} else {
		p.Plate(track, 7, palette.Panel, colour)
		p.Disc(at.X-5, at.Y, 4, colour)
	}
}

func (p pen) crossSign(at pixel.Point) {
	p.stroke(at, palette.Text, pixel.Pt(-5, -5), pixel.Pt(5, 5))
	p.stroke(at, palette.Text, pixel.Pt(5, -5), pixel.Pt(-5, 5))
}

func (p pen) stopSign(at pixel.Point) { p.Rounded(pixel.Box(at.X-6, at.Y-6, 12, 12), 2, palette.Text) }

func (p pen) holdSign(at pixel.Point) {
	p.stroke(at, palette.Text, pixel.Pt(-6, -6), pixel.Pt(6, -6), pixel.Pt(6, 2), pixel.Pt(0, 8), pixel.Pt(-6, 2), pixel.Pt(-6, -6))
}

func (p pen) patrolSign(at pixel.Point) {
	p.stroke(at, palette.Text, pixel.Pt(-8, 0), pixel.Pt(8, 0))
	p.chevron(at.Add(pixel.Pt(7, 0)), 0, palette.Text)
	p.chevron(at.Add(pixel.Pt(-7, 0)), math.Pi, palette.Text)
}

func (p pen) nextSign(at pixel.Point) {
	p.chevron(at.Add(pixel.Pt(-3, 0)), 0, palette.Text)
	p.chevron(at.Add(pixel.Pt(3, 0)), 0, palette.Text)
}

func (p pen) repeatSign(at pixel.Point) {
	const radius = 6.5
	p.Batch.Arc(at.Scale(p.Scale), radius*p.Scale, 0, 1.5*math.Pi, 1.8*p.Scale, palette.Text)
	p.chevron(at.Add(pixel.Pt(1, -radius)), 0, palette.Text)
}
