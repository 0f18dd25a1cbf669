package game

import "cmp"

// confront returns the stride that brings u's gun to bear on a target in sight, or keeps it there.
func (m *Mover) confront(u *Unit, self, target *body) Vec {
	way := target.Pos.Sub(u.Pos)
	self.aim = target.Pos
	var slipped Fixed
	if u.Firing && !self.firm && u.Chase >= 0 {
		slipped = m.slipping(self, target)
	}
	switch {
	case slipped > 0:
		// A gun fires only on its beat. One that stood to wait for that would be left behind.
		u.Bypass = Bypass{}
		return m.head(u, self, u.Pos.Add(way.withLen(slipped)))
	case u.Firing || self.firm || m.tick < u.Bypass.Retry:
		if u.Facing = u.Facing.Turned(way.Angle(), 1, m.rules.TickRate); u.Firing {
			u.Bypass = Bypass{}
		}
		return Vec{}
	case m.tooNear(self, target):
		u.Bypass = Bypass{}
		return m.head(u, self, m.standOff(self, target))
	case u.Bypass.Corner != Vec{}:
		return m.head(u, self, u.Bypass.Corner)
	}
	return m.head(u, self, m.rules.Terrain.edge(u.Pos, target.Pos))
}

// slipping returns by how much a target that is being fired at has got too near to escaping.
func (m *Mover) slipping(self, target *body) Fixed {
	kept := m.stats(self.Kind).Range + target.radius + rangeSlack/2
	if self.Pos.Within(kept, target.Pos) {
		return 0
	}
	return target.Pos.Sub(self.Pos).Len() - kept
}

// standOff returns the nearest place from which self can fire at a target that is too
// near, of those that it can walk straight to. If there is none, that is where it stands.
func (m *Mover) standOff(self, target *body) Vec {
	terrain, far := m.rules.Terrain, m.stats(self.Kind).MinRange+Tile/8
	serves := func(p Vec) bool {
		return terrain.Clear(self.Pos, p) && terrain.Sees(p, target.Pos) && !m.crowded(self, target, p)
	}
	best := target.Pos.Add(cmp.Or(self.Pos.Sub(target.Pos), Vec{Tile, 0}).withLen(far))
	if serves(best) {
		return best
	}
	const bearings = 32
	best = self.Pos
	for i := range bearings {
		p := target.Pos.Add(Angle(i * fullTurn / bearings).vec(far))
		if (best == self.Pos || p.Sub(self.Pos).Len() < best.Sub(self.Pos).Len()) && serves(p) {
			best = p
		}
	}
	return best
}

// crowded reports whether anything solid but its target stands between self and a place.
func (m *Mover) crowded(self, target *body, place Vec) bool {
	way := place.Sub(self.Pos)
	m.near = m.around(m.near[:0], self.Pos, way.Len()+self.radius)
	for _, i := range m.near {
		if other := &m.bodies[i]; other != target && other != self && other.solidTo(self) && other.bars(self.Pos, way, self.radius) {
			return true
		}
	}
	return false
}

// tire counts a step toward the end of a chase that an attack-move or a patrol has been
// drawn into. One that has run the length of the leash is broken off, and the unit
// walks on as far again before it starts another. It still fires at what comes in range.
func (m *Mover) tire(u *Unit, stride Vec) {
	if !u.Task.fightsOnTheWay() {
		return
	}
	rate := m.rules.TickRate
	steps := func(speed Fixed) int16 { return int16(leash * Fixed(rate) / speed) }
	switch {
	case u.Chase < 0:
		u.Chase++
	case u.Target == 0:
		u.Chase = max(u.Chase-int16(m.tick%2), 0)
	case stride != Vec{}:
		if u.Chase++; u.Chase >= steps(m.stats(u.Kind).Speed) {
			u.Chase = -steps(max(cmp.Or(u.March.Speed, m.stats(u.Kind).Speed), Tile))
		}
	case u.Chase > 0 && u.Firing && nextBeat(u.ID, m.reloads[u.Kind], m.tick) == m.tick:
		u.Chase = 0 // it has caught up, and this is a fight
	}
}
