package game

// A route to a new goal is dear on a large map. So a group shares one route, and a
// unit finds its way to anything that it can see without any.

// maxCorners bounds what [Terrain.Way] gives.
const maxCorners = 16

// Way appends the corners of the route between two places, both ends included.
// It crosses no wall. If there is no such route, or a very winding one, it stops short.
func (t *Terrain) Way(way []Vec, from, to Vec) []Vec {
	from = t.Nearest(from)
	to = t.reachable(from, to)
	way = append(way, from)
	for range maxCorners {
		if from == to {
			break
		}
		from = t.next(from, to)
		way = append(way, from)
	}
	return way
}

// way returns the point that u should walk straight at, to get to its destination.
func (m *Mover) way(u *Unit) Vec {
	terrain, place := m.rules.Terrain, u.Destination()
	if u.Bypass.Corner != (Vec{}) {
		return u.Bypass.Corner
	}
	if terrain.Clear(u.Pos, place) {
		u.March.Via = Vec{}
		return place
	}
	if !m.passVia(u) {
		return terrain.next(u.Pos, u.March.Via)
	}
	if u.Offset != (Vec{}) && u.Pos.Within(u.Offset.Len()+2*Tile, place) && terrain.Sees(u.Pos, place) {
		point := terrain.edge(u.Pos, place)
		if terrain.Sees(u.Pos.Add(point.Sub(u.Pos).capped(m.pace(u))), place) {
			return point
		}
		// It would lose sight of its place, turn back to the group's route, and
		// dither between the two. From here on it has a route of its own.
		u.Goal, u.Offset = place, Vec{}
	}
	return terrain.next(u.Pos, u.Goal)
}

// edge returns the point to walk straight at, to get to a place that is in sight.
// A body may catch on a corner that the line of sight clears, but that line runs
// through open tiles, and a body fits down the middle of those.
func (t *Terrain) edge(from, place Vec) Vec {
	way := place.Sub(from)
	if t.Clear(from, from.Add(way.capped(Tile/2))) {
		return place
	}
	centre := from.tileCentre()
	if centre == place.tileCentre() {
		return centre
	}
	// Mirrored so that the line runs right and down, it leaves by the side that it meets first.
	sign := Vec{way.X>>31 | 1, way.Y>>31 | 1}
	room := Vec{Tile/2 + (centre.X-from.X)*sign.X, Tile/2 + (centre.Y-from.Y)*sign.Y}
	next, abreast := centre.Add(Vec{0, sign.Y * Tile}), Vec{centre.X, from.Y}
	if way.Y == 0 || int64(room.X)*int64(way.Y*sign.Y) < int64(room.Y)*int64(way.X*sign.X) {
		next, abreast = centre.Add(Vec{sign.X * Tile, 0}), Vec{from.X, centre.Y}
	}
	if t.Clear(from, next) {
		return next
	}
	return abreast
}
