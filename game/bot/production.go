package bot

import (
	"math/rand/v2"
	"slices"
	"time"

	"example.com/headstart/game"
)

// patience is how long an order is given to show its effect, before it is given again.
const patience = 1500 * time.Millisecond

// mix gives a weight to each kind that can be built.
type mix [game.MaxKinds]percent

// production is what a bot keeps in mind about its Core.
type production struct {
	taste mix                        // the kinds' shares, each a little off
	spent [game.MaxKinds]game.Energy // lately
	wait  game.Tick                  // until when it leaves the queue alone
}

func newProduction(kinds *game.Kinds, rng *rand.Rand) (p production) {
	for _, kind := range kinds.Army() {
		p.taste[kind] = percent(kinds.Stats(kind).Share * (70 + rng.IntN(61)))
	}
	return p
}

// Restrict has the bot build one kind and no other, which shows whether that
// kind is too strong. A kind that cannot be built leaves it building nothing.
func (b *Bot) Restrict(kind game.Kind) {
	b.production.taste = mix{}
	if b.kinds.Buildable(kind) {
		b.production.taste[kind] = 100
	}
}

// produce keeps the queue short, so that each choice is made on fresh news.
func (b *Bot) produce(e *game.Economy) {
	p := &b.production
	if e.Income == 0 || b.now < p.wait {
		return
	}
	// No level holds back once there is a match to end.
	ending := slices.ContainsFunc(b.sites, b.beaten)
	order, ok := game.Order{Verb: game.NoRepeat}, true // whoever had the seat before may have left it on
	if !e.Repeat {
		if e.Queued > 1 || !ending && percent(100*e.Supply/b.rules.MaxSupply()) >= b.skill.army {
			return
		}
		order.Verb = game.Build
		order.Kind, ok = b.scarcest()
	}
	if ok && b.hands.give(order) {
		p.wait = b.now + b.ticks(patience)
		if order.Verb == game.Build {
			p.spend(order.Kind, b.kinds.Stats(order.Kind).Cost)
		}
		if b.skill.dawdle > 0 && !ending {
			p.wait = b.now + b.ticks(b.kinds.Stats(order.Kind).BuildTime+b.skill.dawdle)
		}
	}
}

// spend notes a purchase, and lets the earlier ones fade.
func (p *production) spend(kind game.Kind, cost game.Energy) {
	for k := range p.spent {
		p.spent[k] -= p.spent[k] / 16
	}
	p.spent[kind] += cost
}

// scarcest returns the kind on which least has lately been spent, for how much is wanted.
// To go by what is left alive would be to buy most of whatever dies most.
func (b *Bot) scarcest() (best game.Kind, ok bool) {
	var most int64
	want := b.wanted()
	for _, kind := range b.kinds.Army() {
		stats := b.kinds.Stats(kind)
		need := int64(want[kind]) << 16 / int64(max(b.production.spent[kind]+stats.Cost/2, 1))
		if need > most && stats.Supply <= b.rules.MaxSupply() {
			best, most = kind, need
		}
	}
	return best, most > 0
}

// wanted returns the bot's taste, bent toward what beats the enemies that it has seen.
func (b *Bot) wanted() mix {
	want := b.production.taste
	for _, kind := range b.kinds.Army() {
		// A glimpse of one or two units is weighed against this much that is unknown.
		total, edge := power(200), power(0)
		for i := range b.intel.enemies {
			if s := &b.intel.enemies[i]; s.soldier() {
				total += s.power()
				edge += s.power().times(percent(b.kinds.Stats(kind).Edges[s.Kind]) * b.skill.counter)
			}
		}
		want[kind] = want[kind] * max(100+percent(100*edge/total), 10) / 100
	}
	return want
}
