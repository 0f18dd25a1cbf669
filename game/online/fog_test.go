package online

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"example.com/headstart/game"
)

func foggedWorld(ours, theirs int) *game.World {
	rules := testRules()
	rules.Fog, rules.Peaceful = true, false
	rules.Terrain, _ = game.NewTerrain(mapSide, mapSide, func(x, y int) bool { return x%11 > 8 && y%9 > 3 })
	return newWorldOf(rules, ours, theirs)
}

func TestAHiddenArmyAddsNoBytes(t *testing.T) {
	blocks := func(hidden int) (all []byte) {
		world := foggedWorld(8, 8)
		for i := range hidden {
			world.Spawn(them+game.Player(i%2), game.Dart, game.At(float64(80+i%20), float64(80+i/20)))
		}
		p := newPair(t, world, roomy)
		p.march(us, 25, 12)
		for range 300 {
			d := p.send()
			p.deliver(d)
			p.acknowledge()
			all = append(all, d.block...)
		}
		return append(all, p.first.block...)
	}
	if without, with := blocks(0), blocks(300); !bytes.Equal(without, with) {
		t.Errorf("%d bytes are sent with a hidden battle going on, and %d other ones without", len(with), len(without))
	}
}

func TestNothingDecodedNamesAUnitThatWasNotInSight(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	world := foggedWorld(6, 40)
	for i := range 30 { // a third party, which the second fights both in and out of our sight
		world.Spawn(3, game.Lancer, game.At(float64(24+i), 19)).Hull = 500
	}
	p := newPair(t, world, roomy)
	var hidden, departures int
	seen := map[game.UnitID]bool{0: true} // at this tick or the one before
	for range 900 {
		if rng.IntN(10) == 0 {
			p.stir(rng)
			p.admit()
		}
		before := seen
		for i := range world.Units {
			before[world.Units[i].ID] = before[world.Units[i].ID] || world.Sees(us, i)
		}
		p.play(1)
		seen = map[game.UnitID]bool{0: true}
		for i := range world.Units {
			if seen[world.Units[i].ID] = world.Sees(us, i); !world.Sees(us, i) {
				hidden++
			}
		}
		for _, s := range p.decoder.others(world.Tick) {
			if !seen[s.ID] || !seen[s.Target] && !before[s.Target] {
				t.Fatalf("tick %d: the client is told of %+v", world.Tick, s)
			}
		}
		for _, s := range p.decoder.Departures(p.decoder.parts.Index(p.decoder.schema.sightings), nil) {
			departures++
			if died := game.Find(world.Units, game.UnitID(s.ID)) == nil; died != (s.Cause == byDeath) || game.Tick(s.Since) != world.Tick {
				t.Fatalf("tick %d: a unit that died (%v) left as %+v", world.Tick, died, s)
			}
		}
	}
	if hidden == 0 || departures == 0 {
		t.Errorf("the match proves nothing: %d hidden, %d departures", hidden, departures)
	}
}
