package game

import "cmp"

// mostSqueeze is how far in all a walker presses into those that got to its destination first.
const mostSqueeze = Tile / 4

// meeting is what a unit has found itself touching.
type meeting struct {
	anyone bool
	walker bool // one of its player's units that is on its way somewhere
	queue  bool // friends who have stopped for the same destination, and leave no room to pass
}

// jostle returns the step that self takes among its neighbours: friends push
// and give way, while enemies, Cores and own units on hold are solid. A walker
// that insists is not pushed.
func (m *Mover) jostle(self *body, insists bool) (step Vec, met meeting) {
	pace := self.pace
	m.near, self.apart = m.around(m.near[:0], self.Pos, self.radius+pace+1), true
	var push Vec
	var squeeze Fixed // by friends in its way that have stopped for the same destination
	var waits bool
	for _, i := range m.near {
		other := &m.bodies[i]
		touch := self.radius + other.radius
		switch {
		case other == self || !self.Pos.Within(touch+pace+1, other.Pos):
		case other.solidTo(self):
			m.solids = append(m.solids, other)
			self.apart = self.apart && !self.Pos.Within(touch-1, other.Pos)
			// A leap can end on top of an enemy, and a blink or a build under a Core.
			if self.Pos.Within(touch-Tile/4, other.Pos) && (m.stats(self.Kind).Ability.Effect == Leap || other.Kind == Core) {
				push = push.Add(cmp.Or(self.Pos.Sub(other.Pos), parting(self.ID, other.ID)).withLen(pace))
			}
		case self.Pos.Within(touch-1, other.Pos):
			if self.apart = false; other.Player != self.Player {
				if !m.squeezes(self, other) {
					push = push.Add(yield(self, other))
				}
				break
			}
			push = push.Add(yield(self, other))
			met.walker = met.walker || other.want != Vec{} && !other.engaged
			waits = waits || !self.engaged && m.treads(self, other)
			if other.resting && other.aim.Within(Tile/2, self.aim) && self.want.Dot(other.Pos.Sub(self.Pos)) > 0 {
				squeeze += touch - other.Pos.Sub(self.Pos).Len()
				met.queue = met.queue || squeeze > mostSqueeze || m.hemmed(self, other)
			}
		}
	}
	met.anyone = !self.apart

	if !waits || insists {
		step = self.want
	}
	if len(m.solids) > 0 && step != (Vec{}) && !self.thrown {
		if round, ok := m.detour(self); ok {
			step = round
		}
	}
	if push != (Vec{}) && !insists {
		if step != (Vec{}) {
			// Friends can slow a walker but never stop it, so crowds cannot deadlock.
			push = push.capped(pace * 3 / 4)
		}
		step = step.Add(push).capped(pace)
	}
	if step == (Vec{}) || len(m.solids) == 0 {
		return step, met
	}
	return m.skirt(self, step), met
}

// treads reports whether self is on the heels of a friend that it is not overtaking, in a narrow
// lane. It then waits, or a crowd would pour into the lane and be crushed at its end.
func (m *Mover) treads(self, other *body) bool {
	ahead := other.Pos.Sub(self.Pos)
	return self.speed <= other.speed && self.Pos.Within(self.radius+other.radius-Tile/8, other.Pos) &&
		self.want.Dot(ahead) > 0 && other.want.Dot(ahead) > 0 && m.hemmed(self, other)
}

// hemmed reports whether the walls leave self no room to pass a friend that is ahead of it.
func (m *Mover) hemmed(self, other *body) bool {
	side := self.want.Right().withLen((self.radius + other.radius) * 3 / 4)
	return !m.rules.Terrain.Fits(other.Pos.Add(side)) && !m.rules.Terrain.Fits(other.Pos.Sub(side))
}

