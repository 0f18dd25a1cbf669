package game

import (
	"cmp"
	"slices"
)

// March is what keeps a group that set off together from arriving in pieces.
type March struct {
	// Via is a point halfway along the group's route, or zero once it is passed.
	// Where two routes are about as long, units a tile apart would otherwise take one each.
	Via Vec
	// Speed is that of the slowest, in an attack-move or a patrol, or zero. A plain move, which
	// may be a retreat, and a fight are each unit's own affair.
	Speed Fixed
}

const (
	// shortMarch is the length of route under which a group has no room to split.
	shortMarch = 12 * Tile
	// viaRadius is how near a unit must come to have passed Via.
	viaRadius = 4 * Tile
)

// Cruise returns how fast u walks when nothing holds it up, a second.
func (u *Unit) Cruise(kinds *Kinds) Fixed { return u.cruise(kinds.Stats(u.Kind)) }

func (u *Unit) cruise(stats *Stats) Fixed {
	if u.March.Speed > 0 && u.Target == 0 && u.Act.Doing == Nothing {
		return min(u.March.Speed, stats.Speed)
	}
	return stats.Speed
}

// muster has a group that stands together round centre take one way to goal.
func (m *Mover) muster(group []*Unit, centre, goal Vec) {
	leader := slices.MinFunc(group, func(a, b *Unit) int { return cmp.Compare(a.Ground().Sub(centre).Len(), b.Ground().Sub(centre).Len()) })
	via := m.halfway(leader.Ground(), goal)
	for _, u := range group {
		u.March.Via = via
	}
}

// halfway returns the middle of a route, or zero if that is straight or short.
func (m *Mover) halfway(from, goal Vec) Vec {
	m.places = m.rules.Terrain.Way(m.places[:0], from, goal)
	var left Fixed
	for i, corner := range m.places[1:] {
		left += corner.Sub(m.places[i]).Len()
	}
	if len(m.places) <= 2 || left < shortMarch {
		return Vec{}
	}
	left /= 2
	for i, corner := range m.places[1:] {
		leg := corner.Sub(m.places[i])
		if left <= leg.Len() {
			return m.rules.Terrain.reachable(from, m.places[i].Add(leg.withLen(left)))
		}
		left -= leg.Len()
	}
	return Vec{}
}

// passVia reports whether u has no need to go by its march's Via any more, and if so forgets it.
func (m *Mover) passVia(u *Unit) bool {
	if via := u.March.Via; via != (Vec{}) && u.Pos.Within(viaRadius+u.Offset.Len(), via) && m.rules.Terrain.Sees(u.Pos, via) {
		u.March.Via = Vec{}
	}
	return u.March.Via == Vec{}
}
