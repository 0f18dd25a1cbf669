package game

import (
	"math"
	"slices"
)

const (
	// detourReach is how far a blocked unit looks for the end of what blocks it.
	// A longer line holds it up, as a line is meant to.
	detourReach = 3 * Tile
	// detourProbe is how far ahead the way must be free for a unit to take it.
	detourProbe = Tile * 3 / 4
)

// detour returns the step that takes self round the nearer end of a knot of
// solids, if it is up against another player's and the knot has an end. Sliding along
// each in turn would only wedge it between two.
func (m *Mover) detour(self *body) (step Vec, found bool) {
	ahead := self.want.withLen(detourProbe)
	knot := m.knot(self, ahead)
	if len(knot) == 0 || len(knot) == 1 && knot[0].Kind != Core {
		return Vec{}, false
	}
	right, left := m.flank(self, knot, ahead.Right()), m.flank(self, knot, ahead.Right().neg())
	if min(right, left) > detourReach {
		return Vec{}, false
	}
	turn := Angle(fullTurn / 16)
	if left < right {
		turn = -turn
	}
	const turns = 7 // which stops short of going straight back
	heading := ahead.Angle()
	for range turns {
		heading += turn
		probe := heading.vec(detourProbe)
		if !slices.ContainsFunc(knot, func(solid *body) bool { return solid.bars(self.Pos, probe, self.radius) }) {
			return probe.withLen(self.want.Len()), true
		}
	}
	return Vec{}, false
}

// knot returns the solids that bar self's way, and all that are joined to them by
// gaps too narrow to pass.
func (m *Mover) knot(self *body, ahead Vec) []*body {
	m.near, m.knotted = m.around(m.near[:0], self.Pos, detourReach), m.knotted[:0]
	for _, i := range m.near {
		if other := &m.bodies[i]; other.solidTo(self) {
			m.knotted = append(m.knotted, other)
		}
	}
	// The knot grows at the front of the list.
	solids, size := m.knotted, 0
	gather := func(joins func(*body) bool) {
		for i := size; i < len(solids); i++ {
			if joins(solids[i]) {
				solids[size], solids[i] = solids[i], solids[size]
				size++
			}
		}
	}
	gather(func(b *body) bool { return !b.holds(self) && b.bars(self.Pos, ahead, self.radius) })
	for i := 0; i < size; i++ { //nolint:intrange // size grows
		a := solids[i]
		gather(func(b *body) bool { return a.Pos.Within(a.radius+b.radius+2*self.radius+self.pace, b.Pos) })
	}
	return solids[:size]
}

// flank returns how far to one side self must go to pass a knot. If a wall closes
// that side, no distance will do.
func (m *Mover) flank(self *body, knot []*body, side Vec) Fixed {
	last, widest := knot[0], Fixed(math.MinInt32)
	for _, b := range knot {
		width := Fixed(b.Pos.Sub(self.Pos).Dot(side)/int64(detourProbe)) + b.radius + self.radius
		if width > widest || width == widest && b.ID < last.ID {
			last, widest = b, width
		}
	}
	if !m.rules.Terrain.Fits(last.Pos.Add(side.withLen(last.radius + self.radius))) {
		return math.MaxInt32
	}
	return widest
}

// bars reports whether a walker of some radius would run into b, or further into it, along a way from a place.
func (b *body) bars(from, way Vec, radius Fixed) bool {
	to, whole := b.Pos.Sub(from), way.Dot(way)
	along := min(to.Dot(way), whole)
	return along > 0 && way.Scale(along, whole).Within(b.radius+radius-1, to)
}
