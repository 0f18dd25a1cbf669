package render

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// viewpoint is the camera, what moves it, and the sides that it is divided into.
type viewpoint struct {
	*frame
	*camera.Camera
	dragging func() bool // reports whether a box is being drawn

	pilot      camera.Pilot
	edgeScroll bool // the screen's edge scrolls the view
	panning    bool // the left button went down on the minimap, and is still down
	centred    bool // the camera has found the player's units

	sides   []side
	side    int              // that the cursor is on
	effects [2]field.Effects // for each side
	// panes are the cameras of the view side by side, or nil. The first is then the only side's.
	panes []*camera.Camera
}

// side is one view of the match, and the part of the window that shows it. There
// is one or, in a split view, a second that is never predicted. Both show the
// same place and take the same clicks.
type side struct {
	view    *online.View
	camera  *camera.Camera
	effects *field.Effects
}

// target is a place on the map, and the enemy there or 0.
type target struct {
	place predict.Vec
	enemy game.UnitID
}

// pan takes a left click on the minimap out of the input, and follows it until it is let go.
func (v *viewpoint) pan(in *input.State) {
	if v.over(hud.Minimap) && in.Left.Pressed {
		v.panning, in.Left.Pressed = true, false
	}
	if v.panning {
		v.LookAt(v.layout.Map.ToMap(in.Cursor))
		v.panning = in.Left.Down
	}
}

// steer moves the camera.
func (v *viewpoint) steer(in input.State, viewport pixel.Rect, elapsed time.Duration) {
	v.Covered = v.layout.Depth()
	v.Fit(v.layout.Scene(viewport), mapSize(v.view))
	if !v.centred {
		v.centre()
	}
	if !v.over(hud.Field) {
		in.Wheel = 0
	}
	if in.Wheel != 0 && v.Halved && v.sides != nil { // about the place that the cursor is on in its own side
		on := v.pointed().camera
		v.Zoom(in.Wheel, v.ToScreen(on.ToMap(in.Cursor)))
		in.Wheel = 0
	}
	if p := &in.Pinch; p.Spread != 0 && v.Halved && v.sides != nil {
		on := v.cameraAt(p.From)
		p.From, p.To = v.ToScreen(on.ToMap(p.From)), v.ToScreen(on.ToMap(p.To))
	}
	v.pilot.IgnoreEdge = !v.edgeScroll || v.panning
	v.pilot.Steer(v.Camera, &in, elapsed)
}

// centre looks at the player's units, if they have arrived.
func (v *viewpoint) centre() {
	var sum predict.Vec
	count := 0.0
	for i := range v.view.Units {
		if u := &v.view.Units[i]; u.Player == v.view.Player {
			sum, count = sum.Add(u.Pos), count+1
		}
	}
	if v.centred = count > 0; v.centred {
		v.LookAt(sum.Scale(1 / count))
	}
}

// divide sets the sides for a new view, which may be one of three panes.
func (v *viewpoint) divide(threefold bool) {
	if v.panes = nil; threefold {
		for i := range hud.Panes {
			v.panes = append(v.panes, v.Pane(v.layout.Pane(i, v.Viewport())))
		}
		v.Halved, v.sides = true, append(v.sides[:0], side{v.view, v.panes[hud.OwnPane], &v.effects[0]})
		return
	}
	other := v.view.Unpredicted
	if v.Halved = other != nil; other == nil {
		v.sides = append(v.sides[:0], side{v.view, v.Camera, &v.effects[0]})
		return
	}
	left, right := v.Viewport(), v.Viewport()
	left.Max.X = math.Round(left.Centre().X)
	right.Min.X = left.Max.X
	v.sides = append(v.sides[:0], side{v.view, v.In(left), &v.effects[0]}, side{other, v.In(right), &v.effects[1]})
}

// pointed returns the side that the cursor is on or, during a drag, the one that it began on.
func (v *viewpoint) pointed() side {
	if !v.dragging() {
		v.side = 0
		if len(v.sides) > 1 && v.sides[1].camera.Viewport().Contains(v.cursor) {
			v.side = 1
		} else if v.panes != nil {
			v.side = max(v.paneAt(v.cursor), 0)
		}
	}
	if v.panes != nil { // a click in any of them means that place on the player's own screen
		return side{v.view, v.panes[v.side], &v.effects[0]}
	}
	return v.sides[min(v.side, len(v.sides)-1)]
}

// cameraAt returns the camera of the side or the pane that a point is in.
func (v *viewpoint) cameraAt(p pixel.Point) *camera.Camera {
	if v.panes != nil {
		return v.panes[max(v.paneAt(p), 0)]
	}
	return v.sides[max(slices.IndexFunc(v.sides, func(s side) bool { return s.camera.Viewport().Contains(p) }), 0)].camera
}

// paneAt returns which pane a point is in, or -1.
func (v *viewpoint) paneAt(p pixel.Point) int {
	return slices.IndexFunc(v.panes, func(c *camera.Camera) bool { return c.Viewport().Contains(p) })
}

// target returns what is under the cursor. A minimap is too coarse to pick an enemy on.
func (v *viewpoint) target() target {
	if v.over(hud.Minimap) {
		return target{place: v.layout.Map.ToMap(v.cursor)}
	}
	on := v.pointed()
	place := on.camera.ToMap(v.cursor)
	return target{place, selection.Enemy(on.view, place)}
}

// inSight reports whether a place is on screen, and under no panel.
func (v *viewpoint) inSight(place predict.Vec) bool {
	c := v.sides[0].camera
	part, _ := v.layout.At(c.ToScreen(place))
	return part == hud.Field && c.Shows(place)
}

// mark shows an order on every side.
func (v *viewpoint) mark(order game.Order) {
	for _, s := range v.sides {
		s.effects.Order(order, s.view, v.played)
	}
}
