package selection

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

// dragShare is how far the cursor must go for a click to become a box, as a
// share of the viewport's height.
const dragShare = 0.007

// DoubleTime is the longest that a double click, or a double tap of a key, takes.
const DoubleTime = 400 * time.Millisecond

// habitTime is how long after a key the click that usually follows it may still come.
const habitTime = 800 * time.Millisecond

// Gesture turns the left button into clicks, double clicks and boxes.
type Gesture struct {
	down, dragging bool
	// The corners are on the map, so that a box stays put while the view scrolls.
	anchor, reach predict.Vec

	clicked   game.UnitID
	clickedAt time.Time

	excused      bool // the click that is under way
	excusedUntil time.Time
}

// Excuse has the next click do nothing, if it comes at once and is no box. It is
// for when the player is likely to be clicking for an order that no longer wants one.
func (g *Gesture) Excuse(now time.Time) { g.excusedUntil = now.Add(habitTime) }

// Update applies one frame's input to a selection, and reports whether a gesture
// ended. The view and the camera must be those that the player was looking at.
func (g *Gesture) Update(s *Selection, in *input.State, v *online.View, c *camera.Camera, now time.Time) (ended bool) {
	g.reach = c.ToMap(in.Cursor)
	if g.down {
		g.dragging = g.dragging || c.ToScreen(g.anchor).Sub(in.Cursor).Len() > dragShare*c.Viewport().Size().Y
		if in.Left.Released || !in.Left.Down {
			ended = g.finish(s, in, v, c, now)
		}
	}
	if in.Left.Pressed {
		g.down, g.anchor = true, g.reach
		g.excused, g.excusedUntil = now.Before(g.excusedUntil), time.Time{}
		if !in.Left.Down {
			ended = g.finish(s, in, v, c, now) || ended
		}
	}
	return ended
}

// Down reports whether a gesture is under way.
func (g *Gesture) Down() bool { return g.down }

// Drop abandons the gesture, and leaves the selection as it is.
func (g *Gesture) Drop() { g.down, g.dragging = false, false }

func (g *Gesture) finish(s *Selection, in *input.State, v *online.View, c *camera.Camera, now time.Time) (applied bool) {
	defer g.Drop()
	if g.excused && !g.dragging && !in.Finger {
		return false
	}
	picked := Pick(v, g.reach)
	double := picked == g.clicked && now.Sub(g.clickedAt) <= DoubleTime
	if in.Finger { // which goes by the touches' own times
		double = in.Stroke == input.SecondTap
	}
	switch u := v.Find(picked); {
	case g.dragging:
		s.Box(v, g.anchor, g.reach, in.Shift)
		picked = 0
	case u != nil && u.Player == v.Player && (double || in.Ctrl):
		s.Kind(v, u.Kind, c.ToMap(c.Viewport().Min), c.ToMap(c.Viewport().Max), in.Shift)
	default:
		s.Click(v, g.reach, in.Shift)
	}
	g.clicked, g.clickedAt = picked, now
	return true
}

// Box returns the box that is being dragged, if one is.
func (g *Gesture) Box(c *camera.Camera) (box pixel.Rect, dragging bool) {
	return pixel.Span(c.ToScreen(g.anchor).Round(), c.ToScreen(g.reach).Round()), g.dragging
}
