package game

import "example.com/headstart/game/internal/route"

// maxCorners bounds the way that a [Router] gives.
const maxCorners = 16

// Router tells an onlooker which way a unit must have walked. It is not safe for concurrent use.
type Router struct {
	terrain *Terrain
	planner *route.Planner
}

// NewRouter returns a router for a terrain.
func NewRouter(t *Terrain) *Router { return &Router{t, route.NewPlanner(t.walls)} }

// Way appends the corners of the route between two places, both ends included.
// It crosses no wall. If there is no such route, or a very winding one, it stops short.
func (r *Router) Way(way []Vec, from, to Vec) []Vec {
	from = r.terrain.Nearest(from)
	to = r.terrain.reachable(from, to)
	way = append(way, from)
	for range maxCorners {
		if from == to {
			break
		}
		from = vecOf(r.planner.Next(from.point(), to.point()))
		way = append(way, from)
	}
	return way
}
