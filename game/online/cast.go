package online

import (
	"cmp"
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
)

// cast gives an order to cast, and returns it as it was given.
func (p *play) cast(c *Client, o game.Order) (game.Order, error) {
	tick := game.Tick(c.OrderTick())
	caster, verdict := p.caster(o, tick)
	o.Units = []game.UnitID{caster.ID}
	from := tiles(caster.Pos)
	if drawn := p.main.view.Find(caster.ID); drawn != nil {
		from = drawn.Pos
	}
	origin := game.At(from.X, from.Y)
	ability := p.rules.Kinds.Ability(caster.Kind)
	to := p.rules.Terrain.Aim(ability, caster.Pos, o.To)
	// The host compensates two sorts of cast, and is told what the player was looking at.
	var options client.OrderOptions
	if o.Claim = (game.Claim{}); ability.Effect == game.Rail {
		o.Claim.Hit, to = p.trace(ability, origin, to)
		o.Claim.Origin, options.Aim = origin, client.ByFrames
	} else if ability.Effect == game.Slam {
		options.Aim = client.ByTime
	}
	seq, err := p.send(c, o, options)
	if err != nil {
		return o, err
	}

	press := p.main.casts.press(seq, caster.ID, caster.Kind)
	// A cast that is bound to be refused is still the host's to refuse, but nothing of it is shown.
	if p.want.predicting && verdict == game.Accepted {
		spell := game.Spell{Caster: caster.ID, Player: o.Player, Kind: caster.Kind, Since: tick, From: origin, To: to}
		p.main.casts.shown = append(p.main.casts.shown, showing{Spell: spell, press: press, predicted: true, seen: o.Claim.Hit, seenAt: tiles(to)})
	}
	return o, nil
}

// caster picks the unit that is to cast: of those that can, the nearest to the aim.
func (p *play) caster(o game.Order, tick game.Tick) (best game.Unit, verdict game.Verdict) {
	// The state that this tick's step leaves has any cast already pressed for it.
	army, least := p.Predicted(predict.Tick(tick)).own, math.Inf(1)
	for _, id := range o.Units {
		u := cmp.Or(game.Find(army, id), game.Find(p.confirmed().own, id))
		v, cost := u.CanCast(p.rules.Kinds, tick), tiles(u.Pos).Sub(tiles(o.To)).Len()
		const unable, unready = 1e12, 1e9 // more than any distance
		if v == game.NoCaster {
			cost += unable
		} else if v != game.Accepted {
			cost += unready
		}
		if cost < least {
			best, verdict, least = *u, v, cost
		}
	}
	return best, verdict
}

// trace returns whom a Rail strikes among the units as they are drawn, and where it ends.
func (p *play) trace(rail *game.Ability, from, toward game.Vec) (hit game.UnitID, end game.Vec) {
	beam := p.rules.Terrain.Beam(rail, p.rules.Terrain.Nearest(from), toward)
	end, first := beam.End(), game.Fixed(math.MaxInt32)
	for i := range p.main.view.Units {
		u := &p.main.view.Units[i]
		at := game.At(u.Pos.X, u.Pos.Y)
		if along, struck := beam.Strikes(at, p.rules.Kinds.Stats(u.Kind).Radius); struck && along < first && p.rules.Hostile(p.main.view.Player, u.Player) {
			hit, end, first = u.ID, at, along
		}
	}
	return hit, end
}
