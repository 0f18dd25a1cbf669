package bot

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
)

// shot is a cast that a unit could make now.
type shot struct {
	to   game.Vec
	gain power     // roughly what it would destroy or save; zero if it is not worth making
	mark *sighting // whom a Rail is meant for
}

// cast uses the abilities that would do most good. Each takes an order, so in a
// large fight a bot has more of them ready than it has time for.
func (b *Bot) cast() {
	type option struct {
		squad *squad
		unit  *game.Unit
		gain  power
	}
	if len(b.intel.visible) == 0 {
		return
	}
	var options []option
	for _, s := range b.squads {
		for _, u := range s.units {
			if !b.ready(u) || !b.chance(b.skill.casts) {
				continue
			}
			if gain := b.bestShot(s, u).gain; gain > 0 {
				options = append(options, option{s, u, gain})
			}
		}
	}
	slices.SortStableFunc(options, func(o, p option) int { return cmp.Compare(p.gain, o.gain) })

	for _, o := range options {
		if b.hands.spare() <= keptInHand {
			return
		}
		// It is aimed afresh, since an earlier cast may have done for its target.
		if shot := b.bestShot(o.squad, o.unit); shot.gain > 0 && b.fire(o.unit, shot.to.Add(b.slip())) && shot.mark != nil {
			shot.mark.doomed += b.kinds.Ability(o.unit.Kind).Damage
		}
	}
}

// ready reports whether u can cast, and has not just been told to.
func (b *Bot) ready(u *game.Unit) bool {
	return u.CanCast(b.kinds, b.now+1) == game.Accepted && !b.casting.holds(u) && !b.errands.holds(u)
}

func (b *Bot) effect(u *game.Unit) game.Effect { return b.kinds.Ability(u.Kind).Effect }

func (b *Bot) bestShot(s *squad, u *game.Unit) shot {
	switch b.effect(u) {
	case game.Rail:
		return b.rail(u)
	case game.Barrage:
		return b.barrage(u)
	case game.Slam:
		return b.slam(u)
	default:
		if b.now < s.fleeing {
			return b.bolt(u)
		}
		return b.pounce(s, u)
	}
}

// fire orders a cast, and reports whether there was time to.
func (b *Bot) fire(u *game.Unit, to game.Vec) bool {
	if !b.hands.command([]*game.Unit{u}, game.Order{Verb: game.Cast, To: b.rules.Terrain.Clamp(to)}) {
		return false
	}
	b.casting[u.ID] = b.now + b.ticks(patience)
	if ability := b.kinds.Ability(u.Kind); ability.Damage == 0 {
		b.errands[u.ID] = b.now + b.ticks(ability.Lasts/2)
	}
	return true
}

// slip returns how far a click lands from where it was meant to.
func (b *Bot) slip() game.Vec {
	most := int32(b.skill.slip)
	return game.Vec{X: game.Fixed(b.rng.Int32N(2*most+1) - most), Y: game.Fixed(b.rng.Int32N(2*most+1) - most)}
}

// foresee returns where the bot expects an enemy to be after so long.
func (b *Bot) foresee(e *sighting, d time.Duration) game.Vec {
	return b.rules.Terrain.Clamp(e.Pos.Add(drift(e.Velocity, d*time.Duration(b.skill.leads)/100)))
}

func (b *Bot) chance(p percent) bool { return percent(b.rng.IntN(100)) < p }
