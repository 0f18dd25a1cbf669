// Package pixel is geometry on the screen, in device pixels. It has types of its
// own so that a place on the screen is never mistaken for a place on the map.
package pixel

import "math"

// Point is a place, a displacement or a size. X runs right and Y runs down.
type Point struct{ X, Y float64 }

// Pt returns Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns p * k.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len returns the length of p.
func (p Point) Len() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Round returns the nearest corner between pixels, where an edge is sharp.
func (p Point) Round() Point { return Point{math.Round(p.X), math.Round(p.Y)} }

// Rect is an upright rectangle that includes Min and excludes Max.
type Rect struct{ Min, Max Point }

// Box returns the rectangle with its top left corner at (x, y).
func Box(x, y, width, height float64) Rect { return Rect{Point{x, y}, Point{x + width, y + height}} }

// Span returns the rectangle that has p and q as opposite corners.
func Span(p, q Point) Rect {
	return Rect{Point{min(p.X, q.X), min(p.Y, q.Y)}, Point{max(p.X, q.X), max(p.Y, q.Y)}}
}

// Size returns the width and height of r.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Grow returns r with each side moved out by d.
func (r Rect) Grow(d float64) Rect { return Rect{r.Min.Sub(Point{d, d}), r.Max.Add(Point{d, d})} }

// Contains reports whether p is in r.
func (r Rect) Contains(p Point) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and s meet.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y }

// Centre returns the middle of r.
func (r Rect) Centre() Point { return r.Min.Add(r.Max).Scale(0.5) }

// Add returns r moved by p.
func (r Rect) Add(p Point) Rect { return Rect{r.Min.Add(p), r.Max.Add(p)} }

// Clamp returns the point of r, or of its edge, that is nearest to p.
func (r Rect) Clamp(p Point) Point {
	return Point{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}
