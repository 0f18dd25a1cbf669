package game

import (
	"slices"
	"testing"
	"time"
)

// factory returns a world in which player 1's Core, at site, builds Darts for ever.
func factory(tb testing.TB, site, rally Vec) *World {
	tb.Helper()
	w := openWorld(tb)
	w.Spawn(1, Core, site)
	w.economies[1].Energy = maxEnergy
	w.Step([]Order{{Player: 1, Verb: Build, Kind: Dart}, {Player: 1, Verb: Repeat}, {Player: 1, Verb: Rally, To: rally}})
	return w
}

func TestNewUnitsGetPastHoldersAtTheDoor(t *testing.T) {
	site, rally := At(60, 60), At(72, 60)
	for arc := range 7 {
		w := factory(t, site, rally)
		for i := -arc; i <= arc; i++ {
			w.Spawn(1, Lancer, site.Add(Angle(i*18).vec(Tile*18/10)))
		}
		placed := len(w.Units)
		run(w, 15*time.Second, holdAll(w, 1))
		for _, u := range w.Units[placed:][:4] {
			if !u.Pos.Within(3*Tile, rally) {
				t.Errorf("%d holders: unit %d is at %v", placed-1, u.ID, u.Pos)
			}
		}
	}
}

func TestNewUnitsGatherInAClumpAndRest(t *testing.T) {
	site := At(60, 60)
	for _, rally := range []Vec{site, At(60.5, 60), At(61.7, 60), At(62.5, 60), At(60, 70)} {
		w := factory(t, site, rally)
		run(w, 100*time.Second)
		run(w, 15*time.Second, Order{Player: 1, Verb: NoRepeat})
		for _, u := range w.Units {
			if u.Kind != Core && (!u.Pos.Within(6*Tile, rally) || u.Velocity != Vec{} || u.Walking()) {
				t.Errorf("rally at %v: unit %d of %d is at %v, moving by %v", rally, u.ID, len(w.Units), u.Pos, u.Velocity)
			}
		}
	}
}

func TestAnIDSaysNothingOfHowManyWereBuiltBefore(t *testing.T) {
	busy, idle := factory(t, At(60, 60), At(70, 60)), factory(t, At(60, 60), At(70, 60))
	run(busy, 40*time.Second)
	run(idle, 38*time.Second-DefaultTickRate.Duration(1), Order{Player: 1, Verb: NoRepeat})
	run(idle, 2100*time.Millisecond, Order{Player: 1, Verb: Build, Kind: Dart})
	a, b := busy.Units[len(busy.Units)-1], idle.Units[len(idle.Units)-1]
	if len(busy.Units) != 21 || len(idle.Units) != 3 || a.ID != b.ID {
		t.Errorf("the last of %d units has the ID %d, and the last of %d has %d", len(busy.Units), a.ID, len(idle.Units), b.ID)
	}
	if len(slices.CompactFunc(busy.Units, func(a, b Unit) bool { return a.ID == b.ID })) != 21 {
		t.Error("two units have one ID")
	}
}
