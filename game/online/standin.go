package online

import (
	"math/rand/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
)

// standIn plays a side whose seat is empty.
type standIn interface {
	// orders returns those for the world's next step. It is called for every step,
	// and its orders are dropped unless the side is unattended.
	orders(world *game.World, past *past, unattended bool) []game.Order
}

type scripted struct{ script *scenario.Script }

func (s scripted) orders(world *game.World, past *past, _ bool) []game.Order {
	orders := s.script.Due(world.Rules.TickRate.Duration(world.Tick+1), func(id game.UnitID) (game.Vec, bool) {
		if u := game.Find(world.Units, id); u != nil {
			return u.Pos, true
		}
		return game.Vec{}, false
	})
	// A script can play someone on a slow link, who aims at where a target was a while ago.
	for i := range orders {
		o := &orders[i]
		if target := game.Find(world.Units, o.Claim.Hit); target != nil && o.Claim.Behind > 0 {
			o.To, _ = past.Where(target, o.Claim.Behind)
		}
	}
	return orders
}

type botSeat struct {
	player game.Player
	level  bot.Level
	bot    *bot.Bot // made when it is first needed, since it surveys the map and most never play
	seen   game.Observation
}

func (b *botSeat) orders(world *game.World, _ *past, unattended bool) []game.Order {
	if !unattended || world.Result().Over() {
		return nil
	}
	if b.bot == nil {
		b.bot = bot.New(&world.Rules, b.player, b.level, rand.Uint64())
	}
	if !b.bot.Due(world.Tick) {
		return nil
	}
	world.Observe(b.player, &b.seen)
	return b.bot.Think(&b.seen)
}
