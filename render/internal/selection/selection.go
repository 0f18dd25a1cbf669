// Package selection keeps which of the player's units are selected. It picks
// by where units are drawn, since that is what the player aimed at.
package selection

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/pixel"
)

// clickSlack is how far outside a body a click still picks it, in tiles. Noses
// and legs reach past the body, and runners are hard to hit.
const clickSlack = 0.25

// Selection is a set of own units, or else one of someone else's that is being
// inspected. The zero value is empty.
type Selection struct {
	ids       []game.UnitID // ascending
	Inspected game.UnitID   // the other player's unit that was clicked, or 0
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
func (s *Selection) Clear() { *s = Selection{} }

// All selects every own unit but the Core.
func (s *Selection) All(v *online.View) {
	s.keep(v, func(u *online.Unit) bool { return u.Kind != game.Core })
}

// Core selects the player's Core.
func (s *Selection) Core(v *online.View) {
	s.keep(v, func(u *online.Unit) bool { return u.Kind == game.Core })
}

// Movers returns the selected units that can be given a task, in ascending order.
func (s *Selection) Movers(v *online.View) []game.UnitID {
	return slices.DeleteFunc(s.Units(), func(id game.UnitID) bool {
		u := v.Find(id)
		return u == nil || u.Kind == game.Core
	})
}

// Centre returns the selected unit's place that is nearest to the middle of them
// all. The middle itself may be empty ground between two parties.
func (s *Selection) Centre(v *online.View) (centre predict.Vec, found bool) {
	var middle predict.Vec
	for _, id := range s.ids {
		if u := v.Find(id); u != nil {
			middle = middle.Add(u.Pos.Scale(1 / float64(len(s.ids))))
		}
	}
	for _, id := range s.ids {
		if u := v.Find(id); u != nil && (!found || u.Pos.Sub(middle).Len() < centre.Sub(middle).Len()) {
			centre, found = u.Pos, true
		}
	}
	return centre, found
}

// Prune drops the units that are gone.
func (s *Selection) Prune(v *online.View) {
	if v.Find(s.Inspected) == nil {
		s.Inspected = 0
	}
	s.ids = slices.DeleteFunc(s.ids, func(id game.UnitID) bool { return v.Find(id) == nil })
}

// Click selects the own unit at a place and no other or, with shift, toggles it.
// Anyone else's unit there is inspected.
func (s *Selection) Click(v *online.View, at predict.Vec, shift bool) {
	picked := Pick(v, at)
	s.keep(v, func(u *online.Unit) bool { return (u.ID == picked) != (shift && s.Has(u.ID)) })
	if s.Len() == 0 && picked != 0 && v.Find(picked).Player != v.Player {
		s.Inspected = picked
	}
}

// Box selects the units that touch the box with corners a and b, and the Core
// only if it is alone there. With shift it adds them.
func (s *Selection) Box(v *online.View, a, b predict.Vec, shift bool) {
	army := slices.ContainsFunc(v.Units, func(u online.Unit) bool {
		return u.Player == v.Player && u.Kind != game.Core && touches(v, &u, a, b)
	})
	s.keep(v, func(u *online.Unit) bool {
		return touches(v, u, a, b) && (u.Kind != game.Core || !army) || shift && s.Has(u.ID)
	})
}

// Kind selects the units of one kind that touch the box with corners a and b. With shift it adds them.
func (s *Selection) Kind(v *online.View, kind game.Kind, a, b predict.Vec, shift bool) {
	s.keep(v, func(u *online.Unit) bool { return u.Kind == kind && touches(v, u, a, b) || shift && s.Has(u.ID) })
}

// Narrow keeps only the selected units of one kind or, with drop, only the others.
func (s *Selection) Narrow(v *online.View, kind game.Kind, drop bool) {
	s.keep(v, func(u *online.Unit) bool { return s.Has(u.ID) && (u.Kind == kind) != drop })
}

// keep selects the own units that pass a test, which may consult the old selection.
func (s *Selection) keep(v *online.View, test func(*online.Unit) bool) {
	var ids []game.UnitID
	for i := range v.Units {
		if u := &v.Units[i]; u.Player == v.Player && test(u) {
			ids = append(ids, u.ID)
		}
	}
	*s = Selection{ids: ids}
}

// Pick returns the unit, whoever's it is, that a click at a place lands on, or 0.
func Pick(v *online.View, at predict.Vec) game.UnitID {
	return Near(v, at, 0)
}

// Near is [Pick] for a finger, which may miss by so many tiles.
func Near(v *online.View, at predict.Vec, reach float64) game.UnitID {
	return nearest(v, at, max(reach, clickSlack), func(*online.Unit) bool { return true })
}

// Enemy is like [Pick] for hostile units alone, so that a friend in a melee never takes the click.
func Enemy(v *online.View, at predict.Vec) game.UnitID { return EnemyNear(v, at, 0) }

// EnemyNear is to [Enemy] as [Near] is to [Pick].
func EnemyNear(v *online.View, at predict.Vec, reach float64) game.UnitID {
	return nearest(v, at, max(reach, clickSlack), func(u *online.Unit) bool { return v.Rules.Hostile(u.Player, v.Player) })
}

func nearest(v *online.View, at predict.Vec, reach float64, test func(*online.Unit) bool) game.UnitID {
	picked, least := game.UnitID(0), reach
	for i := range v.Units {
		if u := &v.Units[i]; gap(v, u, at) < least && test(u) {
			picked, least = u.ID, gap(v, u, at)
		}
	}
	return picked
}

func touches(v *online.View, u *online.Unit, a, b predict.Vec) bool {
	closest := pixel.Span(pixel.Point(a), pixel.Point(b)).Clamp(pixel.Point(u.Pos))
	return gap(v, u, predict.Vec(closest)) <= 0
}

// gap returns how far a place is outside a unit's body.
func gap(v *online.View, u *online.Unit, at predict.Vec) float64 {
	return u.Pos.Sub(at).Len() - v.Rules.Kinds.Stats(u.Kind).Radius.Tiles()
}

// Cores returns the player's own, of which a scenario may give any number.
func Cores(v *online.View) (cores []*online.Unit) {
	for i := range v.Units {
		if u := &v.Units[i]; u.Kind == game.Core && u.Player == v.Player {
			cores = append(cores, u)
		}
	}
	return cores
}
