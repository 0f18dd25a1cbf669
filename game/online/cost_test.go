package online

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
)

// battle returns two armies, too tough to die, that have been fighting for a while.
func battle(tb testing.TB, each int) *pair {
	tb.Helper()
	rules := testRules()
	rules.Peaceful, rules.Fog = false, true
	world := newWorldOf(rules, each, each)
	for i := range world.Units {
		world.Units[i].Hull = game.MaxHealth
	}
	p := newPair(tb, world, roomy)
	p.play(300)
	return p
}

func TestCodingAllocatesNothingOnceWarm(t *testing.T) {
	long(t)
	p := battle(t, 100)
	late := p.decoder.Ack()
	second := func() {
		for range game.DefaultTickRate {
			p.world.Step(nil)
			p.encoder.prepare()
			seq, block := p.encoder.Next(p.room)
			if err := p.decoder.decode(datagram{seq, p.world.Tick, block}); err != nil {
				t.Fatal(err)
			}
			if seq%6 == 0 {
				p.encoder.Acknowledge(late)
				late = p.decoder.Ack()
			}
		}
	}
	for range 20 {
		second()
	}
	if n := testing.AllocsPerRun(10, second); n > 0 {
		t.Errorf("%v allocations a second", n)
	}
}

func TestABusyArmyGoesLessOftenButAnswersAnOrderAtOnce(t *testing.T) {
	long(t)
	p := battle(t, 250)
	p.march(us, 40, 15)
	p.play(30)
	armies := map[game.Tick]bool{}
	for range 30 {
		p.play(1)
		armies[p.decoder.armyTick()] = true
	}
	if n := len(armies); n < 8 || n > 20 {
		t.Errorf("%d armies in a second, want about 10", n)
	}

	p.room = 1 << 20
	for range 3 {
		p.march(us, 40, 15)
		if p.play(2); p.decoder.armyTick() < p.world.Tick-1 {
			t.Errorf("an order of tick %d is not answered by %d", p.world.Tick-1, p.world.Tick)
		}
	}
}

func TestUnderATightBudgetWhatIsNearGoesFirst(t *testing.T) {
	world := newWorld(1, 0)
	const each = 60
	for i := range 2 * each {
		world.Spawn(them, game.Dart, game.At(float64(12+i%10), float64(14+i%each/10+i/each*90)))
	}
	p := newPair(t, world, replicate.MinBlock)
	var stray [2]int // near, far
	for tick := range 300 {
		if tick%10 == 0 {
			for _, u := range unitsOf(world.Units, them) {
				p.order(game.Order{Player: them, Verb: game.Move, Units: []game.UnitID{u.ID}, To: u.Pos.Add(game.At(float64(tick%20-5), 0))})
			}
		}
		p.play(1)
		for i, s := range p.decoder.others(world.Tick) {
			stray[i/each] += int(s.Pos.Sub(world.Units[i+1].Pos).Len())
		}
	}
	if 5*stray[0] > 4*stray[1] {
		t.Errorf("near units stray by %d in all, and far ones by %d", stray[0], stray[1])
	}
}
