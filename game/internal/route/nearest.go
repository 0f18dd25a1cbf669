package route

import "math"

// Nearest returns p if a walker fits there, and otherwise the nearest place
// where one does. On a map with no open tile it returns p, clamped to the map.
func (m *Map) Nearest(p Point) Point {
	if m.Fits(p) {
		return p
	}
	size := Point{(m.bounds.hi.x + 1) * Tile, (m.bounds.hi.y + 1) * Tile}
	inset := Point{Clearance, Clearance}
	s := placeSearch{
		m: m, target: p, anchor: Point{size.X / 2, size.Y / 2},
		best: p.clamp(inset, size.sub(inset)),
	}
	return s.run(m.bounds)
}

// Reachable returns goal if a walker at from can get there, and otherwise the
// nearest place to it that the walker can. It looks at each tile once at most.
func (m *Map) Reachable(from, goal Point) Point {
	from = m.Nearest(from)
	home := m.regionOf(from.tile())
	if home == noRegion {
		return from
	}
	if m.Fits(goal) && m.regionOf(goal.tile()) == home {
		return goal
	}
	s := placeSearch{m: m, target: goal, anchor: from, only: home}
	return s.run(m.regions.bounds[home])
}

// placeSearch finds the place nearest to target where a walker fits.
type placeSearch struct {
	m      *Map
	target Point
	anchor Point  // of equally near places the one nearer to this wins, so that mirrored searches agree
	only   region // noRegion admits every region

	best Point
	gap  uint64 // from best to target, squared
}

// run searches area outward from the target, until no tile could do better.
func (s *placeSearch) run(area box) Point {
	s.gap = math.MaxUint64
	start := s.target.clamp(area.lo.centre(), area.hi.centre()).tile()
	for above, below := start, start.add(tile{0, 1}); ; above.y, below.y = above.y-1, below.y+1 {
		up, down := s.scanRow(area, above), s.scanRow(area, below)
		if !up && !down {
			return s.best
		}
	}
}

// scanRow searches both ways from start, and reports whether the row was worth it.
func (s *placeSearch) scanRow(area box, start tile) bool {
	if !area.contains(start) || s.tooFar(start) {
		return false
	}
	for _, dx := range [...]int32{-1, 1} {
		for t := start; area.contains(t) && !s.tooFar(t); t.x += dx {
			if r := s.m.regionOf(t); r != noRegion && (r == s.only || s.only == noRegion) {
				s.scanTile(t)
			}
		}
	}
	return true
}

func (s *placeSearch) tooFar(t tile) bool {
	lo := Point{t.x * Tile, t.y * Tile}
	return s.target.clamp(lo, lo.add(Point{Tile, Tile})).gap(s.target) > s.gap
}

// scanTile tries the places in t. They are its core, stretched to the edge of
// the tile toward each exit.
func (s *placeSearch) scanTile(t tile) {
	lo, hi := t.centre().sub(Point{leeway, leeway}), t.centre().add(Point{leeway, leeway})
	s.try(s.target.clamp(lo, hi))
	for mv := range s.m.exitsOf(t).all() {
		dx, dy := offsets[mv].x*Clearance, offsets[mv].y*Clearance
		s.try(s.target.clamp(lo.add(Point{min(dx, 0), min(dy, 0)}), hi.add(Point{max(dx, 0), max(dy, 0)})))
	}
}

func (s *placeSearch) try(p Point) {
	gap := p.gap(s.target)
	if gap < s.gap || gap == s.gap && p.gap(s.anchor) < s.best.gap(s.anchor) {
		s.best, s.gap = p, gap
	}
}
