package game

import (
	"cmp"
	"slices"
	"sort"
)

// Body is a unit as others see it. A [Mover] walks round bodies and never moves them.
type Body struct {
	ID     UnitID
	Player Player
	Kind   Kind
	Pos    Vec
}

// body is a unit at the start of a step.
type body struct {
	Body
	team    Team
	firm    bool // it yields to nobody
	engaged bool // it is busy with an enemy or an act, and not with its goal
	thrown  bool // its stride is not of its own choosing
	radius  Fixed
	pace    Fixed // the longest step that it can take
	want    Vec   // the stride that it means to take
}

// widestWalker bounds the radius of every kind but the Core.
const widestWalker = Tile / 2

const hintCount = 1 << 15

// scene is where everything stands at the start of a step.
type scene struct {
	bodies   []body  // the units being stepped, then the others
	stepped  int     // how many are of the first sort
	cores    []int32 // kept apart, so that a search for what touches need not reach as far as they do
	contacts grid
	sights   grid // empty unless units are looking for targets
	// hints gives, by the low bits of an ID, the index of the last body that had them.
	hints [hintCount]uint16
}

// set fills the scene. Bodies are filed in order of ID, so that the grids are
// the same whichever of them are being stepped.
func (s *scene) set(rules *Rules, units []Unit, others []Body, looking bool) {
	total := len(units) + len(others)
	s.bodies, s.stepped, s.cores = slices.Grow(s.bodies[:0], total)[:total], len(units), s.cores[:0]
	s.contacts.reset(total)
	if looking {
		s.sights.reset(total)
	}
	for own, other := 0, 0; own+other < total; {
		i := own
		if other == len(others) || own < len(units) && units[own].ID < others[other].ID {
			s.bodies[i] = body{Body: units[own].Body()}
			own++
		} else {
			i = len(units) + other
			s.bodies[i] = body{Body: others[other]}
			other++
		}
		b := &s.bodies[i]
		b.team, b.radius = rules.Team(b.Player), stats[b.Kind].Radius
		s.hints[b.ID%hintCount] = uint16(i)
		s.contacts.add(i, b.Pos, b.team)
		if looking {
			s.sights.add(i, b.Pos, b.team)
		}
		if b.Kind == Core {
			s.cores = append(s.cores, int32(i))
		}
	}
}

// around appends the index of every body whose edge is within reach of p, and of
// a few beyond. Their order is no part of any result.
func (s *scene) around(found []int32, p Vec, reach Fixed) []int32 {
	found = s.contacts.near(found, p, reach+widestWalker, everyTeam)
	for _, i := range s.cores {
		if core := &s.bodies[i]; p.Within(reach+core.radius, core.Pos) && !slices.Contains(found, i) {
			found = append(found, i)
		}
	}
	return found
}

// find returns the body with the given ID, or nil.
func (s *scene) find(id UnitID) *body {
	if id == 0 {
		return nil
	}
	if i := int(s.hints[id%hintCount]); i < len(s.bodies) && s.bodies[i].ID == id {
		return &s.bodies[i]
	}
	for _, bodies := range [...][]body{s.bodies[:s.stepped], s.bodies[s.stepped:]} {
		if i, ok := sort.Find(len(bodies), func(i int) int { return cmp.Compare(id, bodies[i].ID) }); ok {
			return &bodies[i]
		}
	}
	return nil
}
