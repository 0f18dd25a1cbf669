package game

// obey gives an order to those of units that it names and that are the player's to command.
func (m *Mover) obey(units []Unit, o *Order) Verdict {
	switch {
	case o.Verb == Cast:
		return m.cast(units, o)
	case o.Verb == Recall:
		return m.recall(units, o)
	case !o.Verb.IsTask():
		return Accepted
	}

	m.members = m.members[:0]
	for _, id := range o.Units {
		if u := Find(units, id); u != nil && u.Player == o.Player && m.stats(u.Kind).Speed > 0 {
			m.members = append(m.members, u)
		}
	}
	switch {
	case len(m.members) == 0:
	case o.Verb.Walks():
		m.send(m.members, m.waypointFor(m.members, o), o.Queued)
	default:
		for _, u := range m.members {
			m.halt(u, o.Verb)
		}
	}
	return Accepted
}

// waypointFor returns what an order to walk asks of a group.
func (m *Mover) waypointFor(group []*Unit, o *Order) Waypoint {
	w := Waypoint{Verb: o.Verb, Place: m.rules.Terrain.Nearest(o.To)}
	if len(group) > 1 {
		w.Spread = uint8(sideOf(group) + formationSlack)
	}
	switch {
	case o.Verb == Attack && (m.rules.Peaceful || !o.Queued && m.gone(o.Player, o.Target, w.Place)):
		w.Verb = AttackMove
	case o.Verb == Attack:
		w.Target = o.Target
	case o.Verb != Move && len(group) > 1:
		w.Pace = m.stats(group[0].Kind).Speed
		for _, u := range group {
			w.Pace = min(w.Pace, m.stats(u.Kind).Speed)
		}
	}
	return w
}

// send gives w to a group. Units that are walled off from each other go apart, each as near as they
// can get. Finding that place takes a search, so it is done now, once for each side of the wall.
func (m *Mover) send(group []*Unit, w Waypoint, queued bool) {
	terrain := m.rules.Terrain
	for len(group) > 0 {
		nearest, n := w, 1
		nearest.Place = terrain.reachable(group[0].Ground(), w.Place)
		for i, u := range group[1:] {
			if terrain.Joins(u.Ground(), nearest.Place) {
				group[n], group[i+1] = u, group[n]
				n++
			}
		}
		if nearest.Place != w.Place {
			for _, u := range group[:n] {
				m.snag(u, NoWay)
			}
		}
		m.start(group[:n], nearest, queued)
		group = group[n:]
	}
}

// start sets a group off for a waypoint that all can reach or, if it is to be queued,
// has those that are walking keep it for later.
func (m *Mover) start(group []*Unit, w Waypoint, queued bool) {
	starting := group[:0]
	for _, u := range group {
		if queued && u.Walking() {
			m.queue(u, w)
			continue
		}
		u.begin(w.Verb)
		u.Goal, u.Offset, u.Target, u.March.Speed, u.Waypoints = w.Place, Vec{}, w.Target, w.Pace, ""
		starting = append(starting, u)
	}
	if len(starting) > 0 && w.Verb == Patrol {
		m.patrol(starting, w)
	}
	if len(starting) > 1 {
		m.form(starting, w.Place)
	}
}

// halt has u drop all its orders, and stand or hold where it is.
func (m *Mover) halt(u *Unit, task Verb) {
	u.begin(task)
	u.Waypoints = ""
	m.takePost(u)
}
