package game

import (
	"testing"
	"time"
)

// openWorld returns an empty world of 128 x 128 open tiles.
func openWorld(tb testing.TB) *World {
	tb.Helper()
	terrain, err := NewTerrain(128, 128, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate, Peaceful: true})
}

// squad spawns count units in rows of the given length, one tile apart, from a corner.
func squad(w *World, player Player, kind Kind, count, columns int, corner Vec) []UnitID {
	ids := make([]UnitID, count)
	for i := range ids {
		ids[i] = w.Spawn(player, kind, corner.Add(Vec{Fixed(i%columns) * Tile, Fixed(i/columns) * Tile})).ID
	}
	return ids
}

// run steps w for d, with orders in the first step.
func run(w *World, d time.Duration, orders ...Order) {
	for range w.Rules.TickRate.Ticks(d) {
		w.Step(orders)
		orders = nil
	}
}

// runUntilRest steps w until no unit is walking, and returns how long that took.
func runUntilRest(tb testing.TB, w *World, limit time.Duration, orders ...Order) time.Duration {
	tb.Helper()
	start := w.Tick
	for walking := true; walking; orders = nil {
		if w.Rules.TickRate.Duration(w.Tick-start) > limit {
			tb.Fatalf("units are still walking after %v", limit)
		}
		w.Step(orders)
		walking = false
		for i := range w.Units {
			walking = walking || w.Units[i].Walking()
		}
	}
	return w.Rules.TickRate.Duration(w.Tick - start)
}

// move is an order from player 1.
func move(units []UnitID, to Vec) Order {
	return Order{Player: 1, Verb: Move, Units: units, To: to}
}

// deepestOverlap returns the most by which two bodies overlap.
func deepestOverlap(units []Unit) (deepest Fixed) {
	for i, a := range units {
		for _, b := range units[:i] {
			deepest = max(deepest, builtin.Stats(a.Kind).Radius+builtin.Stats(b.Kind).Radius-a.Pos.Sub(b.Pos).Len())
		}
	}
	return deepest
}

// drawnWorld returns an empty world on a map drawn with # for its walls.
func drawnWorld(tb testing.TB, rules Rules, rows ...string) *World {
	tb.Helper()
	terrain, err := NewTerrain(len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == '#' })
	if err != nil {
		tb.Fatal(err)
	}
	rules.Terrain, rules.TickRate = terrain, DefaultTickRate
	return NewWorld(rules)
}

// battlefield is openWorld with combat on.
func battlefield(tb testing.TB) *World {
	tb.Helper()
	return NewWorld(Rules{Terrain: openWorld(tb).Rules.Terrain, TickRate: DefaultTickRate})
}

// cast is an order from player 1.
func cast(unit UnitID, at Vec) Order {
	return Order{Player: 1, Verb: Cast, Units: []UnitID{unit}, To: at}
}
