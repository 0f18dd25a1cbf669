package game

import (
	"testing"
	"time"
)

func TestShieldsAbsorbFirstAndRefillWhileHullNeverHeals(t *testing.T) {
	w := battlefield(t)
	w.Spawn(1, Dart, At(10, 10)).Hull = 1000
	w.Spawn(2, Dart, At(12, 10))
	full := builtin.Stats(Dart).Shield
	for w.Units[0].Hull > 990 {
		if w.Step(nil); w.Units[0].Hull < 1000 && w.Units[0].Shield > 0 {
			t.Fatal("the hull was hurt through the shield")
		}
	}
	w.Units = w.Units[:1]
	hull := w.Units[0].Hull
	if run(w, shieldDelay-100*time.Millisecond); w.Units[0].Shield != 0 {
		t.Error("the shield came back early")
	}
	if run(w, 5*time.Second); w.Units[0].Shield != full || w.Units[0].Hull != hull {
		t.Errorf("after a rest it has %d hull and %d shield, want %d and %d", w.Units[0].Hull, w.Units[0].Shield, hull, full)
	}
}

func TestADartDealsTheSameDamageAtEitherTickRate(t *testing.T) {
	for _, rate := range []TickRate{30, 60} {
		w := NewWorld(Rules{Terrain: openWorld(t).Rules.Terrain, TickRate: rate})
		w.Spawn(1, Dart, At(10, 10)).Hull = 1000
		w.Spawn(2, Dart, At(12, 10)).Hull = 1000
		run(w, 5*time.Second)
		before := w.Units[0].Hull
		if run(w, 10*time.Second); before-w.Units[0].Hull != 80 {
			t.Errorf("at %d Hz it dealt %d in 10 s, want 80", rate, before-w.Units[0].Hull)
		}
	}
}

func TestEachTaskMeetsAnEnemyInItsOwnWay(t *testing.T) {
	for verb, want := range map[Verb]struct{ moves, fights bool }{
		Stop: {true, true}, Hold: {false, false}, Move: {true, false}, AttackMove: {true, true}, Attack: {true, true},
	} {
		w := battlefield(t)
		w.Spawn(1, Dart, At(10, 10))
		w.Spawn(2, Mortar, At(15, 12))
		w.Units[0].Hull = 1000
		run(w, 3*time.Second, Order{Player: 1, Verb: verb, Units: []UnitID{1}, To: At(40, 10), Target: 2},
			Order{Player: 2, Verb: Hold, Units: []UnitID{2}})
		moves, fights := w.Units[0].Pos != At(10, 10), w.Units[1].Shield < builtin.Stats(Mortar).Shield
		if moves != want.moves || fights != want.fights {
			t.Errorf("verb %d: moves %v and fights %v, want %+v", verb, moves, fights, want)
		}
	}
}

func TestAnAttackPassesNearerEnemiesAndThenTurnsOnThem(t *testing.T) {
	w := battlefield(t)
	w.Spawn(1, Lancer, At(10, 10)).Hull = 10_000
	w.Spawn(2, Dart, At(12, 11))
	w.Spawn(2, Dart, At(14, 10))
	for w.Step([]Order{{Player: 1, Verb: Attack, Units: []UnitID{1}, To: At(14, 10), Target: 3}}); len(w.Units) == 3; {
		w.Step(nil)
	}
	if u := Find(w.Units, 2); u == nil || u.Shield != builtin.Stats(Dart).Shield {
		t.Fatal("the nearer enemy was shot first")
	}
	if run(w, 30*time.Second); len(w.Units) != 1 {
		t.Error("the nearer enemy was then left alone")
	}
}

func TestWallsStopSightAndShotsAndAlliesShareTheirSight(t *testing.T) {
	w := drawnWorld(t, Rules{Fog: true, Teams: [...]Team{0, 1, 2, 1, 0}},
		"..#.........",
		"..#.........",
	)
	w.Spawn(1, Lancer, At(1.5, 0.5))
	w.Spawn(2, Lancer, At(3.5, 0.5))
	if run(w, 3*time.Second); w.Sees(1, 1) || w.Units[1].Shield != builtin.Stats(Lancer).Shield {
		t.Error("a unit was seen or shot through a wall")
	}
	if w.Spawn(3, Dart, At(11.5, 1.5)); !w.Sees(1, 1) || w.Sees(2, 0) {
		t.Error("an ally's sight is not shared, or is shared with the enemy")
	}
}

func TestAWardenReturnsToItsPost(t *testing.T) {
	w := battlefield(t)
	post := At(20, 20)
	w.Spawn(Neutral, Warden, post)
	w.Spawn(1, Dart, At(24, 20))
	farthest := Fixed(0)
	run(w, 300*time.Millisecond)
	for w.Step([]Order{move([]UnitID{2}, At(60, 20))}); w.Tick < 600; w.Step(nil) {
		farthest = max(farthest, w.Units[0].Pos.Sub(post).Len())
	}
	if farthest == 0 || farthest > SightRange || !w.Units[0].Pos.Within(Tile, post) {
		t.Errorf("it went %v tiles and ended at %v", farthest.Tiles(), w.Units[0].Pos)
	}
}

func TestAnIdleUnitIsNotLedAwayButAnAttackerIs(t *testing.T) {
	post := At(20, 20)
	for verb, returns := range map[Verb]bool{Stop: true, Attack: false} {
		w := battlefield(t)
		w.Spawn(1, Dart, post)
		w.Spawn(2, Dart, At(26, 20))
		w.Step([]Order{
			{Player: 1, Verb: verb, Units: []UnitID{1}, To: At(26, 20), Target: 2},
			{Player: 2, Verb: Move, Units: []UnitID{2}, To: At(120, 20)},
		})
		farthest := Fixed(0)
		for ; w.Tick < 450; w.Step(nil) {
			farthest = max(farthest, w.Units[0].Pos.Sub(post).Len())
		}
		if farthest < leash || (farthest < leash+Tile) != returns || (w.Units[0].Pos == post) != returns {
			t.Errorf("verb %d: it went %v tiles and ended at %v", verb, farthest.Tiles(), w.Units[0].Pos)
		}
	}
}

func TestAWardenIsNobodysKill(t *testing.T) {
	for victim, want := range map[Player]int32{Neutral: 0, 2: 1} {
		w := battlefield(t)
		w.hurt(w.Spawn(victim, Warden, At(20, 20)), 10_000, 1)
		if got := w.tallies[1].Killed; got != want {
			t.Errorf("killing a unit of player %d counts as %d, want %d", victim, got, want)
		}
	}
}
