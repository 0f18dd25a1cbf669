package game

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func attack(units []UnitID, target *Unit, queued bool) Order {
	return Order{Player: 1, Verb: Attack, Units: units, Target: target.ID, To: target.Pos, Queued: queued}
}

func queued(o Order) Order {
	o.Queued = true
	return o
}

// sturdy gives every unit so far all the hull that it can have.
func sturdy(w *World) {
	for i := range w.Units {
		w.Units[i].Hull = MaxHealth
	}
}

// holdAll is an order to all of a player's units.
func holdAll(w *World, p Player) Order {
	o := Order{Player: p, Verb: Hold}
	for _, u := range w.Units {
		o.Units = append(o.Units, u.ID)
	}
	return o
}

func TestQueuedAttacksKeepTheirTargetsAndTheRetreatFollows(t *testing.T) {
	for _, fog := range []bool{false, true} {
		w := NewWorld(Rules{Terrain: openWorld(t).Rules.Terrain, TickRate: DefaultTickRate, Fog: fog})
		guns := squad(w, 1, Lancer, 4, 2, At(12, 20))
		w.Spawn(2, Bulwark, At(21, 22))
		sturdy(w)
		first, second, dead := *w.Spawn(2, Hopper, At(20, 20)), *w.Spawn(2, Hopper, At(23, 18)), Unit{ID: 99}
		dead.Pos = At(21, 19)
		home := At(5, 20)
		run(w, 20*time.Second, holdAll(w, 2),
			attack(guns, &first, false), attack(guns, &dead, true), attack(guns, &second, true), queued(move(guns, home)))
		if len(w.Units) != 5 || !unhurt(w, 5) && w.Units[4].Hull != MaxHealth {
			t.Errorf("fog %v: the targets live, or the bystander was shot: %d units are left", fog, len(w.Units))
		}
		for _, u := range w.Units[:4] {
			if !u.Pos.Within(2*Tile, home) || u.Snag != (Snag{}) {
				t.Errorf("fog %v: unit %d is at %v, with the snag %v", fog, u.ID, u.Pos, u.Snag)
			}
		}
	}
}

func TestAnAttackerFollowsWhatItsTeamSeesAndSaysWhenThatIsLost(t *testing.T) {
	for name, c := range map[string]struct {
		flight Vec
		caught bool
	}{"in sight": {At(44, 12), true}, "into the fog": {At(60, 38), false}} {
		terrain, err := NewTerrain(64, 40, func(x, y int) bool { return x == 38 && y > 1 })
		if err != nil {
			t.Fatal(err)
		}
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate, Fog: true, Teams: [...]Team{0, 1, 2, 1, 0}})
		hunter := squad(w, 1, Hopper, 1, 1, At(4, 30))
		w.Spawn(3, Bulwark, At(48, 19))
		sturdy(w)
		prey := *w.Spawn(2, Lancer, At(42, 25))
		w.Step([]Order{holdAll(w, 3), attack(hunter, &prey, false), {Player: 2, Verb: Move, Units: []UnitID{prey.ID}, To: c.flight}})
		for w.Units[0].Task == Attack && w.Tick < 1500 {
			if u := Find(w.Units, prey.ID); u != nil && !u.Walking() {
				u.Task = Hold
			}
			w.Step(nil)
		}
		if caught, lost := len(w.Units) == 2, w.Units[0].Snag.Why == LostTarget; caught != c.caught || lost == c.caught {
			t.Errorf("%s: caught %v, reported lost %v", name, caught, lost)
		}
	}
}

