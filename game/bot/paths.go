package bot

import (
	"cmp"
	"math"
	"slices"

	"example.com/headstart/game"
)

// walk is a walking distance, in half tiles. A diagonal step counts as three.
type walk uint16

const (
	halfTile         = game.Tile / 2
	unreachable walk = math.MaxUint16
)

type tile struct{ x, y int }

var steps = [...]tile{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func tileOf(p game.Vec) tile { return tile{int(p.X / game.Tile), int(p.Y / game.Tile)} }

func (t tile) centre() game.Vec {
	return game.Vec{X: game.Fixed(t.x)*game.Tile + halfTile, Y: game.Fixed(t.y)*game.Tile + halfTile}
}

// paths is a bot's rough sense of the way to one place, from anywhere. Units find
// their own exact routes; this is for weighing goals and pacing a march.
type paths struct {
	terrain *game.Terrain
	goal    game.Vec
	width   int
	left    []walk // from each tile, row by row
}

func newPaths(terrain *game.Terrain, goal game.Vec) *paths {
	width, height := terrain.Size()
	p := &paths{terrain: terrain, goal: goal, width: width, left: slices.Repeat([]walk{unreachable}, width*height)}
	first := tileOf(terrain.Nearest(goal))
	*p.at(first) = 0
	for queue := []tile{first}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, step := range steps {
			if i := (from.y+step.y)*width + from.x + step.x; i >= 0 && i < len(p.left) && p.left[i] <= *p.at(from)+2 {
				continue // most steps can be no shorter, and need no look at the walls
			}
			if to, cost, ok := p.step(from, step); ok && int(*p.at(from))+int(cost) < int(*p.at(to)) {
				*p.at(to) = *p.at(from) + cost
				queue = append(queue, to)
			}
		}
	}
	return p
}

func (p *paths) at(t tile) *walk { return &p.left[t.y*p.width+t.x] }

// step returns where a step leads, unless it enters a wall or cuts a corner.
func (p *paths) step(from, step tile) (to tile, cost walk, ok bool) {
	to = tile{from.x + step.x, from.y + step.y}
	if step.x == 0 || step.y == 0 {
		return to, 2, !p.terrain.Wall(to.x, to.y)
	}
	return to, 3, !p.terrain.Wall(to.x, to.y) && !p.terrain.Wall(from.x, to.y) && !p.terrain.Wall(to.x, from.y)
}

// distance returns how far a unit at from has to walk.
func (p *paths) distance(from game.Vec) game.Fixed { return game.Fixed(*p.at(tileOf(from))) * halfTile }

// ahead returns where a unit at from will be when it has walked so far.
func (p *paths) ahead(from game.Vec, far game.Fixed) game.Vec {
	left := p.distance(from) - far
	if left <= 0 || *p.at(tileOf(from)) == unreachable {
		return p.goal
	}
	for p.distance(from) > left {
		from = p.next(tileOf(from)).centre()
	}
	return from
}

// next returns the best step from a tile. Ties go to the straightest and then to
// the right hand, never to a point of the compass, which would favour some seats.
func (p *paths) next(from tile) tile {
	best, way := from, p.goal.Sub(from.centre())
	var bestOn, bestRight int
	for _, step := range steps {
		to, cost, ok := p.step(from, step)
		if !ok || *p.at(to)+cost != *p.at(from) {
			continue
		}
		on := (step.x*int(way.X) + step.y*int(way.Y)) * 6 / int(cost)
		right := step.y*int(way.X) - step.x*int(way.Y)
		if best == from || cmp.Or(cmp.Compare(on, bestOn), cmp.Compare(right, bestRight)) > 0 {
			best, bestOn, bestRight = to, on, right
		}
	}
	return best
}
