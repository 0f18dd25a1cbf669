package camera

import (
	"time"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

const (
	// edgeShare is the width of the strip that scrolls, as a share of the viewport's height.
	edgeShare = 0.01
	// longestStep keeps the view from leaping after a stall.
	longestStep = 100 * time.Millisecond
)

// Pilot moves a camera by the arrows, the screen's edge, the middle button, the wheel and two fingers.
type Pilot struct {
	// IgnoreEdge keeps the screen's edge from scrolling the view.
	IgnoreEdge bool

	cursor pixel.Point
	seen   bool // cursor holds a position
	// moved says that the cursor has ever moved. Until then its position may be
	// a default, such as the top left corner, and must not scroll the view.
	moved bool
}

// Steer applies one frame's input, elapsed after the frame before.
func (p *Pilot) Steer(c *Camera, in *input.State, elapsed time.Duration) {
	var motion pixel.Point
	if p.seen {
		motion = in.Cursor.Sub(p.cursor)
	}
	p.cursor, p.seen, p.moved = in.Cursor, true, p.moved || motion != pixel.Point{}

	if in.Wheel != 0 {
		c.Zoom(in.Wheel, in.Cursor)
	}
	if pinch := in.Pinch; pinch.Spread != 0 {
		c.Pinch(pinch.From, pinch.To, pinch.Spread)
	}
	if in.Middle.Down {
		if !in.Middle.Pressed {
			c.Drag(motion)
		}
		return
	}
	direction := pixel.Pt(
		axis(in.Held.Has(input.ScrollLeft), in.Held.Has(input.ScrollRight)),
		axis(in.Held.Has(input.ScrollUp), in.Held.Has(input.ScrollDown)),
	)
	if !p.IgnoreEdge && !in.Finger && p.moved && in.Focused && c.viewport.Contains(in.Cursor) {
		inner := c.viewport.Grow(-edgeShare * c.viewport.Size().Y)
		direction.X += axis(in.Cursor.X < inner.Min.X, in.Cursor.X >= inner.Max.X)
		direction.Y += axis(in.Cursor.Y < inner.Min.Y, in.Cursor.Y >= inner.Max.Y)
	}
	c.Scroll(direction, min(elapsed, longestStep))
}

func axis(back, forth bool) float64 {
	switch {
	case back == forth:
		return 0
	case back:
		return -1
	default:
		return 1
	}
}