func TestABaitLeadsAWalkAstrayOnlyAsFarAsTheLeash(t *testing.T) {
	for kind := range Warden {
		for _, verb := range []Verb{AttackMove, Patrol} {
			for _, gap := range []Fixed{builtin.Stats(kind).Range, 7 * Tile} { // in range all the way, and never
				w := battlefield(t)
				start, goal := At(20, 60), At(20, 45)
				w.Spawn(1, kind, start)
				w.Spawn(2, kind, start.Add(Vec{gap, 0}))
				sturdy(w)
				w.Step([]Order{{Player: 1, Verb: verb, Units: []UnitID{1}, To: goal}, {Player: 2, Verb: Move, Units: []UnitID{2}, To: At(125, 60)}})
				var astray Fixed
				for ; !w.Units[0].Pos.Within(Tile/2, goal) && w.Tick < 600; w.Step(nil) {
					astray = max(astray, w.Units[0].Pos.X-start.X)
				}
				if astray < leash/2 || astray > leash+Tile || w.Tick == 600 {
					t.Errorf("%v, verb %d, gap %v: led %v tiles, and at %v by tick %d", kind, verb, gap.Tiles(), astray.Tiles(), w.Units[0].Pos, w.Tick)
				}
			}
		}
	}
}

func TestAChaserHitsARunnerAsOftenAsItsReloadAllows(t *testing.T) {
	for chaser := range Warden {
		for runner := range Warden {
			if builtin.Stats(chaser).Speed <= builtin.Stats(runner).Speed {
				continue
			}
			w := NewWorld(Rules{Terrain: openWorld(t).Rules.Terrain, TickRate: 30 << (runner % 2)})
			w.Spawn(1, chaser, At(5, 20))
			prey := *w.Spawn(2, runner, At(5, 20).Add(Vec{builtin.Stats(chaser).Range, 0}))
			sturdy(w)
			w.Step([]Order{attack([]UnitID{1}, &prey, false), {Player: 2, Verb: Move, Units: []UnitID{2}, To: At(125, 30)}})
			const chase = 12 * time.Second
			hits := 0
			for range w.Rules.TickRate.Ticks(chase) {
				calm := w.Units[1].calm
				if w.Step(nil); w.Units[1].calm != calm {
					hits++
				}
			}
			if want := int(chase / builtin.Stats(chaser).Reload); hits < want-1 {
				t.Errorf("a %v hit a %v %d times of %d", chaser, runner, hits, want)
			}
		}
	}
}

func TestACorneredMortarSidestepsOrSaysThatItCannot(t *testing.T) {
	for name, c := range map[string]struct {
		gun, foe Vec
		fires    bool
	}{
		"against a wall": {At(0.5, 4.5), At(2.5, 4.5), true},
		"in a corner":    {At(0.5, 0.5), At(2, 2), true},
		"in a dead end":  {At(9.5, 8.5), At(7.5, 8.5), false},
	} {
		w := drawnWorld(t, Rules{}, append(slices.Repeat([]string{".........."}, 7), "##########", "######....")...)
		w.Spawn(1, Mortar, c.gun).Hull = MaxHealth
		foe := *w.Spawn(2, Hopper, c.foe)
		run(w, 12*time.Second, holdAll(w, 2), attack([]UnitID{1}, &foe, false))
		if fired := len(w.Units) == 1 || !unhurt(w, 2); fired != c.fires || (w.Units[0].Snag.Why == Blocked) == c.fires {
			t.Errorf("%s: fired %v, and ended as %+v", name, fired, w.Units[0].Motion)
		}
	}
}

func TestEveryWaypointIsVisitedAndOneTooManyIsRefused(t *testing.T) {
	w, random := openWorld(t), rand.New(rand.NewPCG(1, 0))
	ids := squad(w, 1, Dart, 9, 3, At(10, 10))
	orders := []Order{move(ids, At(20, 20))}
	var route []Vec
	for range MaxWaypoints { // for one of the group, which must not keep its place in that
		route = append(route, At(40+9*random.Float64(), 40+9*random.Float64()))
		orders = append(orders, queued(move(ids[:1], route[len(route)-1])))
	}
	if w.Step(orders); w.Units[0].Snag != (Snag{}) {
		t.Fatalf("refused within the limit: %v", w.Units[0].Snag)
	}
	if w.Step([]Order{queued(move(ids[:1], At(100, 100)))}); w.Units[0].Snag.Why != QueueFull {
		t.Error("one past the limit is not refused")
	}
	for ; w.Units[0].Walking(); w.Step(nil) {
		if len(route) > 1 && w.Units[0].Pos == route[0] {
			route = route[1:]
		}
	}
	if len(route) > 1 || w.Units[0].Pos != route[0] {
		t.Errorf("it stopped at %v, with %d waypoints to go", w.Units[0].Pos, len(route))
	}
}

