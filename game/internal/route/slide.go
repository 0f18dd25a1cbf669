package route

// Slide returns where a walker that fits at p ends up when it tries to take
// step: at p+step if the way is clear, and otherwise as near to that as sliding
// along the walls takes it. A step is at most half a tile on each axis.
func (m *Map) Slide(p, step Point) Point {
	want := p.add(step)
	if m.Clear(p, want) {
		return want
	}
	// Neither axis always goes first, or a corner would favour one of its sides.
	major, minor := Point{X: step.X}, Point{Y: step.Y}
	if abs(step.Y) > abs(step.X) {
		major, minor = minor, major
	}
	first := m.advance(m.advance(p, major), minor)
	second := m.advance(m.advance(p, minor), major)
	if second.gap(want) < first.gap(want) {
		return second
	}
	return first
}

// advance moves p by step, which lies along one axis, or until it touches a wall.
func (m *Map) advance(p, step Point) Point {
	to := p.add(step)
	if m.Fits(to) {
		return to
	}
	return Point{contact(p.X, step.X), contact(p.Y, step.Y)}
}

// contact returns the coordinate at which a walker that sets out from at, in the
// direction of step, first has its leading side on the edge of a tile.
func contact(at, step int32) int32 {
	switch {
	case step > 0:
		return (at+Clearance+Tile-1)&^(Tile-1) - Clearance
	case step < 0:
		return (at-Clearance)&^(Tile-1) + Clearance
	}
	return at
}
