package endtoend

import (
	"math/rand/v2"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/nettest"
	"example.com/headstart/net/sim"
)

func TestTheRulesPassTheSyncTest(t *testing.T) {
	board, err := scenario.LoadMap(scenario.MapNames()[0])
	check(t, err)
	var world *game.World
	g, err := online.HostOptions{Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}}, OnTick: func(w *game.World) { world = w }}.Game()
	check(t, err)
	random, ordered := rand.New(rand.NewPCG(1, 1)), 0
	nettest.Sync(t, g, 1500, func(step *sim.Step[sim.None, game.Order]) {
		if step.Tick%10 != 0 {
			return
		}
		player := game.Player(1 + random.IntN(2))
		o := game.Order{Verb: []game.Verb{game.Move, game.AttackMove, game.Patrol, game.Cast, game.Hold}[random.IntN(5)], Queued: random.IntN(3) == 0}
		for _, u := range world.Units {
			if o.To = world.Units[random.IntN(len(world.Units))].Pos; u.Player == player && random.IntN(3) > 0 {
				o.Units = append(o.Units, u.ID)
			}
		}
		step.Orders, ordered = append(step.Orders, sim.Order[game.Order]{Player: sim.Player(player), Order: o}), ordered+len(o.Units)
	})
	atLeast(t, "units ordered", ordered, 150)
}
