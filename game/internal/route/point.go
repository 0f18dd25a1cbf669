package route

import "cmp"

const (
	// Tile is the side of one tile, in the unit of a [Point].
	Tile = 1 << tileShift
	// Clearance is the half-side of the square that a walker is to walls.
	// The square may touch a wall, but not overlap it.
	Clearance = 96

	tileShift = 8
	// leeway is how far from the centre of an open tile, on each axis, a walker
	// fits whatever surrounds the tile. That square is the tile's core.
	leeway = Tile/2 - Clearance
)

// Point is a place or a displacement, in 1/256 of a tile.
type Point struct{ X, Y int32 }

func (p Point) add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

func (p Point) sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// cross is positive if q points clockwise of p, as seen on screen.
func (p Point) cross(q Point) int64 { return int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) }

// extent returns the length of p on its longer axis.
func (p Point) extent() int32 { return max(abs(p.X), abs(p.Y)) }

// withExtent returns p, which is not zero, scaled to extent n. It rounds away
// from zero.
func (p Point) withExtent(n int32) Point {
	e := p.extent()
	return Point{sign(p.X) * ((abs(p.X)*n + e - 1) / e), sign(p.Y) * ((abs(p.Y)*n + e - 1) / e)}
}

// gap returns the squared distance to q. One of the two may be anywhere, so
// long as the other is on a map.
func (p Point) gap(q Point) uint64 {
	dx, dy := int64(p.X)-int64(q.X), int64(p.Y)-int64(q.Y)
	return uint64(dx*dx) + uint64(dy*dy)
}

func (p Point) clamp(lo, hi Point) Point {
	return Point{min(max(p.X, lo.X), hi.X), min(max(p.Y, lo.Y), hi.Y)}
}

func (p Point) tile() tile { return tile{p.X >> tileShift, p.Y >> tileShift} }

func abs(n int32) int32 { return max(n, -n) }

func sign(n int32) int32 { return int32(cmp.Compare(n, 0)) }
