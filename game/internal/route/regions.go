package route

// region names a set of open tiles that are connected to each other.
type region int32

// noRegion is the region of a wall.
const noRegion region = 0

type regions struct {
	byTile []region
	bounds []box // by region
}

func newRegions(m *Map) regions {
	r := regions{byTile: make([]region, m.bounds.size()), bounds: []box{noRegion: {}}}
	var stack []tile
	for seed := range m.bounds.tiles() {
		if r.byTile[m.bounds.index(seed)] != noRegion || m.wall(seed) {
			continue
		}
		id, bounds := region(len(r.bounds)), box{seed, seed}
		r.byTile[m.bounds.index(seed)] = id
		for stack = append(stack, seed); len(stack) > 0; {
			t := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			bounds = bounds.including(t)
			for mv := range (m.exitsOf(t) & straightMoves).all() {
				next := t.add(offsets[mv])
				if i := m.bounds.index(next); r.byTile[i] == noRegion {
					r.byTile[i] = id
					stack = append(stack, next)
				}
			}
		}
		r.bounds = append(r.bounds, bounds)
	}
	return r
}

// Joins reports whether a walker fits at a and at b, and can get from one to the other.
func (m *Map) Joins(a, b Point) bool {
	return m.Fits(a) && m.Fits(b) && m.regionOf(a.tile()) == m.regionOf(b.tile())
}

func (m *Map) regionOf(t tile) region { return m.regions.byTile[m.bounds.index(t)] }
