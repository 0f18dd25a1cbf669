package game

import (
	"slices"
	"time"

	"example.com/headstart/game/internal/route"
)

// Routes know only the walls. A player's own Core and units on hold never give way
// either, so a unit that comes up against them searches for a way round. Other
// players' units are left out of that search: a client cannot know where they will be.

const (
	// A search tries at most so many points, four to a tile. One for a chase gives up sooner.
	walkSearch  = 12_000
	chaseSearch = 1500
	// searchesPerStep is the number of points after which a player's other searches
	// wait a step. It counts that player's units alone, so it can be predicted.
	searchesPerStep = 2000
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
	Retry Tick // if no way was found, when to look again
}

// holds reports whether b is one of the things that self bypasses.
func (b *body) holds(self *body) bool { return b.firm && b.Player == self.Player && b != self }

// fence is all that one unit bypasses, as [route.Obstacles].
type fence struct {
	*scene
	self *body
	near []int32
}

// Bar implements [route.Obstacles].
func (f *fence) Bar(a, b route.Point) bool {
	from, way := vecOf(a), vecOf(b).Sub(vecOf(a))
	reach := (max(way.X, -way.X)+max(way.Y, -way.Y))/2 + f.self.radius + 1
	f.near = f.around(f.near[:0], from.Add(way.Scale(1, 2)), reach)
	for _, i := range f.near {
		if other := &f.bodies[i]; other.holds(f.self) && other.bars(from, way, f.self.radius) {
			return true
		}
	}
	return false
}

// bypass looks for u's next corner, if the last is of no more use or u has come up
// against a friend that holds. It reports whether u must wait for its turn to search.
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
	if *b = (Bypass{}); !terrain.joins(u.Pos, vecOf(way.Goal)) {
		return false
	}
	if !bypassing {
		way = terrain.routes.NewBypass(from, way.Goal)
	}
	most := walkSearch
	if u.Target != 0 && u.Task != Attack {
		most = chaseSearch
	}
	m.fence.scene, m.fence.self = &m.scene, self
	corner, tried, found := terrain.routes.Bypass(way, from, &m.fence, most)
	switch m.searched[u.Player] += tried; {
	case !found:
		b.Retry = m.tick + m.rules.TickRate.Ticks(retryInterval)
	case corner != from:
		*b = Bypass{Corner: vecOf(corner), Goal: vecOf(way.Goal), Until: way.Until}
	}
	return false
}

// heldUp reports whether u, which has just walked, is up against something to bypass.
func (m *Mover) heldUp(u *Unit, self *body) bool {
	if m.tick < u.Bypass.Retry || !self.engaged && m.taken(self, self.aim) {
		return false
	}
	return slices.ContainsFunc(m.solids, func(b *body) bool { return b.holds(self) && b.stops(self) })
}

// stops reports whether b is in the way of self's next stride.
func (b *body) stops(self *body) bool {
	return b.bars(self.Pos, self.want.withLen(self.pace), self.radius)
}

// offLine reports whether u has reached its corner, or has been pushed to where it cannot go straight there.
func (m *Mover) offLine(u *Unit, self *body) bool {
	corner := u.Bypass.Corner
	return u.Pos.Within(cornerRadius, corner) || m.looks(u) && (!m.rules.Terrain.clear(u.Pos, corner) || m.heldUp(u, self))
}
