package game

import (
	"slices"
	"time"

	"example.com/headstart/game/internal/route"
)

// Routes know only the walls. A player's own Core and units on hold never give way
// either, so a unit that comes up against them searches for a way round. A client
// cannot know where enemies will be, so the only one that a search heeds is one that has
// wedged the walker against a wall, and then it looks no farther than a detour does.

const (
	// A search tries at most so many points, four to a tile. One for a chase gives up sooner.
	walkSearch  = 12_000
	chaseSearch = 1500
	// searchesPerStep is the number of points after which a player's other searches
	// wait a step. It counts that player's units alone, so it can be predicted.
	searchesPerStep = 2000
	// A bypass leaves a unit so many tiles nearer to its goal.
	bypassGain = 4
	wedgeGain  = 2
	// retryInterval is how long after finding no way a unit looks again.
	retryInterval = 2 * time.Second
	// cornerRadius is how near a unit must come to have reached a corner.
	cornerRadius = Tile / 4
)

// Bypass is a unit's way round friends that hold their ground. The zero value is none.
type Bypass struct {
	Corner Vec // to head for next, or zero
	// It leads to within Until of Goal.
	Goal  Vec
	Until route.Distance
	Wedge UnitID // the enemy that it leads round, if any
	Retry Tick   // if no way was found, when to look again
}

// holds reports whether b is one of the things that self bypasses.
func (b *body) holds(self *body) bool { return b.firm && b.Player == self.Player && b != self }

// fence is all that one unit bypasses, as [route.Obstacles].
type fence struct {
	*scene
	self  *body
	wedge *body // or nil
	near  []int32
}

// Bar implements [route.Obstacles].
func (f *fence) Bar(a, b route.Point) bool {
	if f.wedge != nil && !f.wedge.Pos.Within(detourReach, vecOf(b)) {
		return true
	}
	from, way := vecOf(a), vecOf(b).Sub(vecOf(a))
	reach := (max(way.X, -way.X)+max(way.Y, -way.Y))/2 + f.self.radius + 1
	f.near = f.around(f.near[:0], from.Add(way.Scale(1, 2)), reach)
	for _, i := range f.near {
		if other := &f.bodies[i]; (other.holds(f.self) || other == f.wedge) && other.bars(from, way, f.self.radius) {
			return true
		}
	}
	return false
}

// bypass looks for u's next corner, if the last is of no more use or u has come up
// against something to bypass. It reports whether u must wait for its turn to search.
func (m *Mover) bypass(u *Unit, self *body) (waiting bool) {
	b, terrain := &u.Bypass, m.rules.Terrain
	bypassing := b.Corner != Vec{}
	if bypassing && !m.offLine(u, self) || !bypassing && !m.heldUp(u, self) {
		return false
	}
	if m.searched[u.Player] >= searchesPerStep {
		return true
	}

	from, way := u.Pos.point(), route.Bypass{Goal: b.Goal.point(), Until: b.Until}
	if !bypassing {
		// From afar a group shares its goal's route. Close by, the unit's own place is what counts.
		goal := self.aim
		if !self.engaged && !u.Pos.Within(u.Offset.Len()+leash, u.Goal) {
			goal = u.Goal
		}
		way.Goal, u.March.Via = goal.point(), Vec{}
	}
	wedge, fresh := b.Wedge, m.wedge(u, self)
	if *b = (Bypass{}); !terrain.Joins(u.Pos, vecOf(way.Goal)) {
		return false
	}
	if fresh != 0 {
		way, wedge = terrain.routes.NewBypass(from, way.Goal, wedgeGain), fresh
	} else if !bypassing {
		way = terrain.routes.NewBypass(from, way.Goal, bypassGain)
	}
	m.fence.scene, m.fence.self, m.fence.wedge = &m.scene, self, nil
	if enemy := m.find(wedge); enemy != nil && u.Pos.Within(detourReach, enemy.Pos) {
		m.fence.wedge = enemy
	}
	most := walkSearch
	if u.Target != 0 && u.Task != Attack {
		most = chaseSearch
	}
	corner, tried, found := terrain.routes.Bypass(way, from, &m.fence, most)
	switch m.searched[u.Player] += tried; {
	case !found:
		b.Retry = m.tick + m.rules.TickRate.Ticks(retryInterval)
	case corner != from:
		*b = Bypass{Corner: vecOf(corner), Goal: vecOf(way.Goal), Until: way.Until, Wedge: wedge}
	}
	return false
}

// heldUp reports whether u, which has just walked, is up against something to bypass.
func (m *Mover) heldUp(u *Unit, self *body) bool {
	if m.tick < u.Bypass.Retry || !self.engaged && m.taken(self, self.aim) {
		return false
	}
	return m.fenced(self) || m.wedge(u, self) != 0
}

// fenced reports whether a friend that holds is in the way of self's next stride.
func (m *Mover) fenced(self *body) bool {
	return slices.ContainsFunc(m.solids, func(b *body) bool { return b.holds(self) && b.stops(self) })
}

// wedge returns the lone enemy that u would have slid round by now but for a wall, or zero. One that
// is met on the way round another does not count, or u could go to and fro between them.
func (m *Mover) wedge(u *Unit, self *body) UnitID {
	if self.engaged || u.Bypass.Wedge != 0 || len(m.solids) != 1 || Tick(u.Stall) <= stallWeight*m.rules.TickRate.Ticks(settlePatience) {
		return 0
	}
	if b := m.solids[0]; b.team != self.team && b.stops(self) && len(m.knot(self, self.want.withLen(detourProbe))) == 1 {
		return b.ID
	}
	return 0
}

// stops reports whether b is in the way of self's next stride.
func (b *body) stops(self *body) bool {
	return b.bars(self.Pos, self.want.withLen(self.pace), self.radius)
}

// offLine reports whether u has reached its corner, or has been pushed to where it cannot go straight there.
func (m *Mover) offLine(u *Unit, self *body) bool {
	corner := u.Bypass.Corner
	return u.Pos.Within(cornerRadius, corner) || m.looks(u) && (!m.rules.Terrain.Clear(u.Pos, corner) || m.heldUp(u, self))
}
