package bot

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
)

const (
	// An enemy out of sight is taken to be where it was for placeMemory, and to
	// exist for unitMemory.
	placeMemory = 20 * time.Second
	unitMemory  = 90 * time.Second
	// plainSight is so far inside a unit's sight that nothing leaves it between two thoughts.
	plainSight = game.SightRange - 2*game.Tile
)

// sighting is another player's unit, as it was last seen.
type sighting struct {
	game.Contact
	stats  *game.Stats
	tick   game.Tick
	placed bool        // it may well still be there
	doomed game.Health // by the Rails of this thought
}

func (s *sighting) power() power { return powerOf(s.Kind, s.stats, s.Hull+s.Shield) }

// soldier reports whether it is of a kind that players build.
func (s *sighting) soldier() bool { return s.stats.Cost > 0 }

// intel is what a bot knows of everyone else.
type intel struct {
	enemies []sighting  // in sight or remembered
	visible []*sighting // those of them that are in sight
	allies  []sighting
	eyes    []game.Vec // where the team's units stand
}

// observe brings intel up to date.
func (b *Bot) observe(o *game.Observation) {
	in := &b.intel
	in.allies, in.eyes, in.visible = in.allies[:0], in.eyes[:0], in.visible[:0]
	for i := range o.Own {
		in.eyes = append(in.eyes, o.Own[i].Pos)
	}
	for _, c := range o.Others {
		if !b.hostile(c.Player) {
			in.allies, in.eyes = append(in.allies, sighting{Contact: c, stats: b.kinds.Stats(c.Kind), tick: b.now, placed: true}), append(in.eyes, c.Pos)
		}
	}

	remembered := in.enemies[:0]
	for _, s := range in.enemies {
		_, inSight := slices.BinarySearchFunc(o.Others, s.ID, func(c game.Contact, id game.UnitID) int { return cmp.Compare(c.ID, id) })
		if !inSight && !o.Status.Out[s.Player] && b.remembers(&s) {
			remembered = append(remembered, s)
		}
	}
	in.enemies = remembered
	for _, c := range o.Others {
		if b.hostile(c.Player) {
			in.enemies = append(in.enemies, sighting{Contact: c, stats: b.kinds.Stats(c.Kind), tick: b.now, placed: true})
		}
	}
	for i := len(remembered); i < len(in.enemies); i++ {
		in.visible = append(in.visible, &in.enemies[i])
	}
	for _, s := range b.sites {
		b.inspect(s, o)
	}
}

// remembers reports whether an enemy that is out of sight is worth remembering.
func (b *Bot) remembers(s *sighting) bool {
	age := b.since(s.tick)
	if s.placed && b.watches(s.Pos, plainSight) {
		if age < 2*b.skill.reaction {
			return false // it vanished in plain sight, and so has most likely died
		}
		s.placed = false
	}
	s.placed = s.placed && age < placeMemory
	return age < unitMemory
}

// inspect notes whether a site's player is scoring, whether it is in sight, and whether its first guards still stand.
func (b *Bot) inspect(s *site, o *game.Observation) {
	if score := o.Status.Scores[b.rules.Team(s.start)]; score > s.score {
		s.score, s.scored = score, b.now
	}
	if s.isWell() && o.Status.Wells[s.well].Owner != game.Neutral || !s.isWell() && o.Status.Out[s.start] {
		s.cleared = true
	}
	if !b.watches(s.pos, plainSight) {
		return
	}
	s.seen = b.now
	guard := func(c game.Contact) bool {
		if s.isWell() {
			return c.Kind == game.Warden && c.Pos.Within(game.SightRange, s.pos)
		}
		return c.Kind == game.Core && c.Player == s.start
	}
	s.cleared = !slices.ContainsFunc(o.Others, guard) &&
		(s != b.home || !slices.ContainsFunc(o.Own, func(u game.Unit) bool { return u.Kind == game.Core }))
}

// watches reports whether the team sees a place from within the given reach.
func (b *Bot) watches(place game.Vec, reach game.Fixed) bool {
	return slices.ContainsFunc(b.intel.eyes, func(eye game.Vec) bool {
		return eye.Within(reach, place) && b.rules.Terrain.Sees(eye, place)
	})
}

// armyNear returns the power of those built units that are thought to be within reach of a place.
func armyNear(units []sighting, place game.Vec, reach game.Fixed) (sum power) {
	for i := range units {
		if s := &units[i]; s.placed && s.soldier() && s.Pos.Within(reach, place) {
			sum += s.power()
		}
	}
	return sum
}

// armyOf returns the power of all that a player is known to have, wherever it is.
func (in *intel) armyOf(p game.Player) (sum power) {
	for i := range in.enemies {
		if s := &in.enemies[i]; s.Player == p && s.soldier() {
			sum += s.power()
		}
	}
	return sum
}
