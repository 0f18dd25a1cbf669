package route

// Map is a grid of walls and open tiles, with a wall all round it. It never
// changes, so goroutines may share it.
type Map struct {
	bounds box
	// sums is a summed-area table, one wider and higher than the map: each entry
	// counts the walls above and to the left of it.
	sums    []int32
	exits   []moves // by tile: the moves that neither meet a wall nor cut its corner
	regions regions
	gates   gates
}

// NewMap returns a map of 1 to 1024 tiles a side. It calls wall once for each tile.
func NewMap(width, height int, wall func(x, y int) bool) *Map {
	m := &Map{
		bounds: box{hi: tile{int32(width - 1), int32(height - 1)}},
		sums:   make([]int32, (width+1)*(height+1)),
		exits:  make([]moves, width*height),
	}
	for y := range height {
		above, row := m.sums[y*(width+1):], m.sums[(y+1)*(width+1):]
		var walls int32
		for x := range width {
			if wall(x, y) {
				walls++
			}
			row[x+1] = above[x+1] + walls
		}
	}
	for t := range m.bounds.tiles() {
		m.exits[m.bounds.index(t)] = m.findExits(t)
	}
	m.regions = newRegions(m)
	if !m.open(m.bounds) { // with no walls, every line is clear and nothing is searched
		m.gates = newGates(m, maxMainGates)
	}
	return m
}

// Gates returns the size of the graph that the longest routes are searched on.
func (m *Map) Gates() int { return len(m.gates.tiles) }

// Wall reports whether a tile is a wall. Everything off the map is.
func (m *Map) Wall(x, y int) bool {
	t := tile{int32(x), int32(y)}
	return int(t.x) != x || int(t.y) != y || m.wall(t)
}

// Fits reports whether a walker at p overlaps no wall.
func (m *Map) Fits(p Point) bool {
	return m.holds(p, Clearance) && m.open(covered(p, p, Clearance))
}

// Clear reports whether a walker can go straight from a to b.
func (m *Map) Clear(a, b Point) bool { return m.passes(a, b, Clearance) }

// Sees reports whether the line between a and b meets no wall. The line is one
// unit thick on each side, so it cannot slip between walls that share a corner.
func (m *Map) Sees(a, b Point) bool { return m.passes(a, b, 1) }

// passes reports whether a square of the given half-side meets no wall on its
// way from a to b.
func (m *Map) passes(a, b Point, half int32) bool {
	if !m.holds(a, half) || !m.holds(b, half) {
		return false
	}
	tiles := covered(a, b, half)
	if m.open(tiles) {
		return true
	}
	s := newSweep(a, b, half)
	return s.misses(m, tiles.lo.y, tiles.hi.y)
}

// holds reports whether a square of the given half-side at p is inside the map's edge.
func (m *Map) holds(p Point, half int32) bool {
	return half <= p.X && p.X <= (m.bounds.hi.x+1)*Tile-half &&
		half <= p.Y && p.Y <= (m.bounds.hi.y+1)*Tile-half
}

// open reports whether b, which is on the map, is free of walls.
func (m *Map) open(b box) bool {
	stride := m.bounds.hi.x + 2
	top, bottom := b.lo.y*stride, (b.hi.y+1)*stride
	return m.sums[bottom+b.hi.x+1]-m.sums[bottom+b.lo.x] == m.sums[top+b.hi.x+1]-m.sums[top+b.lo.x]
}

func (m *Map) wall(t tile) bool { return !m.bounds.contains(t) || !m.open(box{t, t}) }

func (m *Map) findExits(t tile) moves {
	if m.wall(t) {
		return 0
	}
	var exits moves
	for i, offset := range offsets {
		if !m.wall(t.add(offset)) {
			exits |= 1 << i
		}
	}
	return exits.withoutCutCorners()
}

func (m *Map) exitsOf(t tile) moves { return m.exits[m.bounds.index(t)] }
