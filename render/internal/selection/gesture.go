package selection

import (
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

// dragShare is how far the cursor must go for a click to become a box, as a
// share of the viewport's height.
const dragShare = 0.007

// Gesture turns the left button into clicks and boxes.
type Gesture struct {
	down, dragging bool
	// The corners are on the map, so that a box stays put while the view scrolls.
	anchor, reach predict.Vec
}

// Update applies one frame's input to a selection. The view and the camera
// must be those that the player was looking at.
func (g *Gesture) Update(s *Selection, in *input.State, v *client.View, c *camera.Camera) {
	g.reach = c.ToMap(in.Cursor)
	if g.down {
		g.dragging = g.dragging || c.ToScreen(g.anchor).Sub(in.Cursor).Len() > dragShare*c.Viewport().Size().Y
		if in.Left.Released || !in.Left.Down {
			g.finish(s, v, in.Shift)
		}
	}
	if in.Left.Pressed {
		g.down, g.anchor = true, g.reach
		if !in.Left.Down {
			g.finish(s, v, in.Shift)
		}
	}
}

func (g *Gesture) finish(s *Selection, v *client.View, shift bool) {
	if g.dragging {
		s.Box(v, g.anchor, g.reach, shift)
	} else {
		s.Click(v, g.reach, shift)
	}
	g.down, g.dragging = false, false
}

// Box returns the box that is being dragged, if one is.
func (g *Gesture) Box(c *camera.Camera) (box pixel.Rect, dragging bool) {
	return pixel.Span(c.ToScreen(g.anchor).Round(), c.ToScreen(g.reach).Round()), g.dragging
}
