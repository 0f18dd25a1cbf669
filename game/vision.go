package game

import "slices"

// SightRange is how far every unit sees. No gun reaches farther, so only a
// cast can come out of the fog.
const SightRange = 10 * Tile

// InSight reports whether a unit at one place sees the other.
func (t *Terrain) InSight(eye, place Vec) bool {
	return eye.Within(SightRange, place) && t.Sees(eye, place)
}

// vision is what each team sees at one tick. It is worked out when first asked for.
type vision struct {
	eyes   grid
	filled bool
	looked teamSet
	seen   []teamSet // by the unit's index
}

func (v *vision) forget() { v.filled, v.looked = false, 0 }

// Sees reports whether p's team can see the unit at an index of Units.
func (w *World) Sees(p Player, index int) bool {
	team := w.Rules.Team(p)
	if !w.fogged() || w.Rules.Team(w.Units[index].Player) == team {
		return true
	}
	v := &w.vision
	if v.looked&team.alone() == 0 {
		w.openEyes()
		v.looked |= team.alone()
		for i := range w.Units {
			if u := &w.Units[i]; w.Rules.Team(u.Player) != team && (w.watches(team, u.Pos) || w.watchesLeap(team, u)) {
				v.seen[i] |= team.alone()
			}
		}
	}
	return v.seen[index]&team.alone() != 0
}

// SeesUnit reports whether the unit with the given ID lives, and p's team can see it.
func (w *World) SeesUnit(p Player, id UnitID) bool {
	i, ok := indexOf(w.Units, id)
	return ok && w.Sees(p, i)
}

// seesPlace reports whether p's team can see a place.
func (w *World) seesPlace(p Player, place Vec) bool {
	if !w.fogged() {
		return true
	}
	w.openEyes()
	return w.watches(w.Rules.Team(p), place)
}

// fogged reports whether anything is hidden. The fog lifts when the match ends.
func (w *World) fogged() bool { return w.Rules.Fog && !w.result.Over() }

func (w *World) openEyes() {
	v := &w.vision
	if v.filled {
		return
	}
	v.filled, v.seen = true, slices.Grow(v.seen[:0], len(w.Units))[:len(w.Units)]
	clear(v.seen)
	v.eyes.reset(len(w.Units))
	for i := range w.Units {
		v.eyes.add(i, w.Units[i].Ground(), w.Rules.Team(w.Units[i].Player))
	}
}

// watchesLeap reports whether a team sees either end of u's leap. It may be over a wall in between.
func (w *World) watchesLeap(team Team, u *Unit) bool {
	return u.Act.Doing == Leaping && (w.watches(team, u.Act.From) || w.watches(team, u.Act.To))
}

func (w *World) watches(team Team, place Vec) bool {
	w.found = w.vision.eyes.near(w.found[:0], place, SightRange, team.alone())
	for _, i := range w.found {
		if w.Rules.Terrain.Sees(w.Units[i].Ground(), place) {
			return true
		}
	}
	return false
}

// Witness returns as much of a spell as p's team can see, if that is anything.
// With its caster hidden, only the place where it strikes is left.
func (w *World) Witness(p Player, s Spell) (Spell, bool) {
	s.claim = Claim{}
	own, ability := !w.Rules.Hostile(p, s.Player), &w.stats(s.Kind).Ability
	if i, alive := indexOf(w.Units, s.Hit); alive && !w.Sees(p, i) || !alive && !w.seesPlace(p, s.To) {
		if s.Hit != 0 { // a beam that stopped short would show where its victim is
			s.To = w.Rules.Terrain.Beam(ability, s.From, s.To).End()
		}
		s.Hit = 0
	}
	if (s.Mark != s.Hit && !w.SeesUnit(p, s.Mark)) || !w.seesPlace(p, s.Rewound) || !w.seesPlace(p, s.Actual) {
		s.Mark, s.Rewound, s.Actual = 0, Vec{}, Vec{}
	}
	if !own && ability.Effect == Dash {
		s.To = s.From // where a Dash leads is an order, and those are secret
	}
	if own || w.SeesUnit(p, s.Caster) {
		return s, true
	}
	s.Caster, s.From = 0, s.To
	return s, ability.Damage > 0 && w.seesPlace(p, s.To)
}
