package game

import (
	"cmp"
	"slices"
)

// obey gives an order to those of units that it names and that are the player's to command.
func (m *Mover) obey(units []Unit, o *Order) {
	m.members = m.members[:0]
	for _, id := range o.Units {
		if u := Find(units, id); u != nil && u.Player == o.Player {
			m.members = append(m.members, u)
		}
	}
	for _, u := range m.members {
		u.begin(o.Verb)
	}
	if len(m.members) > 0 && m.members[0].Walking() {
		m.form(m.members, m.rules.Terrain.clamp(o.To, 0))
	}
}

// form sends a group to goal, and gives each member a place of its own there. A
// group that stands together keeps its shape; a scattered one gathers into a block.
func (m *Mover) form(group []*Unit, goal Vec) {
	side := Fixed(isqrt(int64(len(group)-1)) + 1)
	centre := centreOf(group)
	scattered := false
	for _, u := range group {
		u.Offset = u.Pos.Sub(centre)
		scattered = scattered || !u.Pos.Within((side+2)*Tile, centre)
	}
	if scattered {
		block(group, int(side))
	}
	for _, u := range group {
		u.Goal = goal
		u.Offset = m.rules.Terrain.clamp(u.Destination(), stats[u.Kind].Radius).Sub(goal)
	}
}

func centreOf(group []*Unit) Vec {
	var x, y int64
	for _, u := range group {
		x += int64(u.Pos.X)
		y += int64(u.Pos.Y)
	}
	return Vec{Fixed(divRound(x, int64(len(group)))), Fixed(divRound(y, int64(len(group))))}
}

// block sets offsets one tile apart, in rows of the given length. Units keep
// their order from top to bottom and from left to right, so few paths cross.
func block(group []*Unit, columns int) {
	slices.SortFunc(group, func(a, b *Unit) int { return cmp.Or(cmp.Compare(a.Pos.Y, b.Pos.Y), cmp.Compare(a.ID, b.ID)) })
	rows := (len(group) + columns - 1) / columns
	for y := range rows {
		row := group[y*columns : min((y+1)*columns, len(group))]
		slices.SortFunc(row, func(a, b *Unit) int { return cmp.Or(cmp.Compare(a.Pos.X, b.Pos.X), cmp.Compare(a.ID, b.ID)) })
		for x, u := range row {
			u.Offset = Vec{Fixed(2*x-len(row)+1) * Tile / 2, Fixed(2*y-rows+1) * Tile / 2}
		}
	}
}
