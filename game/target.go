package game

import (
	"math"
	"time"
)

const (
	// alertRange is how near an enemy must be for a unit to go for it unbidden.
	alertRange = 8 * Tile
	// wardenRange is the same for a Warden, measured from its post, and for units
	// that pass one. A Warden that has been hurt goes as far as anyone.
	wardenRange = 9 * Tile / 2
	// leash is how far a unit lets itself be led by an enemy that it was not ordered to attack.
	leash = 12 * Tile
	// rangeSlack is how far out of range a target may drift and still be fired at,
	// so that a unit at the very edge does not stutter.
	rangeSlack = Tile * 4 / 10
	// lookInterval is how often a unit that is not firing looks for a nearer target.
	lookInterval = 200 * time.Millisecond
)

// engage settles whom u is fighting, and whether it is in range. It returns nil
// if u is fighting nobody that it can see.
func (m *Mover) engage(u *Unit, self *body) *body {
	var target *body
	if u.Task == Attack {
		target = m.pursue(u, self)
	}
	if u.Task != Attack && u.Task != Move && m.looking() {
		target = m.choose(u, self)
	}
	u.Firing = target != nil && m.inRange(self, target, u.Firing)
	if u.Task == Stop && target != nil && !u.Pos.Within(leash, u.Destination()) && (!u.Firing || m.slipping(self, target) > 0) {
		u.begin(Move) // back to its post
		return nil
	}
	return target
}

// choose picks a target for a unit that was given none.
func (m *Mover) choose(u *Unit, self *body) *body {
	target := m.find(u.Target)
	lost := u.Target != 0 && (target == nil || !m.tempting(u, self, target))
	restless := !u.Firing || target != nil && target.Kind == Core
	if lost || restless && m.looks(u) {
		previous := target
		if target = m.nearest(u, self); target != previous || lost {
			u.Firing, u.Bypass = u.Firing && target == previous, Bypass{}
		}
	}

	if u.Task == Stop && u.Target == 0 && target != nil && u.Player != Neutral {
		m.takePost(u)
	}
	if u.Task.fightsOnTheWay() && u.Target == 0 && target != nil && u.Chase >= 0 {
		// An enemy that is only glimpsed, again and again round a corner, must use up the leash too.
		u.Chase += int16(m.rules.TickRate.Ticks(lookInterval))
	}
	u.Target = 0
	if target != nil {
		u.Target = target.ID
	} else if u.Player == Neutral && !u.Pos.Within(Tile, u.Goal) {
		u.begin(Move) // back to its post
	}
	return target
}

// looks reports whether it is u's turn to look round. Units take turns, which spreads the work.
func (m *Mover) looks(u *Unit) bool {
	return (m.tick+Tick(u.ID))%m.rules.TickRate.Ticks(lookInterval) == 0
}

// takePost makes where u stands its destination, to come back to from a fight.
// Those that came here together keep their one goal, and so share the route back.
func (m *Mover) takePost(u *Unit) {
	post := u.Ground()
	if !post.Within(2*leash, u.Goal) || !m.rules.Terrain.Clear(u.Goal, post) {
		u.Goal = post
	}
	u.Offset = post.Sub(u.Goal)
}

// nearest returns the nearest tempting enemy. A Core comes after all that can move.
func (m *Mover) nearest(u *Unit, self *body) (best *body) {
	least := int64(math.MaxInt64)
	m.near = m.sights.near(m.near[:0], self.Pos, alertRange+m.stats(Core).Radius, ^self.team.alone())
	for _, i := range m.near {
		other := &m.bodies[i]
		gap := other.Pos.Sub(self.Pos)
		cost := gap.Dot(gap)
		if other.Kind == Core {
			cost += square(SightRange)
		}
		if (cost < least || cost == least && other.ID < best.ID) && m.tempting(u, self, other) {
			best, least = other, cost
		}
	}
	return best
}

// tempting reports whether u would go for an enemy of its own accord.
func (m *Mover) tempting(u *Unit, self, enemy *body) bool {
	near := self.Pos.Within(alertRange+enemy.radius, enemy.Pos)
	switch {
	case !near || m.tooNear(self, enemy):
		return false
	case self.firm || u.Chase < 0:
		near = m.inRange(self, enemy, u.Target == enemy.ID && u.Firing)
	case u.Player == Neutral && m.tick < u.calm:
		near = u.Goal.Within(alertRange+Tile, enemy.Pos)
	case u.Player == Neutral:
		near = u.Goal.Within(wardenRange, enemy.Pos)
	case enemy.Player == Neutral && u.Target != enemy.ID:
		near = self.Pos.Within(max(wardenRange, m.stats(self.Kind).Range), enemy.Pos)
	}
	return near && m.rules.Terrain.Sees(self.Pos, enemy.Pos)
}

func (m *Mover) inRange(self, target *body, firing bool) bool {
	reach := m.stats(self.Kind).Range + target.radius
	if firing {
		reach += rangeSlack
	}
	return self.Pos.Within(reach, target.Pos) && !m.tooNear(self, target)
}

func (m *Mover) tooNear(self, target *body) bool {
	least := m.kinds[self.Kind].MinRange
	return least > 0 && self.Pos.Within(least, target.Pos)
}
