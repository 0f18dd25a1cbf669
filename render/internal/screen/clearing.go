package screen

import (
	"slices"

	"example.com/headstart/render/internal/pixel"
)

// Lengths of the HUD's, in points: between a card and the window's edge, and between two cards.
const hudMargin, hudGap = 8, 4

// KeepClearOf says where the HUD has its panels, in pixels, so that the roster and the chat can lie between them.
func (s *Screens) KeepClearOf(panels []pixel.Rect) { s.panels = panels }

// clearing is a window and what is in it already, in points.
type clearing struct {
	room  pixel.Rect
	taken []pixel.Rect
}

// newClearing starts a sheet that is the whole window, at the scale of the HUD.
func newClearing(f *form, panels []pixel.Rect) *clearing {
	f.pen.Theme, f.origin = f.theme, pixel.Point{}
	c := &clearing{room: pixel.Rect{Max: f.window.Scale(1 / f.pen.Scale)}.Grow(-hudMargin)}
	for _, r := range panels {
		c.taken = append(c.taken, pixel.Rect{Min: r.Min.Scale(1 / f.pen.Scale), Max: r.Max.Scale(1 / f.pen.Scale)})
	}
	return c
}

// slide moves a box one way until it meets nothing, and reports whether it is then still in the window.
func (c *clearing) slide(box pixel.Rect, past func(box, other pixel.Rect) pixel.Point) (pixel.Rect, bool) {
	for i := slices.IndexFunc(c.taken, box.Overlaps); i >= 0; i = slices.IndexFunc(c.taken, box.Overlaps) {
		box = box.Add(past(box, c.taken[i]))
	}
	return box, box.Min.X >= c.room.Min.X && box.Max.Y <= c.room.Max.Y
}

func downward(box, other pixel.Rect) pixel.Point { return pixel.Pt(0, other.Max.Y+hudGap-box.Min.Y) }
func leftward(box, other pixel.Rect) pixel.Point { return pixel.Pt(other.Min.X-hudGap-box.Max.X, 0) }

// ceiling returns how far up a box could grow.
func (c *clearing) ceiling(box pixel.Rect) float64 {
	y, above := c.room.Min.Y, pixel.Rect{Min: pixel.Pt(box.Min.X, 0), Max: pixel.Pt(box.Max.X, box.Min.Y)}
	for _, r := range c.taken {
		if r.Overlaps(above) {
			y = max(y, r.Max.Y+hudGap)
		}
	}
	return min(y, box.Min.Y)
}
