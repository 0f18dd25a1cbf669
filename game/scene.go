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
	apart   bool // it was found to overlap nothing, and nothing near it has moved since
	resting bool // it has no task, and nobody to fight
	// The teams that have looked for it in this step, and those of them that see it.
	sought, seen teamSet

	radius Fixed
	pace   Fixed // the longest step that it can take
	speed  Fixed // at which it means to walk, a second
	want   Vec   // the stride that it means to take
	aim    Vec   // where it is going or, if it is resting, where it last was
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
	// stirred marks the cells of sights in or beside which a body has moved since the
	// last scene. Elsewhere, a unit that stood apart need not look round it again.
	stirred []bool
	// hints gives, by the low bits of an ID, the index of the last body that had them.
	hints [hintCount]uint16
}

func newScene(t *Terrain) scene {
	sights := newGrid(t, sightCells)
	return scene{contacts: newGrid(t, contactCells), sights: sights, stirred: make([]bool, len(sights.cells))}
}

// set fills the scene. Bodies are filed in order of ID, so that the grids are
// the same whichever of them are being stepped.
func (s *scene) set(rules *Rules, units []Unit, others []Body, looking bool) {
	total, before, crammed := len(units)+len(others), len(s.bodies), s.contacts.crammed
	s.bodies, s.stepped, s.cores = slices.Grow(s.bodies[:0], total)[:total], len(units), s.cores[:0]
	clear(s.stirred)
	s.contacts.reset(total)
	if looking {
		s.sights.reset(total)
	}
	for own, other := 0, 0; own+other < total; {
		i := own
		var changed bool
		if other == len(others) || own < len(units) && units[own].ID < others[other].ID {
			u := &units[own]
			changed = s.bodies[i].become(u.ID, u.Player, u.Kind, u.Pos)
			own++
		} else {
			o := &others[other]
			i = len(units) + other
			changed = s.bodies[i].become(o.ID, o.Player, o.Kind, o.Pos)
			other++
		}
		b := &s.bodies[i]
		if b.sought, b.seen = 0, 0; changed || i >= before {
			b.team, b.radius, b.apart = rules.Team(b.Player), rules.Kinds.rows[b.Kind].Radius, false
			s.hints[b.ID%hintCount] = uint16(i)
			s.stir(b)
		}
		s.contacts.add(i, b.Pos, b.team)
		if looking {
			s.sights.add(i, b.Pos, b.team)
		}
		if b.Kind == Core {
			s.cores = append(s.cores, int32(i))
		}
	}
	for i := range s.bodies {
		// A cell that was crammed may have hidden a body that now shows.
		if b := &s.bodies[i]; b.apart && (crammed || s.stirred[s.sights.index(b.Pos)]) {
			b.apart = false
		}
	}
}

// become sets b, and reports whether that changed it.
func (b *Body) become(id UnitID, player Player, kind Kind, pos Vec) bool {
	changed := b.Pos != pos || b.ID != id || b.Player != player || b.Kind != kind
	b.ID, b.Player, b.Kind, b.Pos = id, player, kind, pos
	return changed
}

// stir marks every cell where a walker could overlap b. Those are at most two each way.
func (s *scene) stir(b *body) {
	reach := Vec{b.radius + widestWalker, b.radius + widestWalker}
	left, top := s.sights.cellOf(b.Pos.Sub(reach))
	right, bottom := s.sights.cellOf(b.Pos.Add(reach))
	above, below := s.stirred[top*s.sights.columns:], s.stirred[bottom*s.sights.columns:]
	above[left], above[right], below[left], below[right] = true, true, true, true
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
