package route

// longestStride, 3/8 of a tile, is the farthest that a walker may go before it
// asks the way again.
const longestStride = 96

// heading chooses where one walker heads.
//
// A walker remembers nothing, so shortcuts that each look good could lead it in
// a circle. Two rules forbid that: every stride gains ground along the descent
// of the walker's tile, so it leaves the tile; and a stride enters only cheaper
// tiles, so it never comes back.
type heading struct {
	*field
	from    Point
	tile    tile // that from is in
	descent tile
}

// next returns the point to head for from a tile other than the goal, which it can reach.
func (f *field) next(from Point) Point {
	t := from.tile()
	f.reach(t)
	h := heading{f, from, t, f.descent(t)}

	// A waypoint is chosen for the centre of a tile. From elsewhere in the tile,
	// the one after it may be in sight already, or it may be hidden still.
	waypoint := f.waypoint(t)
	if after := f.waypoint(waypoint).centre(); h.allows(after) {
		return after
	}
	if h.allows(waypoint.centre()) {
		return waypoint.centre()
	}
	if corner, ok := f.m.corner(from, waypoint.centre(), t.centre()); ok {
		to := corner.centre()
		if corner == t {
			to = throughCentre(from)
		}
		if h.allows(to) {
			return to
		}
	}
	if to := t.add(h.descent).centre(); f.m.Clear(from, to) {
		return to
	}
	return h.lineUp()
}

// allows reports whether the walker may head straight for to.
func (h *heading) allows(to Point) bool {
	way := to.sub(h.from)
	gain := way.X*h.descent.x + way.Y*h.descent.y
	if 4*gain <= way.extent() || !h.m.Clear(h.from, to) { // a slighter gain could be lost to rounding
		return false
	}
	end := h.from.add(way.withExtent(min(way.extent(), longestStride))).tile()
	for t := range (box{h.tile, h.tile}).including(end).tiles() {
		if t != h.tile && !h.m.wall(t) && h.cost(t) >= h.cost(h.tile) {
			return false
		}
	}
	return true
}

// lineUp returns a corner of the tile's core: the one toward the descent, and
// far from the walker. From anywhere in the core, the next tile is in sight.
func (h *heading) lineUp() Point {
	centre, side := h.tile.centre(), h.descent
	if side.x == 0 {
		side.x = sign(centre.X - h.from.X)
	}
	if side.y == 0 {
		side.y = sign(centre.Y - h.from.Y)
	}
	return centre.add(Point{side.x * leeway, side.y * leeway})
}

// throughCentre returns where a line from p through the centre of its tile leaves
// the core. Heading there, a walker does not shorten its stride to land on the centre.
func throughCentre(p Point) Point {
	centre := p.tile().centre()
	if p == centre {
		return p
	}
	return centre.add(centre.sub(p).withExtent(leeway))
}
