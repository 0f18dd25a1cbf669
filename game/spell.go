package game

import (
	"cmp"
	"slices"
)

// Lag is a span of time in 1/256 of a tick.
type Lag int32

// LagTick is one tick of lag.
const LagTick Lag = 256

// Claim is what the player who cast says they were looking at. The zero value claims nothing.
type Claim struct {
	// Behind is how much older than the step of the cast their view of enemies
	// was. The world believes it, so whoever takes orders from outside must bound it.
	Behind Lag `net:"stored"`
	// Origin is where they saw the caster, and Hit whom they saw a Rail strike.
	// The world checks these itself.
	Origin Vec
	Hit    UnitID
}

// Past is a record of where units have been, which lag compensation looks into.
type Past interface {
	// Where returns the place of a unit, so long before the step that is being
	// taken. The second result is false if it was nowhere then.
	Where(u *Unit, behind Lag) (Vec, bool)
}

const (
	// originTolerance is how far off a caster's own view of itself may honestly be.
	originTolerance = Tile / 2
	// wardenTolerance is how far a claimed hit on a neutral unit may be from a true one.
	wardenTolerance = 3 * Tile / 2
)

// Spells returns those that were accepted in the last step. The slice is valid until the next.
func (w *World) Spells() []Spell { return w.mover.spells }

// Verdicts returns the answer to each order of the last step, on the same terms.
func (w *World) Verdicts() []Verdict { return w.mover.verdicts }

// resolve is the phase in which spells take effect.
func (w *World) resolve() {
	for i := range w.mover.spells {
		if s := &w.mover.spells[i]; w.stats(s.Kind).Ability.Effect == Rail {
			w.rail(s)
		} else if w.stats(s.Kind).Ability.WindUp > 0 {
			w.Pending = append(w.Pending, *s)
		}
	}
	w.Pending = slices.DeleteFunc(w.Pending, func(s Spell) bool {
		if w.Tick < s.Lands(&w.Rules) {
			return false
		}
		w.blast(&s)
		return true
	})
}

// seenAt returns where a caster whose view was so far behind saw u.
func (w *World) seenAt(u *Unit, behind Lag) (Vec, bool) {
	if behind <= 0 || w.Past == nil {
		return u.Pos, true
	}
	return w.Past.Where(u, behind)
}

// rail fires a beam through the world as its caster saw it.
func (w *World) rail(s *Spell) {
	terrain, ability, origin := w.Rules.Terrain, &w.stats(s.Kind).Ability, s.From
	if o := s.claim.Origin; terrain.Contains(o) && o.Within(originTolerance, origin) && terrain.Sees(origin, o) {
		origin = o
	}
	beam := terrain.Beam(ability, origin, s.To)

	var victim *Unit
	first := beam.length + 1
	for i := range w.Units {
		u := &w.Units[i]
		if !w.Rules.Hostile(s.Player, u.Player) || !u.Pos.Within(2*ability.Range+dashSpeed, origin) {
			continue
		}
		// Nobody minds if a monster is hit unfairly, so against those the caster's word is taken, within reason.
		var tolerance Fixed
		if u.Player == Neutral && u.ID == s.claim.Hit && !w.Strict {
			tolerance = wardenTolerance
		}
		at, there := w.seenAt(u, s.claim.Behind)
		// The wall test is from where the caster truly is: a claimed origin buys no look round a corner.
		if along, hit := beam.Strikes(at, w.stats(u.Kind).Radius+tolerance); there && hit && along < first && terrain.Sees(s.From, at) {
			victim, first = u, along
		}
	}

	if mark := cmp.Or(victim, Find(w.Units, s.claim.Hit)); mark != nil {
		if at, there := w.seenAt(mark, s.claim.Behind); there {
			s.Mark, s.Rewound, s.Actual = mark.ID, at, mark.Pos
		}
	}
	s.To = beam.End()
	if victim != nil {
		s.Hit, s.To = victim.ID, beam.at(first)
		w.hurt(victim, ability.Damage, s.Player)
	}
}

// blast lands a Barrage's shell or a Slam.
func (w *World) blast(s *Spell) {
	terrain, ability := w.Rules.Terrain, &w.stats(s.Kind).Ability
	// A shell is in the air for all to see, so it hits what is there when it lands.
	// A Slam hits what its caster sees at that moment, which a quick enemy can still leave.
	var behind Lag
	if ability.Effect == Slam {
		behind = s.claim.Behind
	}
	for i := range w.Units {
		u := &w.Units[i]
		if !w.Rules.Hostile(s.Player, u.Player) || u.Act.Doing == Leaping || !u.Pos.Within(ability.Radius+2*dashSpeed, s.To) {
			continue
		}
		at, there := w.seenAt(u, behind)
		if !there || !at.Within(ability.Radius+w.stats(u.Kind).Radius, s.To) || !terrain.Sees(s.To, at) {
			continue
		}
		w.hurt(u, ability.Damage, s.Player)
		if ability.Effect == Slam && w.stats(u.Kind).Speed > 0 {
			away := cmp.Or(at.Sub(s.To), Vec{Tile, 0}).withLen(knockback)
			u.Act = Act{Doing: Stunned, Since: w.Tick + 1, From: u.Pos, To: terrain.Clamp(u.Pos.Add(away))}
			u.Firing = false
		}
	}
}
