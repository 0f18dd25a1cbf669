// Package bot plays a seat at a match.
package bot

import (
	"math/rand/v2"

	"example.com/headstart/game"
)

// Bot plays one seat. It is for one goroutine.
type Bot struct {
	rules  game.Rules
	player game.Player
	level  Level
	rng    *rand.Rand
	next   game.Tick
}

// New returns a bot for a player's seat. The same seed and observations give the same orders.
func New(rules *game.Rules, player game.Player, level Level, seed uint64) *Bot {
	return &Bot{rules: *rules, player: player, level: level, rng: rand.New(rand.NewPCG(seed, uint64(player)))}
}

// Due reports whether the bot wants to think at this tick.
func (b *Bot) Due(tick game.Tick) bool { return tick >= b.next }

// Think returns the bot's orders, which are the caller's to keep.
func (b *Bot) Think(o *game.Observation) []game.Order {
	b.next = o.Tick + game.Tick(b.rules.TickRate)*game.Tick(4-b.level)
	var orders []game.Order
	if o.Status.Economy.Queued < 2 {
		orders = append(orders, game.Order{Player: b.player, Verb: game.Build, Kind: game.Kind(b.rng.IntN(5))})
	}
	if len(b.rules.Wells) == 0 {
		return orders
	}
	march := game.Order{Player: b.player, Verb: game.AttackMove, To: b.rules.Wells[int(o.Tick/1200)%len(b.rules.Wells)]}
	for i := range o.Own {
		march.Units = append(march.Units, o.Own[i].ID)
	}
	return append(orders, march)
}
