package online

import "example.com/headstart/game"

// Observe fills o with the host's latest word, as a bot in this seat would have
// it, and reports whether there is a match to observe. It reuses o's memory.
func (c *Client) Observe(o *game.Observation) bool {
	p := c.play()
	if p == nil {
		return false
	}
	army, tick := p.confirmed(), p.newest()
	_, seen := p.Newest()
	*o = game.Observation{
		Tick: tick, Status: army.status, Own: append(o.Own[:0], army.own...), Others: o.Others[:0], Threats: o.Threats[:0],
	}
	for _, s := range seen.others {
		o.Others = append(o.Others, game.Contact{
			Body:     game.Body{ID: s.ID, Player: s.Player, Kind: s.Kind, Pos: s.Pos},
			Velocity: s.Velocity, Hull: s.Hull, Shield: s.Shield,
		})
	}
	for _, s := range p.main.casts.shown {
		if s.confirmed && p.rules.Kinds.Ability(s.Kind).WindUp > 0 && tick < s.Lands(p.rules) {
			o.Threats = append(o.Threats, s.Spell)
		}
	}
	return true
}
