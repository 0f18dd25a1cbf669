package online

import (
	"slices"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
)

func TestAnUndisturbedArmyCostsAFewBytes(t *testing.T) {
	p := newPair(t, newWorld(200, 0), roomy)
	p.march(us, 100, 100)
	const ticks = 90
	if bytes := p.play(ticks); bytes > 4*ticks {
		t.Errorf("200 marching units take %d bytes in %d ticks", bytes, ticks)
	}
}

func TestAnArmyOfManyDatagramsArrivesThoughEveryThirdIsLost(t *testing.T) {
	p := newPair(t, newWorld(0, 0), replicate.MinBlock)
	for i := range 300 {
		p.world.Spawn(us, game.Dart, game.At(float64(i*7%mapSide), float64(i*13%mapSide)))
	}
	sent := 0
	for ; len(p.decoder.army()) == 0; sent++ {
		if sent == 100 {
			t.Fatalf("no army after %d datagrams", sent)
		}
		if d := p.send(); sent%3 != 0 {
			p.deliver(d)
			p.acknowledge()
		}
	}
	if sent <= 3 {
		t.Errorf("the army took %d datagrams, too few to prove anything", sent)
	}
}

func TestTheLargestMatchFitsTheFirstBlock(t *testing.T) {
	long(t)
	for _, player := range []game.Player{us, them} {
		world := newWorld(0, 0)
		for i := range game.MaxUnits {
			// Each unit is as unlike the one before it as can be.
			far := game.At(float64(i%2*(mapSide-2)+1), float64(i%2*(mapSide-2)+1))
			u := world.Spawn(player, game.Dart, far)
			u.Goal, u.Hull = far, game.Health(i%2)*game.MaxHealth
		}
		newPair(t, world, roomy)
	}
}

func TestAWarmCoderAllocatesNothing(t *testing.T) {
	p := newPair(t, newWorld(20, 20), roomy)
	p.march(us, 20, 120)
	p.march(them, 120, 20)
	p.play(30)
	allocs := testing.AllocsPerRun(100, func() {
		p.world.Step(nil)
		p.encoder.prepare()
		seq, block := p.encoder.Next(roomy)
		if err := p.decoder.decode(datagram{seq, p.world.Tick, block}); err != nil {
			t.Fatal(err)
		}
		p.acknowledge()
	})
	if allocs > 0 {
		t.Errorf("%v allocations a tick", allocs)
	}
	if !slices.Equal(unitsOf(p.decoder.army(), us), unitsOf(p.world.Units, us)) {
		t.Error("the armies differ")
	}
}
