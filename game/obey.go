package game

// obey gives an order to those of units that it names and that are the player's to command.
func (m *Mover) obey(units []Unit, o *Order) Verdict {
	switch {
	case o.Verb == Cast:
		return m.cast(units, o)
	case o.Verb == Recall:
		return m.recall(units, o)
	case o.Verb.IsTask():
		m.assign(units, o)
	}
	return Accepted
}

// assign gives units a task.
func (m *Mover) assign(units []Unit, o *Order) {
	terrain, walk := m.rules.Terrain, o.Verb != Stop && o.Verb != Hold
	var goal Vec
	if walk {
		goal = terrain.Nearest(o.To)
	}
	queued := goal // or as near to it as the last unit to queue it can get

	m.members = m.members[:0]
	for _, id := range o.Units {
		switch u := Find(units, id); {
		case u == nil || u.Player != o.Player || stats[u.Kind].Speed == 0:
		case walk && o.Queued && u.Walking():
			if !terrain.joins(u.Ground(), queued) {
				queued = terrain.reachable(u.Ground(), goal)
			}
			u.queue(newWaypoint(queued, o.Verb))
		default:
			u.begin(o.Verb)
			u.Waypoints = [MaxWaypoints]Waypoint{}
			if o.Verb == Attack {
				u.Target = o.Target
			}
			m.members = append(m.members, u)
		}
	}
	if walk && len(m.members) > 0 {
		m.form(m.members, goal)
	}
}
