// Package selection keeps which of the player's units are selected. It picks
// by where units are drawn, since that is what the player aimed at.
package selection

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// clickSlack is how far outside a body a click still picks it, in tiles. Noses
// and legs reach past the body, and runners are hard to hit.
const clickSlack = 0.25

// Selection is a set of own units. The zero value is empty.
type Selection struct {
	ids []game.UnitID // ascending
}

// Len returns the number of units selected.
func (s *Selection) Len() int { return len(s.ids) }

// Has reports whether a unit is selected.
func (s *Selection) Has(id game.UnitID) bool {
	_, found := slices.BinarySearch(s.ids, id)
	return found
}

// Units returns a copy of the IDs in ascending order, as an order wants them.
func (s *Selection) Units() []game.UnitID { return slices.Clone(s.ids) }

// Clear selects nothing.
func (s *Selection) Clear() { s.ids = s.ids[:0] }

// All selects every own unit.
func (s *Selection) All(v *client.View) {
	s.keep(v, func(*client.Unit) bool { return true })
}

// Prune drops the units that are gone.
func (s *Selection) Prune(v *client.View) {
	units := v.Units
	s.ids = slices.DeleteFunc(s.ids, func(id game.UnitID) bool {
		for len(units) > 0 && units[0].ID < id {
			units = units[1:]
		}
		return len(units) == 0 || units[0].ID != id
	})
}

// Click selects the unit at a place and no other or, with shift, toggles it.
func (s *Selection) Click(v *client.View, at predict.Vec, shift bool) {
	picked := Pick(v, at)
	s.keep(v, func(u *client.Unit) bool { return (u.ID == picked) != (shift && s.Has(u.ID)) })
}

// Box selects the units that touch the box with corners a and b. With shift it adds them.
func (s *Selection) Box(v *client.View, a, b predict.Vec, shift bool) {
	s.keep(v, func(u *client.Unit) bool {
		nearest := predict.Vec{
			X: min(max(u.Pos.X, min(a.X, b.X)), max(a.X, b.X)),
			Y: min(max(u.Pos.Y, min(a.Y, b.Y)), max(a.Y, b.Y)),
		}
		return gap(u, nearest) <= 0 || shift && s.Has(u.ID)
	})
}

// keep selects the own units that pass a test, which may consult the old selection.
func (s *Selection) keep(v *client.View, test func(*client.Unit) bool) {
	var ids []game.UnitID
	for i := range v.Units {
		if u := &v.Units[i]; u.Player == v.Player && test(u) {
			ids = append(ids, u.ID)
		}
	}
	s.ids = ids
}

// Pick returns the own unit that a click at a place would select, or 0.
func Pick(v *client.View, at predict.Vec) game.UnitID {
	picked, nearest := game.UnitID(0), clickSlack
	for i := range v.Units {
		if u := &v.Units[i]; u.Player == v.Player && gap(u, at) < nearest {
			picked, nearest = u.ID, gap(u, at)
		}
	}
	return picked
}

// gap returns how far a place is outside a unit's body.
func gap(u *client.Unit, at predict.Vec) float64 {
	return u.Pos.Sub(at).Len() - u.Kind.Stats().Radius.Tiles()
}
