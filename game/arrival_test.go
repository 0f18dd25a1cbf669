package game

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestAnArmyThatQueuesAtAGapLeavesNobodyBehind(t *testing.T) {
	for gap, count := range map[int]int{1: 60, 3: 250} {
		terrain, err := NewTerrain(80, 60, func(x, y int) bool { return x >= 38 && x < 42 && (y < 30 || y >= 30+gap) })
		if err != nil {
			t.Fatal(err)
		}
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
		ids := squad(w, 1, Dart, count, int(isqrt(int64(count))), At(15, 20))
		for i := range w.Units {
			w.Units[i].Kind = Kind(i) % Warden
		}
		runUntilRest(t, w, time.Minute, move(ids, At(60, 20)))
		var behind int
		for _, u := range w.Units {
			if u.Pos.X < 42*Tile {
				behind++
			}
		}
		if behind > 0 {
			t.Errorf("%d of %d gave up before a gap of %d tiles", behind, count, gap)
		}
	}
}

// In each of these, a friend that is wedged in a doorway shoves a walker round in a small circle.
func TestAWalkerThatIsShovedInCirclesGivesUp(t *testing.T) {
	for _, seed := range []uint64{59, 1103} {
		random := rand.New(rand.NewPCG(seed, 0))
		near := func(p Vec, tiles float64) Vec {
			return p.Add(At(tiles*(2*random.Float64()-1), tiles*(2*random.Float64()-1)))
		}
		terrain := rubble(t, random, 48, 35)
		w := NewWorld(Rules{Terrain: terrain, TickRate: 60})
		from := terrain.Nearest(near(At(24, 24), 24))
		to := near(At(24, 24), 24)
		var ids []UnitID
		for range 1 + random.IntN(30) {
			ids = append(ids, w.Spawn(1, Kind(random.IntN(int(Warden))), terrain.reachable(from, near(from, 3))).ID)
		}
		run(w, time.Second)
		runUntilRest(t, w, 2*time.Minute, Order{Player: 1, Verb: AttackMove, Units: ids, To: terrain.reachable(from, to)})
	}
}

func TestACrowdInADeadEndQueuesAndRests(t *testing.T) {
	end := At(26.5, 1.5)
	for _, count := range []int{6, 16, 40} {
		for name, orders := range map[string]func(ids []UnitID) []Order{
			"as a group": func(ids []UnitID) []Order { return []Order{move(ids, end)} },
			"queued":     func(ids []UnitID) []Order { return []Order{move(ids, At(8, 6)), queued(move(ids, end))} },
			"one by one": func(ids []UnitID) (orders []Order) {
				for i := range ids {
					orders = append(orders, move(ids[i:i+1], end))
				}
				return orders
			},
		} {
			terrain, err := NewTerrain(28, 14, func(x, y int) bool { return x >= 14 && (y != 6 || x > 26) && (x != 26 || y < 1 || y > 6) })
			if err != nil {
				t.Fatal(err)
			}
			w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
			ids := squad(w, 1, Dart, count, 6, At(3, 3))
			for i := range w.Units {
				w.Units[i].Kind = Kind(i*count) % Warden
			}
			run(w, 30*time.Second, orders(ids)...)
			resting := slices.Clone(w.Units)
			run(w, time.Second)
			atTheEnd := slices.ContainsFunc(w.Units, func(u Unit) bool { return u.Pos.Within(Tile, end) })
			if overlap := deepestOverlap(w.Units); !slices.Equal(resting, w.Units) || overlap > Tile/4 || !atTheEnd {
				t.Errorf("%d, %s: at rest %v, overlap %v, one at the end %v", count, name, slices.Equal(resting, w.Units), overlap.Tiles(), atTheEnd)
			}
		}
	}
}

func TestACrowdDoesNotPourIntoALane(t *testing.T) {
	terrain, err := NewTerrain(42, 40, func(x, y int) bool { return x >= 30 && y != 20 })
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
	run(w, 30*time.Second, move(squad(w, 1, Dart, 32, 5, At(21, 18.5)), At(41.5, 20.5)))
	if overlap := deepestOverlap(w.Units); overlap > Tile/4 {
		t.Errorf("two overlap by %v tiles", overlap.Tiles())
	}
}

func TestACrowdWithNoRoomAtAllStillRests(t *testing.T) {
	w := drawnWorld(t, Rules{}, "...", "...")
	for range 30 {
		w.Spawn(1, Bulwark, At(1.5, 1))
	}
	run(w, jostlePatience+5*time.Second)
	resting := slices.Clone(w.Units)
	if run(w, time.Second); !slices.Equal(resting, w.Units) {
		t.Error("it still shakes")
	}
}
