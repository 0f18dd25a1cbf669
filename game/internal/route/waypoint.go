package route

// lookahead is how many moves downhill a waypoint may be. It bounds the work for
// one tile, and keeps a waypoint's offset within a byte.
const lookahead = 120

// note is what a field has worked out about one tile, besides its cost.
type note struct {
	descent move
	hasMove bool
	dx, dy  int8 // to the waypoint; both zero until that is known
}

func (f *field) note(t tile) *note {
	return &f.sheet(sectorOf(t)).notes[t.y&(sectorSide-1)][t.x&(sectorSide-1)]
}

// descent returns the offset of the next tile on the way from t, which can reach
// the goal and is not the goal.
func (f *field) descent(t tile) tile {
	n := f.note(t)
	if !n.hasMove {
		n.descent, n.hasMove = f.steepest(t), true
	}
	return offsets[n.descent]
}

// steepest returns the best of the moves from t that touch only cheaper tiles.
// Of equal moves it takes the one that ends nearest the goal, which favours no
// point of the compass.
func (f *field) steepest(t tile) move {
	var totals [len(offsets)]cost
	var downhill moves
	here := f.cost(t)
	for mv := range f.m.exitsOf(t).all() {
		if c := f.cost(t.add(offsets[mv])); c < here {
			downhill |= 1 << mv
			totals[mv] = c + mv.cost()
		}
	}
	best, least, nearest := move(0), unreached, uint64(0)
	for mv := range downhill.withoutCutCorners().all() {
		gap := t.add(offsets[mv]).centre().gap(f.goal.centre())
		if totals[mv] < least || totals[mv] == least && gap < nearest {
			best, least, nearest = mv, totals[mv], gap
		}
	}
	return best
}

// waypoint returns the tile to head for from the centre of t, which can reach the goal.
func (f *field) waypoint(t tile) tile {
	if t == f.goal {
		return t
	}
	n := f.note(t)
	if n.dx == 0 && n.dy == 0 {
		w := f.pullTaut(t)
		n.dx, n.dy = int8(w.x-t.x), int8(w.y-t.y)
	}
	return t.add(tile{int32(n.dx), int32(n.dy)})
}

// pullTaut follows the field from t until a wall hides the way, and returns the
// tile at that wall's corner. The last tile in sight would also do, but that
// changes as a walker advances, whereas a corner holds it to one heading.
func (f *field) pullTaut(t tile) tile {
	var trail [lookahead + 1]tile
	trail[0], trail[1] = t, t.add(f.descent(t))
	from, seen, end := t.centre(), 1, 1
	for { // double the trail until its end is out of sight
		if end == lookahead || trail[end] == f.goal {
			return trail[end]
		}
		for ; end < min(2*seen, lookahead) && trail[end] != f.goal; end++ {
			trail[end+1] = trail[end].add(f.descent(trail[end]))
		}
		if !f.m.Clear(from, trail[end].centre()) {
			break
		}
		seen = end
	}
	for seen+1 < end {
		if middle := (seen + end) / 2; f.m.Clear(from, trail[middle].centre()) {
			seen = middle
		} else {
			end = middle
		}
	}
	corner, ok := f.m.corner(from, trail[end].centre(), trail[seen].centre())
	if ok && f.cost(corner) < f.cost(t) && f.m.Clear(from, corner.centre()) {
		return corner
	}
	return trail[seen]
}

// corner returns the tile by which a walker at from gets round the walls that
// hide to, passing on the side of the line where side is. That tile lies
// diagonally off the corner that juts out farthest.
func (m *Map) corner(from, to, side Point) (best tile, found bool) {
	way := to.sub(from)
	turn := int64(1)
	if way.cross(side.sub(from)) < 0 {
		turn = -1
	}
	out := tile{-sign(way.Y) * int32(turn), sign(way.X) * int32(turn)}
	if out.x == 0 || out.y == 0 { // along an axis, the near corner juts as far as the other
		out = out.add(tile{-sign(way.X), -sign(way.Y)})
	}
	s, rows := newSweep(from, to, Clearance), covered(from, to, Clearance)
	for y := rows.lo.y; y <= rows.hi.y; y++ {
		row := s.within(y, y)
		if m.open(row) {
			continue
		}
		for t := range row.tiles() {
			c := t.add(out)
			if !m.wall(t) || m.wall(c) || m.wall(tile{c.x, t.y}) || m.wall(tile{t.x, c.y}) {
				continue
			}
			if !found || best.centre().sub(from).cross(c.centre().sub(from))*turn > 0 {
				best, found = c, true
			}
		}
	}
	return best, found
}
