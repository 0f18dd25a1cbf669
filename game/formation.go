package game

import (
	"cmp"
	"slices"
)

// formationSlack is how much farther from its middle than a square of them a group may stand, in tiles.
const formationSlack = 2

// sideOf returns the side of the smallest square that holds a group, in units.
func sideOf(group []*Unit) int { return int(isqrt(int64(len(group)-1)) + 1) }

// form gives each of a group a place of its own round a goal that all can reach. A
// group that stands together keeps its shape. One that is scattered, or whose
// shape does not fit at the goal, takes the tiles nearest to it.
func (m *Mover) form(group []*Unit, goal Vec) {
	terrain := m.rules.Terrain
	side, centre := sideOf(group), centreOf(group)
	together, fits := true, true
	for _, u := range group {
		u.Offset = u.Ground().Sub(centre)
		together = together && u.Ground().Within(Fixed(side+formationSlack)*Tile, centre)
		fits = fits && together && terrain.Clear(goal, u.Destination())
	}
	if together {
		m.muster(group, centre, goal)
	}
	if fits {
		return
	}

	places := m.placesNear(goal, len(group), side+formationSlack)
	if 2*len(places) < len(group) {
		// With so little room, all make for the goal itself, and each stops behind those that came first.
		places = append(places[:0], goal)
	}
	// Units keep their order from top to bottom and left to right, so few paths cross.
	sortIntoRows(places, side, func(a, b Vec) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) },
		func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	sortIntoRows(group, side, func(a, b *Unit) int { return cmp.Or(cmp.Compare(a.Pos.Y, b.Pos.Y), cmp.Compare(a.ID, b.ID)) },
		func(a, b *Unit) int { return cmp.Or(cmp.Compare(a.Pos.X, b.Pos.X), cmp.Compare(a.ID, b.ID)) })
	for i, u := range group {
		u.Offset = places[i*len(places)/len(group)].Sub(goal)
	}
}

func centreOf(group []*Unit) Vec {
	var x, y int64
	for _, u := range group {
		x += int64(u.Ground().X)
		y += int64(u.Ground().Y)
	}
	return Vec{Fixed(divRound(x, int64(len(group)))), Fixed(divRound(y, int64(len(group))))}
}

// placesNear returns the centres of the n tiles nearest to goal, of those within
// reach tiles and a straight walk from it: a route leads to the goal, and
// no further. Where there is less room it returns fewer, but at least one.
func (m *Mover) placesNear(goal Vec, n, reach int) []Vec {
	home := goal.tileCentre()
	m.places = m.places[:0]
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			if p := home.Add(Vec{Fixed(x) * Tile, Fixed(y) * Tile}); p == home || x*x+y*y <= reach*reach && m.rules.Terrain.Clear(goal, p) {
				m.places = append(m.places, p)
			}
		}
	}
	slices.SortFunc(m.places, func(a, b Vec) int {
		a, b = a.Sub(goal), b.Sub(goal)
		return cmp.Or(cmp.Compare(a.Dot(a), b.Dot(b)), cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
	})
	return m.places[:min(n, len(m.places))]
}

// sortIntoRows sorts items down, and then each row of the given length across.
func sortIntoRows[T Vec | *Unit](items []T, length int, down, across func(a, b T) int) {
	slices.SortFunc(items, down)
	for ; len(items) > 0; items = items[min(length, len(items)):] {
		slices.SortFunc(items[:min(length, len(items))], across)
	}
}
