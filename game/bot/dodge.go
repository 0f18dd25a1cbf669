package bot

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
)

// berth is how far clear of a blast a unit means to get.
const berth = game.Tile / 2

// dodge moves units from under each Barrage and Slam that the bot has had time to notice.
func (b *Bot) dodge(o *game.Observation) {
	reflex := b.ticks(b.skill.reflex)
	// While it sees an enemy that could cast one, it looks often enough to miss none.
	if slices.ContainsFunc(o.Others, func(c game.Contact) bool { return b.hostile(c.Player) && b.kinds.Ability(c.Kind).WindUp > 0 }) {
		b.wake(b.now + reflex)
	}
	for i := range o.Threats {
		switch threat := &o.Threats[i]; {
		case !b.hostile(threat.Player):
		case b.now < threat.Since+reflex:
			b.wake(threat.Since + reflex)
		default:
			b.scatter(o.Own, threat)
		}
	}
}

// scatter parts the units under a threat to either side of it, with an order for each side.
func (b *Bot) scatter(own []game.Unit, threat *game.Spell) {
	lands := threat.Lands(&b.rules)
	left := b.rules.TickRate.Duration(lands - b.now)
	var exposed []*game.Unit
	var lean game.Vec
	for i := range own {
		if u := &own[i]; left > 0 && b.exposed(u, threat, left) {
			exposed, lean = append(exposed, u), lean.Add(u.Pos.Sub(threat.To))
		}
	}
	lean = cmp.Or(lean, threat.To.Sub(threat.From).Right(), game.Vec{X: game.Tile})

	var stuck []*game.Unit
	for _, way := range [...]game.Vec{lean, game.Vec{}.Sub(lean)} {
		var party []*game.Unit
		var sum game.Vec
		exposed = slices.DeleteFunc(exposed, func(u *game.Unit) bool {
			switch {
			case u.Pos.Sub(threat.To).Dot(way) < 0:
				return false
			case b.under(u, u.Pos.Add(stretched(way, b.reach(u.Kind, left))), threat):
				stuck = append(stuck, u)
			default:
				party, sum = append(party, u), sum.Add(u.Pos.Sub(threat.To))
			}
			return true
		})
		if len(party) == 0 {
			continue
		}
		// They keep walking until it lands, since a unit that stops turns back to its fight.
		middle := threat.To.Add(sum.Scale(1, int64(len(party))))
		to := middle.Add(stretched(way, b.reach(party[0].Kind, left)+berth))
		if b.hands.command(party, game.Order{Verb: game.Move, To: b.rules.Terrain.Clamp(to)}) {
			for _, u := range party {
				b.errands[u.ID] = lands
			}
		}
	}
	for _, u := range stuck {
		// Nothing touches a unit in the air.
		if b.effect(u) == game.Leap && b.skill.careful && b.ready(u) && b.hands.spare() > keptInHand {
			b.fire(u, u.Pos.Add(stretched(cmp.Or(u.Pos.Sub(threat.To), lean), b.kinds.Ability(threat.Kind).Radius)))
		}
	}
}

// exposed reports whether u will be hit if it goes on as it is, and is free to do otherwise.
func (b *Bot) exposed(u *game.Unit, threat *game.Spell, left time.Duration) bool {
	free := b.kinds.Stats(u.Kind).Speed > 0 && !b.errands.holds(u) && (u.Act.Doing == game.Nothing || u.Act.Doing == game.Dashing)
	return free && b.under(u, u.Pos.Add(drift(u.Velocity, left)), threat)
}

// under reports whether a threat would hit u at a place.
func (b *Bot) under(u *game.Unit, at game.Vec, threat *game.Spell) bool {
	return at.Within(b.kinds.Ability(threat.Kind).Radius+b.kinds.Stats(u.Kind).Radius, threat.To)
}
