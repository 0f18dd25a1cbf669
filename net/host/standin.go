package host

import (
	"math/rand/v2"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/internal/wire"
)

// plan is what a match is set up from, each time it is played.
type plan interface {
	// begin returns the world at tick 0, and who plays each side while its seat is empty.
	begin(game.TickRate) (*game.World, []side)
}

// standIn plays a side whose seat is empty.
type standIn interface {
	// orders returns those for the world's next step. It is called for every step,
	// and its orders are dropped while somebody has the seat.
	orders(world *game.World, past *past, seated bool) []game.Order
	seat() wire.Seat
}

// scenarioPlan is a match that never ends, in which scripts play the empty seats.
type scenarioPlan struct{ *scenario.Scenario }

func (p scenarioPlan) begin(rate game.TickRate) (*game.World, []side) {
	// Player 1's scripted orders are a client's to give.
	sides := []side{{player: 1, standIn: scripted{}}}
	for _, player := range p.Players() {
		if player != 1 {
			sides = append(sides, side{player: player, standIn: scripted{p.Script(player)}})
		}
	}
	return p.NewWorld(rate), sides
}

type scripted struct{ script *scenario.Script }

func (s scripted) seat() wire.Seat { return wire.Seat{Name: "Script", Bot: true} }

func (s scripted) orders(world *game.World, past *past, _ bool) []game.Order {
	if s.script == nil {
		return nil
	}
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

// skirmishPlan is a match that is played to win, in which bots play the empty seats.
type skirmishPlan struct {
	setup game.Setup // checked
	level bot.Level
}

func (p skirmishPlan) begin(rate game.TickRate) (*game.World, []side) {
	p.setup.TickRate = rate
	world, err := game.NewMatch(p.setup)
	if err != nil {
		panic(err) // Listen has checked the setup
	}
	var sides []side
	for i := range p.setup.Teams {
		player := game.Player(i + 1)
		b := bot.New(&world.Rules, player, p.level, rand.Uint64())
		sides = append(sides, side{player: player, standIn: &botSeat{bot: b, player: player, level: p.level}})
	}
	return world, sides
}

type botSeat struct {
	bot    *bot.Bot
	player game.Player
	level  bot.Level
	seen   game.Observation
}

func (b *botSeat) seat() wire.Seat {
	level := b.level.String()
	return wire.Seat{Name: strings.ToUpper(level[:1]) + level[1:] + " bot", Bot: true}
}

func (b *botSeat) orders(world *game.World, _ *past, seated bool) []game.Order {
	if seated || world.Result().Over() || !b.bot.Due(world.Tick) {
		return nil
	}
	world.Observe(b.player, &b.seen)
	return b.bot.Think(&b.seen)
}
