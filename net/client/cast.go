package client

import (
	"cmp"
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// cast gives an order to cast in the step of tick, and returns it as it was given.
func (p *play) cast(o game.Order, tick game.Tick) game.Order {
	caster, verdict := p.caster(o, tick)
	o.Units = []game.UnitID{caster.ID}
	from := tiles(caster.Pos)
	if drawn := p.main.view.Find(caster.ID); drawn != nil {
		from = drawn.Pos
	}
	origin := game.At(from.X, from.Y)
	ability := p.rules.Kinds.Ability(caster.Kind)
	to, claim := p.rules.Terrain.Aim(ability, caster.Pos, o.To), p.claim(ability.Effect, origin)
	var hit game.UnitID
	if ability.Effect == game.Rail {
		hit, to = p.trace(ability, origin, to)
		claim.Hit = int64(hit)
	}

	press := p.main.casts.press(p.keep(o, tick, claim), caster.ID, caster.Kind)
	// A cast that is bound to be refused is still the host's to refuse, but nothing of it is shown.
	if p.want.predicting && verdict == game.Accepted {
		spell := game.Spell{Caster: caster.ID, Player: o.Player, Kind: caster.Kind, Since: tick, From: origin, To: to}
		p.main.casts.shown = append(p.main.casts.shown, showing{Spell: spell, press: press, predicted: true, seen: hit, seenAt: tiles(to)})
	}
	return o
}

// caster picks the unit that is to cast: of those that can, the nearest to the aim.
func (p *play) caster(o game.Order, tick game.Tick) (best game.Unit, verdict game.Verdict) {
	// The state that this tick's step leaves has any cast already pressed for it.
	army, least := *p.own.predictor.At(predict.Tick(tick)), math.Inf(1)
	for _, id := range o.Units {
		u := cmp.Or(game.Find(army, id), game.Find(p.decoder.Army().Units, id))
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

// claim says what the player is looking at, for the casts that the host compensates.
func (p *play) claim(effect game.Effect, origin game.Vec) *wire.Claim {
	if effect != game.Rail && effect != game.Slam {
		return nil
	}
	claim, viewed := &wire.Claim{X: int64(origin.X), Y: int64(origin.Y)}, predict.Moment(p.main.view.RemoteTick)
	switch {
	case p.main.view.Following == Reckon:
		// A guess at the present is nothing that the host could rebuild.
	case effect == game.Rail:
		frames := predict.Frames{}
		if from, to, share := p.others.buffer.Around(viewed); from != to {
			frames = predict.Frames{From: from.Tick, To: to.Tick, Share: share}
		} else {
			frames.From, frames.Share = viewed.Split()
			frames.To = frames.From + 1
		}
		claim.SetFrames(frames)
	default:
		claim.Offset = p.times.offset()
		claim.Stamp = timeOf(viewed, p.rules.TickRate) - claim.Offset
	}
	return claim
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