// squeezes reports whether self would pass an ally on a side where a wall leaves no room. It then
// squeezes by, since the ally may be on hold, and that is not known to this player's client.
func (m *Mover) squeezes(self, ally *body) bool {
	if self.want == (Vec{}) {
		return false
	}
	touch := self.radius + ally.radius
	abreast := ally.Pos.Add(aside(self.want, self.Pos.Sub(ally.Pos)).withLen(touch))
	return !m.rules.Terrain.Clear(abreast, abreast.Add(self.want.withLen(touch)))
}

// solidTo reports whether self has to go round b.
func (b *body) solidTo(self *body) bool {
	return b.team != self.team || b.Kind == Core || b.firm && b.Player == self.Player
}

// yield returns how far self gives way to a friend that it overlaps.
func yield(self, other *body) Vec {
	away := self.Pos.Sub(other.Pos)
	overlap := self.radius + other.radius - away.Len()
	if away == (Vec{}) {
		away = parting(self.ID, other.ID)
	}
	walking, otherWalking := self.want != Vec{}, other.want != Vec{}
	switch {
	case other.Player != self.Player && self.want.Dot(away) < 0:
		// What an ally means to do is not known to this player's client.
		return away.withLen(overlap / 4).Add(aside(self.want, away).withLen(overlap/2 + 1))
	case other.Player != self.Player:
		return away.withLen(overlap/2 + 1)
	case walking && !otherWalking:
		return away.withLen(overlap / 4)
	case otherWalking && (!walking || self.want.Dot(other.want) < 0):
		// Step out of the other's path, sooner than be swept along it.
		return away.withLen(overlap / 3).Add(aside(other.want, away).withLen(overlap/2 + 1))
	case walking && self.speed > other.speed && self.want.Dot(away) < 0:
		// The faster pulls out to pass, and the slower makes way on its other side.
		return aside(self.want, away).withLen(overlap/2 + 1)
	case walking && other.speed > self.speed && other.want.Dot(away) > 0:
		return aside(other.want.neg(), away).withLen(overlap/2 + 1)
	default:
		// The extra makes a crowd come to rest, where halves alone would creep for ever.
		const extra = 3
		return away.withLen(overlap/2 + extra)
	}
}

// aside returns the way off a path that leads along away or, if neither does, the one to its right.
func aside(path, away Vec) Vec {
	if path.Right().Dot(away) < 0 {
		return path.Right().neg()
	}
	return path.Right()
}

// parting gives two units on the very same spot opposite ways to go, and other
// pairs other ways.
func parting(self, other UnitID) Vec {
	mix := uint32(min(self, other))*2654435761 + uint32(max(self, other))*40503
	way := Vec{Fixed(mix>>8&0xff) - 128, Fixed(mix>>20&0xff) - 128 | 1}
	if self < other {
		return way.neg()
	}
	return way
}

// skirt bends step round the solid that it would enter. If that runs into
// another, self stays put.
func (m *Mover) skirt(self *body, step Vec) Vec {
	solid := m.entered(self, step)
	if solid == nil {
		return step
	}
	away := self.Pos.Sub(solid.Pos)
	tangent := away.Right()
	if tangent.Dot(step) < 0 {
		tangent = tangent.neg()
	}
	// Head on, a unit edges aside; the more glancing the touch, the less it slows.
	along := Fixed(tangent.withLen(Tile).Dot(step) / int64(Tile))
	step = tangent.withLen(min(along+step.Len()/4, step.Len()))
	step = step.Add(away.withLen(1)) // lest rounding tip it back inside
	if m.entered(self, step) != nil {
		return Vec{}
	}
	return step
}

// entered returns the nearest solid that step would take self into, or further into.
func (m *Mover) entered(self *body, step Vec) *body {
	var first *body
	var least int64
	for _, solid := range m.solids {
		now := self.Pos.Sub(solid.Pos)
		then := now.Add(step)
		gap := then.Dot(then)
		if gap >= min(square(self.radius+solid.radius), now.Dot(now)) {
			continue
		}
		if first == nil || gap < least || gap == least && solid.ID < first.ID {
			first, least = solid, gap
		}
	}
	return first
}
