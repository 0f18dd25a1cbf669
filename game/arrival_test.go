package game

import (
	"math/rand/v2"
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
