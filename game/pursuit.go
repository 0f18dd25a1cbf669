package game

// pursue keeps u after the enemy that it was ordered to attack, and returns that
// if u itself has it in sight. Otherwise u walks to where its team sees it, or last did.
func (m *Mover) pursue(u *Unit, self *body) *body {
	target := m.find(u.Target)
	switch hostile := target != nil && target.team != self.team; {
	case hostile && m.rules.Terrain.InSight(self.Pos, target.Pos):
		u.Goal, u.Offset = target.Pos.tileCentre(), Vec{}
		return target
	case hostile && m.spotted(self.team, target):
		m.track(u, target.Pos)
	case !m.rules.Fog:
		m.endAttack(u)
	}
	return nil
}

// track moves u's goal to where its target now is. A new route is dear on a large
// map, so that waits until the target has strayed by a good part of the way there.
func (m *Mover) track(u *Unit, place Vec) {
	terrain, goal := m.rules.Terrain, place.tileCentre()
	if u.Offset = (Vec{}); goal == u.Goal || !terrain.Joins(u.Pos, goal) {
		return
	}
	if terrain.Clear(u.Pos, goal) || !terrain.Joins(u.Pos, u.Goal) || 4*terrain.distance(goal, u.Goal) > terrain.distance(u.Pos, u.Goal) {
		u.Goal, u.March.Via = goal, Vec{}
	}
}

// endAttack follows the death of u's target. With nothing queued, u takes on whatever else is there.
func (m *Mover) endAttack(u *Unit) {
	if u.Waypoints == "" {
		u.begin(AttackMove)
	} else {
		m.proceed(u)
	}
}

// gone reports whether p can tell that an enemy is no longer at the place where it was
// seen, and cannot see it elsewhere. Under fog, one that has died looks like one that hides.
func (m *Mover) gone(p Player, id UnitID, place Vec) bool {
	team := m.rules.Team(p)
	if target := m.find(id); m.coasting || target != nil && target.team != team && m.spotted(team, target) {
		return false
	}
	return m.overlooks(team, place)
}

// spotted reports whether a team sees a body. Many ask about the same one, so it keeps the answer.
func (m *Mover) spotted(team Team, b *body) bool {
	if b.sought&team.alone() == 0 {
		if b.sought |= team.alone(); m.overlooks(team, b.Pos) {
			b.seen |= team.alone()
		}
	}
	return b.seen&team.alone() != 0
}

// overlooks reports whether a team sees a place.
func (m *Mover) overlooks(team Team, place Vec) bool {
	if !m.rules.Fog || !m.looking() {
		return true
	}
	m.near = m.sights.near(m.near[:0], place, SightRange, team.alone())
	for _, i := range m.near {
		if m.rules.Terrain.Sees(m.bodies[i].Pos, place) {
			return true
		}
	}
	return false
}
