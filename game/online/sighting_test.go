package online

import (
	"math/rand/v2"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

func TestAStraightWalkIsHardlySent(t *testing.T) {
	p := newPair(t, newWorld(0, 1), roomy)
	p.march(them, 120, 73)
	sent := map[predict.Tick]bool{}
	for range 300 {
		p.play(1)
		p.checkOthers()
		sent[p.decoder.samples()[0].Tick] = true
	}
	if len(sent) > 2 {
		t.Errorf("a walk of ten seconds took %d samples", len(sent))
	}
}

func TestALostStopStillSettlesOnTheExactSpot(t *testing.T) {
	p := newPair(t, newWorld(0, 1), roomy)
	unit := &p.world.Units[0]
	p.march(them, 31.3, 12.7)
	for p.play(1); unit.Walking(); {
		p.play(1)
	}
	for range 10 { // the stop, and every copy of it
		p.send()
	}
	if p.decoder.samples()[0].Entity.Velocity == (game.Vec{}) {
		t.Fatal("the stop was not lost")
	}
	p.play(2) // one to learn of the loss, and one to mend it
	if s := p.decoder.samples()[0].Entity; s.Pos != unit.Pos || s.Velocity != (game.Vec{}) {
		t.Errorf("the client has %+v, want it at rest at %v", s, unit.Pos)
	}
}

func TestOneLostDatagramCostsASampleOneTick(t *testing.T) {
	p := newPair(t, newWorld(0, 1), roomy)
	p.march(them, 100, 10)
	p.send()
	p.deliver(p.send())
	p.checkOthers()
}

func TestAUnitSetsOffAtFullSpeedAfterALongRest(t *testing.T) {
	p := newPair(t, newWorld(0, 1), roomy)
	p.world.Tick += 70_000
	p.play(1)
	p.march(them, 100, 10)
	p.play(1)
	if got, want := p.decoder.samples()[0].Entity.Velocity, (game.Vec{X: game.BuiltinKinds().Stats(game.Dart).Speed}); got != want {
		t.Errorf("on its first tick the unit has velocity %v, want %v", got, want)
	}
}

func TestAUnitThatLeavesAndReturnsIsKnownWhateverIsLost(t *testing.T) {
	long(t)
	const ticks = 8
	for lost := range 1 << ticks {
		p := newPair(t, newWorld(0, 1), roomy)
		units := p.world.Units
		for i := range ticks {
			p.world.Units = units[:i/2%2]
			units[0].Hull++
			if d := p.send(); lost>>i&1 == 0 {
				p.deliver(d)
				p.acknowledge()
			}
		}
		p.catchUp()
	}
}

// newMelee returns a pair with far more news than room, and a function that keeps it so.
func newMelee(t *testing.T) (p *pair, churn func()) {
	t.Helper()
	p, rng := newPair(t, newWorld(10, 200), replicate.MinBlock), rand.New(rand.NewPCG(1, 2))
	return p, func() {
		if p.world.Tick%10 != 0 {
			return
		}
		p.march(us, rng.Float64()*20, rng.Float64()*20)
		for i := range p.world.Units {
			u := &p.world.Units[i]
			if u.Task != game.Hold && u.Player == them {
				to := game.At(28+rng.Float64()*40, 10+rng.Float64()*40)
				p.order(game.Order{Player: them, Verb: game.Move, Units: []game.UnitID{u.ID}, To: to})
			}
		}
	}
}

func TestNothingStarvesUnderATightBudget(t *testing.T) {
	p, churn := newMelee(t)
	const patience = 90 // ticks
	for range 4 * patience {
		churn()
		p.play(1)
		if age := p.world.Tick - p.decoder.armyTick(); age > 15 {
			t.Fatalf("the army is %d ticks old", age)
		}
		for _, s := range p.decoder.samples() {
			if age := p.world.Tick - game.Tick(s.Tick); age > patience {
				t.Fatalf("unit %d has had no sample for %d ticks", s.Entity.ID, age)
			}
		}
	}
	if !p.encoder.More() {
		t.Error("the budget was not tight")
	}
}

func TestLostNewsDoesNotWaitBehindACrowd(t *testing.T) {
	p, churn := newMelee(t)
	for range 60 {
		churn()
		p.play(1)
	}
	unit := p.world.Spawn(them, game.Dart, game.At(120, 120))
	unit.Task = game.Hold
	known := func() bool { return len(p.decoder.samples()) == 201 }
	for range 3 { // word of it is urgent, so these are sure to carry it
		churn()
		p.send()
	}
	for waited := 0; !known(); waited++ {
		if waited == 60 {
			t.Fatalf("the unit is still unknown %d ticks after word of it was lost", waited)
		}
		churn()
		p.play(1)
	}
}
