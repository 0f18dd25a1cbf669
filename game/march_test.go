package game

import (
	"testing"
	"time"
)

// spreadOf returns the distance between the two units that are farthest apart.
func spreadOf(units []Unit) (widest Fixed) {
	for _, a := range units {
		for _, b := range units {
			widest = max(widest, a.Pos.Sub(b.Pos).Len())
		}
	}
	return widest
}

func TestAGroupGoesOneWayRoundWhatLiesDeadAhead(t *testing.T) {
	terrain, err := NewTerrain(61, 41, func(x, y int) bool { return x >= 15 && x <= 45 && y >= 10 && y <= 30 })
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
	for w.Step([]Order{move(squad(w, 1, Dart, 16, 4, At(4, 19)), At(55.5, 20.5))}); w.Tick < 600; w.Step(nil) {
		if spread := spreadOf(w.Units); spread > 10*Tile {
			t.Fatalf("tick %d: the group is %v tiles across", w.Tick, spread.Tiles())
		}
	}
	if !w.Units[0].Pos.Within(4*Tile, At(55.5, 20.5)) {
		t.Errorf("it ended at %v", w.Units[0].Pos)
	}
}

func TestAnAttackMoveKeepsToItsSlowestAndAMoveDoesNot(t *testing.T) {
	for verb, together := range map[Verb]bool{AttackMove: true, Move: false} {
		w := openWorld(t)
		ids := append(squad(w, 1, Dart, 2, 1, At(10, 10)), squad(w, 1, Mortar, 2, 1, At(10, 12))...)
		run(w, 10*time.Second, Order{Player: 1, Verb: verb, Units: ids, To: At(100, 11.5)})
		if spread := spreadOf(w.Units); (spread < 4*Tile) != together {
			t.Errorf("verb %d: the group is %v tiles across", verb, spread.Tiles())
		}
	}
}

func TestAGroupKeepsItsPaceWhenSpreadOutAndWhenTheOrderIsQueued(t *testing.T) {
	for _, verb := range []Verb{AttackMove, Patrol} {
		for _, later := range []bool{false, true} {
			w := openWorld(t)
			ids := []UnitID{w.Spawn(1, Dart, At(10, 10)).ID, w.Spawn(1, Mortar, At(10, 40)).ID}
			run(w, 3*time.Second, move(ids[:1], At(12, 10)), Order{Player: 1, Verb: verb, Units: ids, To: At(100, 25), Queued: later})
			if speed := w.Units[0].Velocity.Len(); speed > builtin.Stats(Mortar).Speed+2 || speed < builtin.Stats(Mortar).Speed-2 {
				t.Errorf("verb %d, queued %v: the Dart walks at %v", verb, later, speed.Tiles())
			}
		}
	}
}
