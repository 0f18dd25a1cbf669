// Package camera maps between places on the map, in tiles, and on the screen.
package camera

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/pixel"
)

// How many tiles are seen along the shorter side of the viewport. Zoom is kept
// this way so that resizing the window, or turning a phone, shows no more and no less.
const (
	defaultSpan = 20
	closestSpan = 8
	widestSpan  = 64
)

const (
	sceneShape   = 1.2 // a scene's width, in heights
	zoomPerNotch = 1.15
	scrollSpeed  = 1.4 // viewport heights a second
	overhang     = 0.2 // how far the view may pass the map's edge, in viewport heights
)

// Tiles returns a place of the rules as a place to draw.
func Tiles(v game.Vec) predict.Vec { return predict.Vec{X: v.X.Tiles(), Y: v.Y.Tiles()} }

// Camera looks straight down on a part of the map.
type Camera struct {
	// Covered is how many pixels deep the panels along the top or the bottom are, so
	// that the view can go far enough to bring any edge of the map clear of them.
	Covered float64
	// Halved says that the view is drawn twice, side by side, so that it can go
	// far enough to bring the map's edges into the narrower parts.
	Halved bool

	viewport pixel.Rect
	mapSize  predict.Vec
	centre   predict.Vec
	span     float64
	side     float64 // the pixels that show span
	framed   bool    // it shows a scene, which is wider than it is high
}

// New returns a camera at the default zoom. Call [Camera.Fit] before using it.
func New() *Camera { return &Camera{span: defaultSpan} }

// Fit sets the part of the screen that the camera fills, and the map's size in tiles.
func (c *Camera) Fit(viewport pixel.Rect, mapSize predict.Vec) {
	c.viewport, c.mapSize = viewport, mapSize
	across := viewport.Size().X
	if c.framed {
		across /= sceneShape
	}
	c.side = min(viewport.Size().Y, across)
	c.LookAt(c.centre)
}

// In returns a camera on the same place that fills only a part of the viewport.
// It stands a little farther back, to make up for what is cut off.
func (c *Camera) In(part pixel.Rect) *Camera {
	const back = 1.25
	return &Camera{viewport: part, mapSize: c.mapSize, centre: c.centre, span: c.span * back, side: c.side}
}

// Pane returns a camera on the same place that fills one pane of several, and shows the middle of what this one does, whatever the pane's shape.
func (c *Camera) Pane(part pixel.Rect) *Camera {
	const across, down = 1.1, 0.525 // the least that it shows, in spans
	scale := min(part.Size().X/across, part.Size().Y/down) / c.span
	return &Camera{viewport: part, mapSize: c.mapSize, centre: c.centre, span: part.Size().Y / scale, side: part.Size().Y}
}

// Shows reports whether a place is in the viewport.
func (c *Camera) Shows(p predict.Vec) bool { return c.viewport.Contains(c.ToScreen(p)) }

// Viewport returns the part of the screen that the camera fills.
func (c *Camera) Viewport() pixel.Rect { return c.viewport }

// Scale returns the pixels to a tile.
func (c *Camera) Scale() float64 { return c.side / c.span }

// origin is where the map's corner is on screen. It is a whole number of
// pixels, so that the unfiltered ground does not shimmer as it scrolls.
func (c *Camera) origin() pixel.Point {
	return c.viewport.Centre().Sub(pixel.Point(c.centre).Scale(c.Scale())).Round()
}

// ToScreen returns where a place on the map is drawn.
func (c *Camera) ToScreen(p predict.Vec) pixel.Point {
	return c.origin().Add(pixel.Point(p).Scale(c.Scale()))
}

// ToMap returns the place that is drawn at a point.
func (c *Camera) ToMap(p pixel.Point) predict.Vec {
	return predict.Vec(p.Sub(c.origin()).Scale(1 / c.Scale()))
}

// LookAt centres the view on a place, or as near as the map's edges allow.
func (c *Camera) LookAt(p predict.Vec) {
	half := c.viewport.Size().Scale(0.5 / c.Scale())
	if c.Halved {
		half.X /= 2
	}
	beyond := max(overhang*c.span, c.Covered/c.Scale()+1)
	keep := func(at, half, side float64) float64 {
		margin := min(half-beyond, side/2)
		return min(max(at, margin), side-margin)
	}
	c.centre = predict.Vec{X: keep(p.X, half.X, c.mapSize.X), Y: keep(p.Y, half.Y, c.mapSize.Y)}
}

// Reset looks at a scene from the default zoom, or from further back if the viewport is too narrow for one.
func (c *Camera) Reset(p predict.Vec) {
	c.span, c.centre, c.framed = defaultSpan, p, true
	c.Fit(c.viewport, c.mapSize)
}

// Drag moves the map across the screen.
func (c *Camera) Drag(by pixel.Point) {
	c.LookAt(c.centre.Sub(predict.Vec(by).Scale(1 / c.Scale())))
}

// Scroll moves the view in a direction, of any length, for a time.
func (c *Camera) Scroll(direction pixel.Point, d time.Duration) {
	if length := direction.Len(); length > 0 {
		c.Drag(direction.Scale(-scrollSpeed * c.viewport.Size().Y * d.Seconds() / length))
	}
}

// Zoom moves in by notches of the wheel, or out if negative, and keeps what is at a point there.
func (c *Camera) Zoom(notches float64, at pixel.Point) {
	c.Pinch(at, at, math.Pow(zoomPerNotch, notches))
}

// Pinch magnifies the map, and moves what was at one point to another.
func (c *Camera) Pinch(from, to pixel.Point, times float64) {
	before := c.ToMap(from)
	c.span = min(max(c.span/times, closestSpan), widestSpan)
	c.LookAt(c.centre.Add(before.Sub(c.ToMap(to))))
}
