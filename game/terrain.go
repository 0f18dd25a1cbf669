package game

import "fmt"

// MaxMapSide is the most tiles that a map has each way.
const MaxMapSide = 1024

// Terrain is the ground of a match. It never changes, and is safe to share
// between goroutines.
type Terrain struct {
	width, height int
}

// NewTerrain returns open ground of the given size in tiles.
func NewTerrain(width, height int) (*Terrain, error) {
	if width < 1 || height < 1 || width > MaxMapSide || height > MaxMapSide {
		return nil, fmt.Errorf("a map of %d x %d tiles: each side must be from 1 to %d", width, height, MaxMapSide)
	}
	return &Terrain{width: width, height: height}, nil
}

// Size returns the map's width and height in tiles.
func (t *Terrain) Size() (width, height int) { return t.width, t.height }

// Contains reports whether p is on the map.
func (t *Terrain) Contains(p Vec) bool { return p == t.clamp(p, 0) }

// clamp returns the place nearest to p where a body of the given radius is wholly on the map.
func (t *Terrain) clamp(p Vec, radius Fixed) Vec {
	return Vec{
		min(max(p.X, radius), Fixed(t.width)*Tile-radius),
		min(max(p.Y, radius), Fixed(t.height)*Tile-radius),
	}
}
