package game

import (
	"fmt"

	"example.com/headstart/game/internal/route"
)

// MaxMapSide is the most tiles that a map has each way.
const MaxMapSide = 1024

// Terrain is the ground of a match, and its walls, which stop units, sight and
// shots. It never changes, and is safe to share between goroutines, but for [Terrain.Way]
// and the movers on it: those share a cache of routes. A [World] takes a cache of its own.
type Terrain struct {
	width, height int
	walls         *route.Map
	routes        *route.Planner
}

// NewTerrain returns ground of the given size in tiles. wall says which tiles
// are walls; if it is nil, none is.
func NewTerrain(width, height int, wall func(x, y int) bool) (*Terrain, error) {
	if width < 1 || height < 1 || width > MaxMapSide || height > MaxMapSide {
		return nil, fmt.Errorf("a map of %d x %d tiles: each side must be from 1 to %d", width, height, MaxMapSide)
	}
	if wall == nil {
		wall = func(int, int) bool { return false }
	}
	return Terrain{width: width, height: height, walls: route.NewMap(width, height, wall)}.fresh(), nil
}

// fresh returns the same ground, with an empty cache.
func (t Terrain) fresh() *Terrain {
	t.routes = route.NewPlanner(t.walls)
	return &t
}

// Size returns the map's width and height in tiles.
func (t *Terrain) Size() (width, height int) { return t.width, t.height }

// Wall reports whether a tile is a wall. All tiles off the map are.
func (t *Terrain) Wall(x, y int) bool { return t.walls.Wall(x, y) }

// Contains reports whether p is on the map.
func (t *Terrain) Contains(p Vec) bool { return p == t.Clamp(p) }

// Fits reports whether a unit can stand at p, clear of every wall.
func (t *Terrain) Fits(p Vec) bool { return t.Contains(p) && t.walls.Fits(p.point()) }

// Nearest returns the place nearest to p where a unit fits.
func (t *Terrain) Nearest(p Vec) Vec { return vecOf(t.walls.Nearest(t.Clamp(p).point())) }

// Sees reports whether no wall stands between two places on the map.
func (t *Terrain) Sees(a, b Vec) bool { return t.walls.Sees(a.point(), b.point()) }

// Clamp returns the place on the map that is nearest to p.
func (t *Terrain) Clamp(p Vec) Vec {
	return Vec{min(max(p.X, 0), Fixed(t.width)*Tile), min(max(p.Y, 0), Fixed(t.height)*Tile)}
}

// Clear reports whether a unit can walk straight from a to b.
func (t *Terrain) Clear(a, b Vec) bool { return t.walls.Clear(a.point(), b.point()) }

// Joins reports whether a unit can walk from a to b, by any way.
func (t *Terrain) Joins(a, b Vec) bool { return t.walls.Joins(a.point(), b.point()) }

// reachable returns the place nearest to goal that a unit at from can get to. If
// that is not goal, finding it takes a search, which a group should share.
func (t *Terrain) reachable(from, goal Vec) Vec {
	return vecOf(t.walls.Reachable(from.point(), t.Nearest(goal).point()))
}

// next returns the point to walk straight at, on the route from one place to another.
func (t *Terrain) next(from, goal Vec) Vec { return vecOf(t.routes.Next(from.point(), goal.point())) }

// distance returns the length of the route between two places that are joined.
func (t *Terrain) distance(from, goal Vec) route.Distance {
	return t.routes.Distance(from.point(), goal.point())
}

// slide returns where a step from p ends, as the walls allow.
func (t *Terrain) slide(p, step Vec) Vec { return vecOf(t.walls.Slide(p.point(), step.point())) }

func (v Vec) point() route.Point { return route.Point{X: int32(v.X), Y: int32(v.Y)} }
func vecOf(p route.Point) Vec    { return Vec{Fixed(p.X), Fixed(p.Y)} }
