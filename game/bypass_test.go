package game

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// walkPast sends walkers to a place past holding friends, which must be neither moved nor entered.
func walkPast(t *testing.T, w *World, walkers []UnitID, to Vec) {
	t.Helper()
	hold := holdAll(w, 1)
	hold.Units = hold.Units[len(walkers):]
	holders := slices.Clone(w.Units[len(walkers):])
	for orders := []Order{hold, move(walkers, to)}; orders != nil || slices.ContainsFunc(w.Units, func(u Unit) bool { return u.Walking() }); orders = nil {
		if w.Step(orders); w.Tick > 1800 {
			t.Fatal("they never stop")
		}
		for i, h := range holders {
			if w.Units[len(walkers)+i].Pos != h.Pos || deepestOverlap([]Unit{h, w.Units[0]}) > Tile/16 {
				t.Fatalf("tick %d: the holder at %v is moved or entered", w.Tick, h.Pos)
			}
		}
	}
}

func TestAWalkerGoesRoundALineOfHoldersOrThroughItsGap(t *testing.T) {
	for seed := range uint64(40) {
		random, w := rand.New(rand.NewPCG(seed, 0)), openWorld(t)
		walker := squad(w, 1, Kind(seed)%Warden, 1, 1, At(40, 59+2*random.Float64()))
		count, along := 2+random.IntN(40), Angle(48+random.IntN(32)).vec(Tile)
		gap := count/2 + 3 + 100*random.IntN(2)
		for i := range count {
			if i != gap && i != gap+1 {
				w.Spawn(1, Lancer, At(50, 60).Add(along.Scale(int64(2*i-count), 2)))
			}
		}
		walkPast(t, w, walker, At(60, 60))
		way := Fixed(20+2*min(count/2, gap-count/2)+4) * Tile
		if u := w.Units[0]; u.Pos != At(60, 60) || w.Tick > Tick(way*30/builtin.Stats(u.Kind).Speed) {
			t.Errorf("layout %d: at %v by tick %d", seed, u.Pos, w.Tick)
		}
	}
}

func TestAGroupTakesAnotherDoorWhenAHolderPlugsTheFirst(t *testing.T) {
	for _, doors := range []int{1, 2} {
		terrain, err := NewTerrain(50, 50, func(x, y int) bool { return x == 25 && y != 10 && (y != 30 || doors == 1) })
		if err != nil {
			t.Fatal(err)
		}
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
		walkers := squad(w, 1, Dart, 30, 6, At(10, 8))
		w.Spawn(1, Lancer, At(25.5, 10.5))
		walkPast(t, w, walkers, At(40, 10))
		for _, u := range w.Units[:30] {
			if arrived := u.Pos.Within(6*Tile, At(40, 10)); arrived != (doors == 2) || arrived == (u.Snag.Why == Blocked) {
				t.Errorf("%d doors: unit %d is at %v, with the snag %v", doors, u.ID, u.Pos, u.Snag)
			}
		}
	}
}

func TestAWalkerBacksOutOfAPocketOfHolders(t *testing.T) {
	w := openWorld(t)
	walker := squad(w, 1, Bulwark, 1, 1, At(10, 40))
	squad(w, 1, Dart, 14, 14, At(17, 37))
	squad(w, 1, Dart, 14, 14, At(17, 43))
	squad(w, 1, Dart, 5, 1, At(30, 38))
	if walkPast(t, w, walker, At(33, 40)); w.Units[0].Pos != At(33, 40) {
		t.Errorf("it stopped at %v", w.Units[0].Pos)
	}
}

func TestMeleeUnitsGoRoundHoldersToAFight(t *testing.T) {
	for _, verb := range []Verb{Attack, AttackMove} {
		w := battlefield(t)
		w.Spawn(1, Hopper, At(17, 20))
		line := squad(w, 1, Bulwark, 7, 1, At(20, 17))
		w.Spawn(2, Bulwark, At(23, 20))
		sturdy(w)
		run(w, 5*time.Second, holdAll(w, 2), Order{Player: 1, Verb: Hold, Units: line},
			Order{Player: 1, Verb: verb, Units: []UnitID{1}, Target: 9, To: At(23, 20)})
		if !w.Units[0].Firing {
			t.Errorf("verb %d: it ended as %+v", verb, w.Units[0].Motion)
		}
	}
}

func TestAWalkerGetsPastAnyonesHolderAtTheEndOfAWall(t *testing.T) {
	terrain, err := NewTerrain(30, 26, func(x, y int) bool { return x >= 18 && x <= 20 && y < 20 })
	if err != nil {
		t.Fatal(err)
	}
	for whose, player := range map[string]Player{"own": 1, "enemy": 2, "allied": 3} {
		random, goal := rand.New(rand.NewPCG(1, 0)), At(26.5, 12.5)
		for i := range 100 {
			w := NewWorld(Rules{Terrain: terrain, TickRate: 30 << (i % 2), Peaceful: true, Teams: [...]Team{0, 1, 2, 1, 0}})
			w.Spawn(1, Kind(i)%Warden, At(14.5, 12.5))
			holder := w.Spawn(player, Kind(i/5)%Warden, At(17+5*random.Float64(), 19.5+1.5*random.Float64())).Pos
			run(w, 15*time.Second, holdAll(w, player), move([]UnitID{1}, goal))
			if w.Units[0].Pos != goal {
				t.Errorf("%s holder at %v: the walker is at %v", whose, holder, w.Units[0].Pos)
			}
		}
	}
}
