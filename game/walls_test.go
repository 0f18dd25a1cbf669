package game

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestFriendsSwapThroughAGap(t *testing.T) {
	terrain, err := NewTerrain(50, 31, func(x, y int) bool { return (x == 24 || x == 25) && (y < 14 || y > 16) })
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		left, right := At(10+6*random.Float64(), 6+15*random.Float64()), At(31+6*random.Float64(), 6+15*random.Float64())
		columns := 4 + random.IntN(3)
		travel := func(both bool) (time.Duration, *World) {
			w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
			count := 1
			if both {
				count = 20
			}
			orders := []Order{move(squad(w, 1, Dart, count, columns, left), right)}
			if both {
				orders = append(orders, move(squad(w, 1, Dart, count, columns, right), left))
			}
			return runUntilRest(t, w, time.Minute, orders...), w
		}
		free, _ := travel(false)
		took, w := travel(true)
		if took > 3*free {
			t.Errorf("layout %d took %v, against %v alone", seed, took, free)
		}
		for i, u := range w.Units {
			if goal := []Vec{right, left}[i/20]; !u.Pos.Within(6*Tile, goal) {
				t.Errorf("layout %d: unit %d stopped at %v, far from %v", seed, u.ID, u.Pos, goal)
			}
		}
	}
}

func TestNoUnitIsEverInsideAWallAndAllComeToRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		density := rapid.IntRange(0, 45).Draw(t, "walls")
		const side = 20
		walls := make([]bool, side*side)
		for i := range walls[1:] {
			walls[i] = random.IntN(100) < density
		}
		terrain, err := NewTerrain(side, side, func(x, y int) bool { return walls[y*side+x] })
		if err != nil {
			t.Fatal(err)
		}
		anywhere := func() Vec { return At(random.Float64()*(side+6)-3, random.Float64()*(side+6)-3) }
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate, Peaceful: rapid.Bool().Draw(t, "peaceful")})
		w.Spawn(1, Core, anywhere())
		var armies [3][]UnitID
		for range rapid.IntRange(1, 40).Draw(t, "units") {
			p := Player(1 + random.IntN(2))
			armies[p] = append(armies[p], w.Spawn(p, Kind(random.IntN(int(Warden))), anywhere()).ID)
		}

		for tick := range 200 {
			var orders []Order
			if p := Player(1 + random.IntN(2)); tick%8 == 0 {
				orders = []Order{{
					Player: p, Verb: Verb(random.IntN(int(Recall) + 1)), Units: armies[p][random.IntN(len(armies[p])+1)/2:],
					To: anywhere(), Target: UnitID(random.IntN(40)), Queued: random.IntN(4) == 0,
				}}
			}
			w.Step(orders)
			for _, u := range w.Units {
				if !terrain.Fits(u.Ground()) {
					t.Fatalf("tick %d: unit %d is in a wall, at %v", w.Tick, u.ID, u.Ground())
				}
			}
		}
		for w.Rules.Peaceful && slices.ContainsFunc(w.Units, func(u Unit) bool { return u.Walking() && u.Task != Patrol }) {
			if w.Step(nil); w.Tick > w.Rules.TickRate.Ticks(3*time.Minute) {
				t.Fatal("a unit never comes to rest")
			}
		}
	})
}

func TestAnUnreachableGoalEndsNearby(t *testing.T) {
	w := drawnWorld(t, Rules{},
		"............",
		"......###...",
		"......#.#...",
		"......###...",
	)
	runUntilRest(t, w, 10*time.Second, move(squad(w, 1, Dart, 1, 1, At(1.5, 2.5)), At(7.2, 2.5)))
	if got := w.Units[0].Pos; !got.Within(2*Tile, At(7.2, 2.5)) {
		t.Errorf("it stopped at %v", got)
	}
}

func TestWaypointsAreWalkedInOrder(t *testing.T) {
	w := openWorld(t)
	ids := squad(w, 1, Dart, 1, 1, At(10, 10))
	route := []Vec{At(20, 10), At(20, 20), At(10, 20)}
	var orders []Order
	for _, place := range route {
		orders = append(orders, Order{Player: 1, Verb: Move, Units: ids, To: place, Queued: true})
	}
	for w.Step(orders); len(route) > 0; w.Step(nil) {
		if w.Units[0].Pos == route[0] {
			route = route[1:]
		} else if !w.Units[0].Walking() {
			t.Fatalf("it stopped at %v, before %v", w.Units[0].Pos, route)
		}
	}
}

// Looking for the nearest shore of a wide lake is dear, so it is done when the order is
// given, once for each side, and not by every unit as it comes to the waypoint.
func TestAnUnreachableWaypointIsQueuedAsTheNearestPlaceOnEachSide(t *testing.T) {
	w := drawnWorld(t, Rules{},
		"....###.....",
		"....###.....",
	)
	ids := []UnitID{w.Spawn(1, Dart, At(0.5, 0.5)).ID, w.Spawn(1, Hopper, At(8.5, 0.5)).ID, w.Spawn(1, Dart, At(0.5, 1.5)).ID}
	far, shore := At(11.5, 0.5), At(3.625, 0.5)
	w.Step([]Order{move(ids, At(2.5, 0.5)), {Player: 1, Verb: Move, Units: ids, To: far, Queued: true}})
	for i, want := range []Vec{shore, far, shore} {
		if got := w.Units[i].Waypoints.At(0).Place; got != want {
			t.Errorf("unit %d is to go on to %v, want %v", i+1, got, want)
		}
	}
}
