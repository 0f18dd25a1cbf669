package bot

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
)

const (
	// Squads whose centres come within joinRange become one.
	joinRange = 7 * game.Tile
	// A unit that is beyond strayRange from its squad's centre leaves it.
	strayRange = 18 * game.Tile
	// unitsPerScout is how large an army must be to spare each scout.
	unitsPerScout = 6
	// scoutInterval keeps a bot from feeding one scout after another to the enemy.
	scoutInterval = 25 * time.Second
)

// squad is units that are ordered as one.
type squad struct {
	ids   []game.UnitID
	scout bool // it is one unit, which keeps to itself

	goal    *site     // nil if it is to join the strongest squad
	fleeing game.Tick // until when
	last    game.Order
	ordered game.Tick // when last was given

	// Worked out afresh for each thought.
	units  []*game.Unit
	centre game.Vec // where the most central unit stands, and so never in a wall
	power  power
}

// muster puts every unit that can walk in exactly one squad.
func (b *Bot) muster(own []game.Unit) {
	enlisted := map[game.UnitID]bool{}
	for _, s := range b.squads {
		var living []*game.Unit
		for _, id := range s.ids {
			if u := game.Find(own, id); u != nil {
				living = append(living, u)
			}
		}
		s.enlist(b.kinds, living)
		s.enlist(b.kinds, slices.DeleteFunc(living, func(u *game.Unit) bool { return !u.Pos.Within(strayRange, s.centre) }))
		for _, id := range s.ids {
			enlisted[id] = true
		}
	}
	for i := range own {
		if u := &own[i]; !enlisted[u.ID] && b.kinds.Stats(u.Kind).Speed > 0 {
			b.raise(u)
		}
	}
	b.merge()
	b.detachScout(len(own))
	b.squads = slices.DeleteFunc(b.squads, func(s *squad) bool { return len(s.units) == 0 })
	slices.SortStableFunc(b.squads, func(s, t *squad) int { return cmp.Compare(t.power, s.power) })
}

// raise starts a squad of one.
func (b *Bot) raise(u *game.Unit) *squad {
	s := &squad{}
	s.enlist(b.kinds, []*game.Unit{u})
	b.squads = append(b.squads, s)
	return s
}

func (b *Bot) merge() {
	for i, s := range b.squads {
		for _, t := range b.squads[i+1:] {
			if len(s.units) > 0 && len(t.units) > 0 && !s.scout && !t.scout &&
				s.centre.Within(joinRange, t.centre) && b.rules.Terrain.Sees(s.centre, t.centre) {
				s.enlist(b.kinds, append(s.units, t.units...))
				t.enlist(b.kinds, nil)
			}
		}
	}
}

// detachScout sends off a unit of the fastest kind that is not in a fight, if a scout is wanted.
func (b *Bot) detachScout(army int) {
	scouts := 0
	for _, s := range b.squads {
		if s.scout && len(s.units) > 0 {
			scouts++
		}
	}
	if b.now < b.nextScout || scouts >= min(b.skill.scouts, (army-unitsPerScout/2)/unitsPerScout) {
		return
	}
	fastest := slices.MaxFunc(b.kinds.Army(), func(k, l game.Kind) int { return cmp.Compare(b.kinds.Stats(k).Speed, b.kinds.Stats(l).Speed) })
	for _, s := range b.squads {
		if i := slices.IndexFunc(s.units, func(u *game.Unit) bool { return u.Kind == fastest && u.Target == 0 }); i >= 0 && !s.scout {
			b.raise(s.units[i]).scout = true
			b.nextScout = b.now + b.ticks(scoutInterval)
			s.enlist(b.kinds, slices.Delete(s.units, i, i+1))
			return
		}
	}
}

// enlist makes units the whole of the squad.
func (s *squad) enlist(kinds *game.Kinds, units []*game.Unit) {
	s.units, s.ids, s.power = units, s.ids[:0], 0
	if len(units) == 0 {
		return
	}
	var sum game.Vec
	for _, u := range units {
		s.ids = append(s.ids, u.ID)
		s.power += powerOf(u.Kind, kinds.Stats(u.Kind), u.Hull+u.Shield)
		sum = sum.Add(u.Pos.Sub(units[0].Pos))
	}
	mean := units[0].Pos.Add(sum.Scale(1, int64(len(units))))
	s.centre = slices.MinFunc(units, func(u, v *game.Unit) int { return cmp.Compare(gap(u.Pos, mean), gap(v.Pos, mean)) }).Pos
}

// those returns the members that pass a test.
func (s *squad) those(test func(*game.Unit) bool) []*game.Unit {
	return slices.DeleteFunc(slices.Clone(s.units), func(u *game.Unit) bool { return !test(u) })
}
