package host

import (
	"math/rand/v2"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/lobby"
)

// plan is what a match is set up from, each time it is played.
type plan interface {
	// begin returns the world at tick 0, and who plays each side while its seat is empty.
	begin(game.TickRate) (*game.World, []side)
}

// plan returns the match that a room has agreed on.
func (o *Options) plan(setup lobby.Setup) plan {
	if o.Scenario != nil {
		return scenarioPlan{o.Scenario}
	}
	p := skirmishPlan{setup: *o.Setup}
	p.setup.Map, p.setup.Teams = o.maps[setup.Choices[0]], nil
	for _, s := range setup.Players {
		p.setup.Teams, p.levels = append(p.setup.Teams, game.Team(s.Team)), append(p.levels, bot.Level(s.Bot))
	}
	return p
}

// standIn plays a side whose seat is empty.
type standIn interface {
	// orders returns those for the world's next step. It is called for every step,
	// and its orders are dropped unless the side is unattended.
	orders(world *game.World, past *past, unattended bool) []game.Order
}

// scenarioPlan is a match that never ends, in which scripts play the empty seats.
type scenarioPlan struct{ *scenario.Scenario }

// seats returns the players that a client can be: always player 1, and any other that has units.
func (p scenarioPlan) seats() []game.Player {
	return append([]game.Player{1}, slices.DeleteFunc(p.Players(), func(player game.Player) bool { return player == 1 })...)
}

func (p scenarioPlan) begin(rate game.TickRate) (*game.World, []side) {
	sides := []side{{player: 1, standIn: scripted{}, bot: scriptBot}} // its scripted orders are a client's to give
	for _, player := range append(p.seats()[1:], game.Neutral) {
		script := p.Script(player)
		script.Rate = rate
		sides = append(sides, side{player: player, standIn: scripted{script}, bot: scriptBot})
	}
	return p.NewWorld(rate), sides
}

type scripted struct{ script *scenario.Script }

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
	setup  game.Setup  // checked
	levels []bot.Level // by player, from player 1 on
}

func (p skirmishPlan) begin(rate game.TickRate) (*game.World, []side) {
	p.setup.TickRate = rate
	world, err := game.NewMatch(p.setup)
	if err != nil {
		panic(err) // the setup has been checked
	}
	var sides []side
	for i := range p.setup.Teams {
		player := game.Player(i + 1)
		b := bot.New(&world.Rules, player, p.levels[i], rand.Uint64())
		sides = append(sides, side{player: player, standIn: &botSeat{bot: b, player: player}, bot: lobby.Bot(p.levels[i])})
	}
	return world, sides
}

type botSeat struct {
	bot    *bot.Bot
	player game.Player
	seen   game.Observation
}

func (b *botSeat) orders(world *game.World, _ *past, unattended bool) []game.Order {
	if !unattended || world.Result().Over() || !b.bot.Due(world.Tick) {
		return nil
	}
	world.Observe(b.player, &b.seen)
	return b.bot.Think(&b.seen)
}
