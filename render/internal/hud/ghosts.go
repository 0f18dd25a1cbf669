package hud

import (
	"math"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const legendHeight, flatLegendWidth, flatLegendHeight = 60, 352, 36

// legend names the colours of the ghosts.
type legend struct{ team palette.Color }

func legendFor(s *State) legend { return legend{s.Teams().Of(s.View.Player)} }

func (l legend) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	for i, key := range [...]swatch{
		{say.Text("ghosts.host"), palette.Host}, {say.Text("ghosts.prediction"), palette.Predicted}, {say.Text("ghosts.drawn"), l.team},
		{say.Text("ghosts.accepted"), palette.Accepted}, {say.Text("ghosts.smooth"), palette.Smooth}, {say.Text("ghosts.hard"), palette.Hard},
	} {
		x, y := inset+110*float64(i/3), 14+16*float64(i%3)
		if p.Touch { // in two rows, where height is scarce
			x, y = inset+[...]float64{0, 0.4, 0.72}[i%3]*(size.X-2*inset), 10.5+15*float64(i/3)
		}
		if i < 3 {
			p.Disc(x+5, y, 3.5, key.colour)
		} else {
			p.Rounded(pixel.Box(x, y-1.5, 10, 3), 1, key.colour)
		}
		p.Text(x+15, y, key.words, ui.Style{Size: 11, Colour: palette.Text})
	}
}

// tag names a mark on the field.
type tag swatch

func (t tag) Draw(p *ui.Pen, size pixel.Point) {
	p.Plate(pixel.Rect{Max: size}, 4, palette.Panel, t.colour.Shade(0.7))
	p.Text(7, size.Y/2, t.words, smallValue.In(t.colour))
}

// drawRewind names the three places of a shot's target. They often coincide, so
// the tags stand in a column beside them all, each with a line to its own.
func (h *HUD) drawRewind(screen paint.Target, v *online.View, c *camera.Camera, strength float64) {
	r := &v.Rewind
	judged := say.ID("ghosts.tested")
	switch {
	case r.Rewound == r.Actual:
	case r.Shooter == v.Player:
		judged = "ghosts.rewound"
	default:
		judged = "ghosts.rewound_for_shooter"
	}
	places := [...]predict.Vec{r.Seen, r.Rewound, r.Actual}
	tags := [...]tag{
		{say.Text("ghosts.you_saw"), palette.White},
		{say.Text(judged, instrument.Outcome(r.Hit)), palette.Rewound},
		{say.Text("ghosts.really"), palette.Host},
	}

	// The column stands away from the shooter, and off the line that a target which has
	// run across its aim is still on. Its tags go down in the order of their marks.
	scale, away := h.pen.Scale, math.Copysign(1, r.Rewound.X-r.From.X)
	edge, middle := c.ToScreen(r.Seen).X, 0.0
	for _, place := range places {
		edge, middle = away*max(away*edge, away*c.ToScreen(place).X), middle+c.ToScreen(place).Y/3
	}
	middle += math.Copysign(56*scale, r.Rewound.Y-r.From.Y)
	for i, place := range places {
		rank := 0.0
		for j, other := range places {
			if gap := place.Y - other.Y; gap > 0.25 || gap > -0.25 && j < i {
				rank++
			}
		}
		mark, size := c.ToScreen(place), pixel.Pt(math.Ceil(h.pen.Width(tags[i].words, smallValue))+14, 20)
		if !c.Viewport().Contains(mark) {
			continue
		}
		anchor := pixel.Pt(edge+away*46*scale, middle+(rank-1)*24*scale)
		colour := tags[i].colour.Fade(0.7 * strength)
		h.pen.Batch.Line(mark, anchor, h.pen.Hair(), colour.Fade(0.3), colour)
		h.pen.Batch.Flush(screen, paint.Smooth)
		corner := anchor.Sub(pixel.Pt(size.X*(1-away)/2, size.Y/2).Scale(scale))
		corner.X = max(min(corner.X, c.Viewport().Max.X-size.X*scale), c.Viewport().Min.X) // a phone is narrow
		h.tags[i].Show(screen, h.pen, tags[i], size, corner, strength)
	}
}