func TestAPatrolGoesRoundItsStopsUntilAnOrderFollowsIt(t *testing.T) {
	a, b, c, d := At(10, 10), At(20, 10), At(20, 20), At(10, 20)
	patrol := func(to Vec) Order { return Order{Player: 1, Verb: Patrol, Units: []UnitID{1}, To: to} }
	for name, test := range map[string]struct {
		orders []Order
		want   []Vec
	}{
		"there and back": {[]Order{patrol(b)}, []Vec{b, a, b, a, b, a}},
		"a round":        {[]Order{patrol(b), queued(patrol(c)), queued(patrol(d))}, []Vec{b, c, d, a, b, c}},
		"after a walk":   {[]Order{move([]UnitID{1}, b), queued(patrol(c))}, []Vec{b, c, b, c, b, c}},
		"before a walk":  {[]Order{patrol(b), queued(move([]UnitID{1}, d))}, []Vec{b, a, d}},
		"on the spot":    {[]Order{patrol(a)}, []Vec{a}},
	} {
		w := openWorld(t)
		u := w.Spawn(1, Dart, a)
		var got []Vec
		for orders := test.orders; len(got) < 6 && (orders != nil || u.Walking()); orders = nil {
			if w.Step(orders); slices.Contains([]Vec{a, b, c, d}, u.Pos) {
				got = append(got, u.Pos)
			}
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: it went by %v, want %v", name, got, test.want)
		}
	}
}

func TestAPatrolFightsWhatItMeetsAndGoesOn(t *testing.T) {
	w := battlefield(t)
	ids := squad(w, 1, Lancer, 4, 2, At(10, 10))
	w.Spawn(2, Dart, At(25, 16))
	run(w, 30*time.Second, holdAll(w, 2), Order{Player: 1, Verb: Patrol, Units: ids, To: At(40, 10)})
	if len(w.Units) != 4 || slices.ContainsFunc(w.Units, func(u Unit) bool { return u.Task != Patrol || u.Waypoints.Len() != 1 }) {
		t.Errorf("%d units are left, the first as %+v", len(w.Units), w.Units[0].Motion)
	}
}

func TestAnOrderBeyondTheWallsSaysSo(t *testing.T) {
	for _, later := range []bool{false, true} {
		w := drawnWorld(t, Rules{}, "....#...", "....#...")
		ids := squad(w, 1, Dart, 1, 1, At(0.5, 0.5))
		if w.Step([]Order{move(ids, At(4.2, 1))}); w.Units[0].Snag != (Snag{}) {
			t.Error("a click on the wall's near side is a snag")
		}
		o := move(ids, At(7, 1))
		o.Queued = later
		if w.Step([]Order{o}); w.Units[0].Snag != (Snag{NoWay, 2}) {
			t.Errorf("queued %v: the snag is %v", later, w.Units[0].Snag)
		}
	}
}

func TestAnAttackerThatIsStunnedStillLearnsOfItsTargetsDeath(t *testing.T) {
	w := NewWorld(Rules{Terrain: openWorld(t).Rules.Terrain, TickRate: DefaultTickRate, Fog: true})
	w.Spawn(1, Dart, At(10, 10))
	prey := *w.Spawn(2, Bulwark, At(16, 10))
	w.Spawn(2, Bulwark, At(60, 60))
	w.Step([]Order{holdAll(w, 2), attack([]UnitID{1}, &prey, false)})
	w.Units[0].Act = Act{Doing: Stunned, Since: w.Tick}
	for range 2 { // its target, and then another
		w.Units[1].Hull = 0
		w.Step(nil)
	}
	if run(w, 5*time.Second); w.Units[0].Snag != (Snag{}) {
		t.Errorf("its snag is %v", w.Units[0].Snag)
	}
}
