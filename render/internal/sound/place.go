package sound

import (
	"math"

	"example.com/headstart/render/internal/pixel"
)

const (
	// widestPan stops short of one ear alone, which is tiring in headphones.
	widestPan = 0.75
	// earshot is how far beyond the viewport the field is heard, in viewport heights.
	earshot = 1.0
)

// place is where a sound comes from.
type place struct {
	pan      float64 // from -1, at the left, to 1
	loudness float64 // from 0 to 1
}

var ahead = place{loudness: 1}

// placeOf returns how something drawn at a point is heard.
func placeOf(at pixel.Point, viewport pixel.Rect) place {
	half := viewport.Size().Scale(0.5)
	off := at.Sub(viewport.Min).Sub(half)
	beyond := pixel.Pt(max(math.Abs(off.X)-half.X, 0), max(math.Abs(off.Y)-half.Y, 0)).Len()
	near := max(1-beyond/(2*half.Y*earshot), 0)
	return place{pan: widestPan * min(max(off.X/half.X, -1), 1), loudness: near * near}
}

// gains keeps the power the same at any pan, and gives each ear 1 straight ahead.
func (p place) gains() (left, right float64) {
	return p.loudness * math.Sqrt(1-p.pan), p.loudness * math.Sqrt(1+p.pan)
}
