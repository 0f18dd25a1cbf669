// Package bot plays a seat at a match, as a person would have to: it knows the
// rules and what its seat can see, and it acts only through orders.
//
// A thought runs through one file for each job. intel.go remembers what has been
// seen, production.go chooses what to build, squad.go groups the army, strategy.go
// gives each squad a goal, tactics.go takes it there or away, and focus.go picks
// targets. cast.go chooses among the abilities that strike.go and rush.go aim, and
// recall.go brings an army home. Between thoughts, a bot only glances at the field,
// for dodge.go. All of them give their orders through hands.go, which sets the pace.
//
// Like the rules, a bot uses only integers, so a seed gives the same match on any machine.
package bot

import (
	"math/rand/v2"
	"time"

	"example.com/headstart/game"
)

// Bot plays one seat. It can take the seat at any point in a match, and its
// orders may reach the world late. It is for one goroutine.
type Bot struct {
	rules  game.Rules
	kinds  *game.Kinds
	player game.Player
	skill  skill
	rng    *rand.Rand

	now             game.Tick // of the latest observation
	thought, glance game.Tick // when the next of each is due

	sites      []*site
	home       *site    // nil if the player has no start
	rally      game.Vec // where it gathers at home
	intel      intel
	production production
	squads     []*squad  // strongest first
	nextScout  game.Tick // from when another may be sent
	hands      hands
	casting    leave // units whose cast may still be on its way
	errands    leave // units that are dodging or rushing, and are not to be called back
}

// New returns a bot for a player's seat. The same seed and observations give the
// same orders. It surveys the map, which takes time in proportion to its area.
func New(rules *game.Rules, player game.Player, level Level, seed uint64) *Bot {
	b := &Bot{rules: *rules, kinds: rules.Kinds, player: player, skill: skills[min(level, Hard)], rng: rand.New(rand.NewPCG(seed, uint64(player)))}
	b.casting, b.errands = leave{}, leave{}
	b.survey()
	b.production = newProduction(b.kinds, b.rng)
	b.hands = hands{player: player, interval: b.ticks(time.Minute / time.Duration(b.skill.pace))}
	return b
}

// Due reports whether the bot wants to think at this tick.
func (b *Bot) Due(tick game.Tick) bool { return tick >= min(b.thought, b.glance) }

// Think returns the bot's orders, which are the caller's to keep. It neither
// changes nor keeps o.
func (b *Bot) Think(o *game.Observation) []game.Order {
	thinks := o.Tick >= b.thought
	if thinks {
		// An uneven beat keeps one bot from always answering just after another.
		reaction := b.ticks(b.skill.reaction)
		b.thought = o.Tick + reaction*3/4 + game.Tick(b.rng.Int64N(int64(reaction/2+1)))
	}
	b.now, b.glance = o.Tick, b.thought
	if o.Status.Result.Over() || o.Status.Out[b.player] {
		return nil
	}
	b.hands.begin(b.now)
	b.casting.expire(b.now)
	b.errands.expire(b.now)

	b.dodge(o)
	if thinks {
		b.think(o)
	}
	return b.hands.orders
}

// think does all but dodge. What is most pressing comes first, since the hands may run out of time.
func (b *Bot) think(o *game.Observation) {
	b.rally = o.Status.Economy.Rally
	b.observe(o)
	b.muster(o.Own)
	b.produce(&o.Status.Economy)
	if b.home != nil {
		b.plan(&o.Status)
		b.recall(o.Own)
	}
	b.cast()
	for _, s := range b.squads {
		b.lead(s)
	}
	if b.skill.focuses {
		b.focus()
	}
}

// wake asks for a glance no later than a tick.
func (b *Bot) wake(tick game.Tick) { b.glance = min(b.glance, tick) }

func (b *Bot) ticks(d time.Duration) game.Tick { return b.rules.TickRate.Ticks(d) }

// since returns how long ago a tick was.
func (b *Bot) since(tick game.Tick) time.Duration { return b.rules.TickRate.Duration(b.now - tick) }

func (b *Bot) hostile(p game.Player) bool { return b.rules.Hostile(b.player, p) }
