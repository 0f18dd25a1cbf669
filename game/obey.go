package game

// obey gives an order to those of units that it names and that are the player's to command.
func (m *Mover) obey(units []Unit, o *Order) {
	if !o.Verb.IsTask() {
		return
	}
	walk := o.Verb != Stop && o.Verb != Hold
	var goal Vec
	if walk {
		goal = m.rules.Terrain.Nearest(o.To)
	}

	m.members = m.members[:0]
	for _, id := range o.Units {
		switch u := Find(units, id); {
		case u == nil || u.Player != o.Player || stats[u.Kind].Speed == 0:
		case walk && o.Queued && u.Walking():
			u.queue(newWaypoint(goal, o.Verb))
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
