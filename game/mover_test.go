package game

import (
	"slices"
	"testing"
	"time"
)

func TestADartWalksFourAndAHalfTilesASecondInAStraightLine(t *testing.T) {
	for _, rate := range []TickRate{30, 60} {
		w := NewWorld(Rules{Terrain: openWorld(t).Rules.Terrain, TickRate: rate})
		from, to := At(10, 10), At(90, 70) // 100 tiles
		run(w, 10*time.Second, move(squad(w, 1, Dart, 1, 1, from), to))
		if got, want := w.Units[0].Pos, At(46, 37); !got.Within(Tile/32, want) {
			t.Errorf("at %d Hz it is at %v after 10 s, want %v", rate, got, want)
		}
		if runUntilRest(t, w, time.Minute); w.Units[0].Pos != to {
			t.Errorf("at %d Hz it stopped at %v, want %v", rate, w.Units[0].Pos, to)
		}
	}
}

func TestAGroupKeepsItsShape(t *testing.T) {
	w := openWorld(t)
	ids := squad(w, 1, Dart, 15, 5, At(10, 10))
	before := slices.Clone(w.Units)
	runUntilRest(t, w, time.Minute, move(ids, At(62, 41)))
	for i, u := range w.Units {
		if moved := u.Pos.Sub(before[i].Pos); moved != At(50, 30) {
			t.Errorf("unit %d moved by %v, want %v", u.ID, moved, At(50, 30))
		}
	}
}

func TestAScatteredGroupGathers(t *testing.T) {
	w := openWorld(t)
	ids := append(squad(w, 1, Dart, 8, 3, At(10, 10)), squad(w, 1, Dart, 8, 3, At(90, 20))...)
	runUntilRest(t, w, time.Minute, move(ids, At(50, 50)))
	for _, u := range w.Units {
		if !u.Pos.Within(4*Tile, At(50, 50)) {
			t.Errorf("unit %d stopped at %v", u.ID, u.Pos)
		}
	}
}

func TestACrowdSentToOnePointSpreadsAndStandsStill(t *testing.T) {
	for name, orders := range map[string]func([]UnitID) []Order{
		"as a group":    func(ids []UnitID) []Order { return []Order{move(ids, At(60, 40))} },
		"into a corner": func(ids []UnitID) []Order { return []Order{move(ids, At(-5, -5))} },
		"one by one": func(ids []UnitID) (orders []Order) {
			for i := range ids {
				orders = append(orders, move(ids[i:i+1], At(60, 40)))
			}
			return orders
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := openWorld(t)
			runUntilRest(t, w, 30*time.Second, orders(squad(w, 1, Dart, 40, 7, At(20, 20)))...)
			run(w, 2*time.Second)
			settled := slices.Clone(w.Units)
			run(w, 5*time.Second)
			if !slices.Equal(settled, w.Units) {
				t.Error("units still move two seconds after arriving")
			}
			if overlap := deepestOverlap(w.Units); overlap > 1 {
				t.Errorf("two units overlap by %v tiles", overlap.Tiles())
			}
		})
	}
}

func TestUnitsOnOneSpotPart(t *testing.T) {
	w := openWorld(t)
	for range 12 {
		w.Spawn(1, Dart, At(20, 20))
	}
	run(w, 3*time.Second)
	if overlap := deepestOverlap(w.Units); overlap > 1 {
		t.Errorf("two units overlap by %v tiles", overlap.Tiles())
	}
}

func TestFriendsYield(t *testing.T) {
	w := openWorld(t)
	walker := squad(w, 1, Dart, 1, 1, At(10, 22))
	squad(w, 1, Dart, 25, 5, At(15, 20))
	free := 20 * time.Second * 10 / 45
	if took := runUntilRest(t, w, time.Minute, move(walker, At(30, 22))); took > free*5/4 {
		t.Errorf("crossing a squad of friends took %v, against %v in the open", took, free)
	}
	if w.Units[0].Pos != At(30, 22) {
		t.Errorf("the walker stopped at %v", w.Units[0].Pos)
	}
}

func TestALineOfEnemiesBlocksAndIsNotPushed(t *testing.T) {
	w := openWorld(t)
	walkers := squad(w, 1, Dart, 9, 3, At(10, 19))
	squad(w, 2, Dart, 41, 1, At(20, 0.5))
	line := slices.Clone(w.Units[9:])
	runUntilRest(t, w, time.Minute, move(walkers, At(30, 20)))
	for _, u := range w.Units[:9] {
		if u.Pos.X >= 20*Tile {
			t.Errorf("unit %d got through, to %v", u.ID, u.Pos)
		}
	}
	if !slices.Equal(line, w.Units[9:]) {
		t.Error("the line was moved")
	}
}

func TestAUnitWalksRoundALoneEnemy(t *testing.T) {
	w := openWorld(t)
	walker := squad(w, 1, Dart, 1, 1, At(10, 20))
	w.Spawn(2, Dart, At(15, 20))
	for w.Step([]Order{move(walker, At(20, 20))}); w.Units[0].Walking(); w.Step(nil) {
		if overlap := deepestOverlap(w.Units); overlap > 1 {
			t.Fatalf("it is %v tiles inside the enemy", overlap.Tiles())
		}
	}
	if w.Units[0].Pos != At(20, 20) {
		t.Errorf("it stopped at %v", w.Units[0].Pos)
	}
}

func TestAnOrderMovesOnlyItsPlayersUnits(t *testing.T) {
	w := openWorld(t)
	w.Spawn(1, Dart, At(10, 10))
	w.Spawn(2, Dart, At(20, 20))
	runUntilRest(t, w, time.Minute, move([]UnitID{1, 2, 99}, At(15, 10)))
	if got := []Vec{w.Units[0].Pos, w.Units[1].Pos}; !slices.Equal(got, []Vec{At(15, 10), At(20, 20)}) {
		t.Errorf("the units are at %v", got)
	}
}

func TestAFasterUnitPassesSlowerFriends(t *testing.T) {
	for _, friend := range []Player{1, 3} {
		for _, slow := range []int{1, 4} { // in single file
			for _, aside := range []float64{0, 0.05, 0.4} {
				w := NewWorld(Rules{Terrain: openWorld(t).Rules.Terrain, TickRate: DefaultTickRate, Teams: [...]Team{0, 1, 2, 1, 0}})
				goal := At(50, 20)
				orders := []Order{move(squad(w, 1, Dart, 1, 1, At(10, 20)), goal)}
				orders = append(orders, Order{Player: friend, Verb: Move, Units: squad(w, friend, Mortar, slow, slow, At(13, 20+aside)), To: At(120, 20+aside)})
				for w.Step(orders); w.Units[0].Walking(); {
					w.Step(nil)
				}
				if alone := Tick(40 * Tile * 30 / builtin.Stats(Dart).Speed); w.Units[0].Pos != goal || w.Tick > alone*115/100 {
					t.Errorf("past %d of player %d, %v aside: %d ticks, against %d alone", slow, friend, aside, w.Tick, alone)
				}
			}
		}
	}
}
