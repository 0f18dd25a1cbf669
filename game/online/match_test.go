package online

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
)

// crampedMatch returns a match for two among rubble, with so little room that they fight at once.
func crampedMatch(t *rapid.T, rng *rand.Rand) *game.World {
	width, height := rapid.SampledFrom([]int{16, 32, 33}).Draw(t, "width"), rapid.SampledFrom([]int{5, 16, 32}).Draw(t, "height")
	terrain, err := game.NewTerrain(width, height, func(_, y int) bool { return y > 4 && rng.IntN(4) == 0 })
	if err != nil {
		t.Fatal(err)
	}
	world, err := game.NewMatch(game.Setup{
		Teams: []game.Team{1, 2}, TickRate: rapid.SampledFrom([]game.TickRate{30, 60}).Draw(t, "tick rate"),
		Map: &game.Map{
			Terrain: terrain, Starts: []game.Vec{game.At(2.5, 2.5), game.At(float64(width)-2.5, 2.5)},
			Wells: []game.Vec{terrain.Nearest(game.At(float64(width)/2, float64(height)))},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// anyOrder returns an order with any verb, for some of a player's units, on the map or just off it.
func anyOrder(rng *rand.Rand, world *game.World) game.Order {
	width, height := world.Rules.Terrain.Size()
	o := game.Order{
		Player: us + game.Player(rng.IntN(2)), Verb: game.Verb(rng.IntN(int(game.Rally) + 1)),
		To:   game.At(rng.Float64()*float64(width+6)-3, rng.Float64()*float64(height+6)-3),
		Kind: game.Kind(rng.IntN(int(game.Core) + 1)), Queued: rng.IntN(3) == 0,
	}
	for _, u := range world.Units {
		if rng.IntN(2) == 0 {
			o.Units, o.Target = append(o.Units, u.ID), u.ID
		}
	}
	return o
}

// Here the rules themselves make every change: builds, deaths, wells and the end.
func TestAWholeMatchArrivesOverAnyLink(t *testing.T) {
	long(t)
	var ended, built int
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		world := crampedMatch(t, rng)
		rate := world.Rules.TickRate
		world.Tick = rate.Ticks(game.TimeLimit) - game.Tick(rate)*game.Tick(rapid.IntRange(5, 20).Draw(t, "seconds left"))
		p := newPair(t, world, rapid.IntRange(replicate.MinBlock, roomy).Draw(t, "room"))
		down, up := drawLane[datagram](t, "down"), drawLane[replicate.Ack](t, "up")
		interval := game.Tick(rapid.IntRange(1, 6).Draw(t, "ticks a snapshot"))

		for range 15 * rate {
			if rng.IntN(4) == 0 {
				p.order(anyOrder(rng, world))
				p.admit()
			}
			p.step()
			now := world.Tick
			if now%interval == 0 {
				p.encoder.prepare()
				down.put(rng, now, p.next())
			} else {
				p.encoder.observe()
			}
			for _, d := range down.due[now] {
				p.deliver(d)
			}
			up.put(rng, now, p.decoder.Ack())
			for _, ack := range up.due[now] {
				p.encoder.Acknowledge(ack)
			}
		}
		p.catchUp()
		status := p.decoder.State().View.status
		if want := world.Status(us); status != want {
			t.Fatalf("the status is %+v, want %+v", status, want)
		}
		if status.Result.Over() {
			ended, built = ended+1, built+int(status.Tallies[us].Built)
		}
	})
	if ended == 0 || built == 0 {
		t.Errorf("the matches prove too little: %d ended, with %d units built", ended, built)
	}
}
