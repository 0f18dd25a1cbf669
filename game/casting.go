package game

import "slices"

// Spell is a cast that has been accepted. From then on it does not depend on its
// caster: neither a stun nor death stops it.
type Spell struct {
	Caster   UnitID
	Player   Player
	Kind     Kind // of the caster, and so which ability it is
	Since    Tick `net:"stored"` // the step in which it was accepted
	From, To Vec
	// Hit is the unit that a Rail struck, at To, if it struck any.
	Hit UnitID
	// Mark is that unit or, after a miss, the one that its caster saw it strike.
	// Rewound is where the world took the mark to be, and Actual where it was.
	Mark            UnitID
	Rewound, Actual Vec

	claim Claim `net:"stored"`
}

// Lands returns the step in which a spell takes effect.
func (s *Spell) Lands(rules *Rules) Tick {
	ability := rules.Kinds.Ability(s.Kind)
	return s.Since + max(rules.TickRate.Ticks(ability.WindUp+ability.Lasts)-1, 0)
}

// CanCast says whether u could cast in the step of tick.
func (u *Unit) CanCast(kinds *Kinds, tick Tick) Verdict {
	switch {
	case !kinds.Casts(u.Kind):
		return NoCaster
	case u.Act.Doing == Stunned:
		return IsStunned
	case u.Act.Doing == Leaping:
		return IsBusy
	case tick < u.Ready:
		return OnCooldown
	}
	return Accepted
}

// cast has the first of an order's units that can do so begin its ability. All
// that is predicted of a cast happens here; what it does to others is the world's.
func (m *Mover) cast(units []Unit, o *Order) Verdict {
	verdict := NoCaster
	for _, id := range o.Units {
		u := Find(units, id)
		if u == nil || u.Player != o.Player {
			continue
		}
		if v := u.CanCast(m.rules.Kinds, m.tick); v == Accepted {
			m.begin(u, o)
			return Accepted
		} else if v != NoCaster {
			verdict = v
		}
	}
	return verdict
}

func (m *Mover) begin(u *Unit, o *Order) {
	terrain, ability := m.rules.Terrain, &m.stats(u.Kind).Ability
	to := terrain.Aim(ability, u.Pos, o.To)
	u.Ready = m.tick + m.rules.TickRate.Ticks(ability.Cooldown)
	switch ability.Effect {
	case Dash:
		u.begin(Move)
		u.Goal, u.Offset, u.Waypoints = terrain.reachable(u.Pos, to), Vec{}, ""
		u.Act = Act{Doing: Dashing, Since: m.tick}
	case Leap:
		m.halt(u, Stop)
		u.Act = Act{Doing: Leaping, Since: m.tick, From: u.Pos, To: to}
	case Rail:
		if to == u.Pos {
			to = u.Pos.Add(u.Facing.vec(ability.Range))
		}
		u.Facing = to.Sub(u.Pos).Angle()
	default:
		u.Act = Act{Doing: WindingUp, Since: m.tick, To: to}
	}
	m.spells = append(m.spells, Spell{
		Caster: u.ID, Player: u.Player, Kind: u.Kind, Since: m.tick, From: u.Pos, To: to, claim: o.Claim,
	})
}

// Aim returns where a cast from one place toward another really goes: no farther
// than its range, and for a leap or a shell onto open ground.
func (t *Terrain) Aim(ability *Ability, from, to Vec) Vec {
	way := t.Clamp(to).Sub(from).capped(ability.Range)
	if ability.Effect != Leap && ability.Effect != Barrage {
		return t.Clamp(from.Add(way))
	}
	// Deep in a wall, the nearest ground may be out of range on its far side.
	const tries = 14
	for i := int64(tries); i > 0; i-- {
		if landing := t.Nearest(from.Add(way.Scale(i, tries))); landing.Within(ability.Range+Tile/2, from) {
			return landing
		}
	}
	return from
}

// recall brings those of an order's units that can come to the player's Core.
func (m *Mover) recall(units []Unit, o *Order) Verdict {
	at := slices.IndexFunc(units, func(u Unit) bool { return u.Kind == Core && u.Player == o.Player })
	if at < 0 {
		return NoCore
	}
	core := &units[at]
	if m.tick < core.Ready {
		return OnCooldown
	}

	verdict := NoCaster
	m.members = m.members[:0]
	for _, id := range o.Units {
		switch u := Find(units, id); {
		case u == nil || u.Player != o.Player || u.Kind == Core:
		case u.Act.Doing == Stunned:
			verdict = IsStunned
		case u.Act.Doing == Leaping:
			verdict = IsBusy
		default:
			m.members = append(m.members, u)
		}
	}
	if len(m.members) == 0 {
		return verdict
	}

	core.Ready = m.tick + m.rules.TickRate.Ticks(m.stats(Core).Ability.Cooldown)
	const underCore = 12 // tiles, at the most
	places := m.placesNear(core.Pos, len(m.members)+underCore, int(isqrt(int64(len(m.members))))+3)
	for len(places) > 1 && places[0].Within(m.stats(Core).Radius+Tile/2, core.Pos) {
		places = places[1:]
	}
	for i, u := range m.members {
		u.Pos, u.Blinked, u.Act = places[i%len(places)], m.tick, Act{}
		m.halt(u, Stop)
	}
	return Accepted
}
