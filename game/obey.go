package game

// obey gives an order to those of units that it names and that are the player's to command.
func (m *Mover) obey(units []Unit, o *Order) {
	m.members = m.members[:0]
	for _, id := range o.Units {
		if u := Find(units, id); u != nil && u.Player == o.Player {
			m.members = append(m.members, u)
		}
	}
	for _, u := range m.members {
		u.begin(o.Verb)
	}
	if len(m.members) > 0 && m.members[0].Walking() {
		m.form(m.members, m.rules.Terrain.clamp(o.To, 0))
	}
}
