package snapshot

import (
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/net/internal/wire"
)

// Army is all of a client's own units at one tick, and its view of the match,
// exactly as the host has them, but for the units' Velocity.
type Army struct {
	Tick    game.Tick
	Applied wire.OrderSeq // the last of the client's orders that it includes
	Units   []game.Unit
	Status  game.Status

	run runID // the forecast that had it exactly, if one did
}

// An army is coded against the forecast from a baseline:
//
//	the baseline's age
//	for each field of the status that differs from the baseline's: its distance from the last such, and by how much
//	for each order applied since the baseline, its outcome
//	for each expected unit that differs or is gone: its distance from the last such, and the residual
//	for each new unit: its ID, its kind, and the residual from the new unit before it
//
// Each list has a set bit before every item and a clear one at its end.

const (
	gapOrder   bitio.Order = 1
	indexOrder bitio.Order = 0
	tickOrder  bitio.Order = 3
	waitOrder  bitio.Order = 8
	kindOrder  bitio.Order = 1
)

// writeArmy codes army against base. orders are those applied between the two.
func writeArmy(w *bitio.Writer, f *forecast, base, army *Army, orders []Applied) {
	w.Uint(int64(army.Tick-base.Tick), tickOrder)
	writeStatus(w, &base.Status, &army.Status)
	tick := base.Tick
	for _, o := range orders {
		w.Bool(true)
		w.Uint(int64(o.Tick-tick), tickOrder)
		w.Uint(int64(o.Verdict), 0)
		w.Uint(int64(o.Waited), waitOrder)
		tick = o.Tick
	}
	w.Bool(false)

	expected, run := f.expect(base, orders, army.Tick)
	actual, next := army.Units, 0
	var lastQueue game.Waypoints
	for i := range expected {
		alive := len(actual) > 0 && actual[0].ID == expected[i].ID
		if !alive || !same(&expected[i], &actual[0]) {
			w.Bool(true)
			w.Uint(int64(i-next), indexOrder)
			if w.Bool(alive) {
				writeResidual(w, &expected[i], &actual[0], &lastQueue)
			}
			next, run = i+1, 0
		}
		if alive {
			actual = actual[1:]
		}
	}
	w.Bool(false)

	// A player's IDs only grow, and no unit changes its player or kind, so what is left is new.
	previous := &game.Unit{}
	for i := range actual {
		u := &actual[i]
		w.Bool(true)
		w.Uint(int64(u.ID-previous.ID-1), 0)
		w.Uint(int64(u.Kind), kindOrder)
		writeResidual(w, previous, u, &lastQueue)
		previous, run = u, 0
	}
	w.Bool(false)
	army.run = run
}

// readOrders fills in the ticks of the first of given, which follow base, and returns those.
func readOrders(r *bitio.Reader, base, army *Army, given []Applied) []Applied {
	n, tick := 0, base.Tick
	for ; r.Bool() && r.Require(n < len(given)); n++ {
		tick += game.Tick(r.Uint(tickOrder, int64(army.Tick-tick)))
		given[n].Tick, given[n].Verdict = tick, game.Verdict(r.Uint(0, math.MaxUint8))
		given[n].Waited = wire.Span(r.Uint(waitOrder, math.MaxInt32))
		r.Require(given[n].Verdict.Valid())
	}
	army.Applied = base.Applied + wire.OrderSeq(n)
	return given[:n]
}

// readUnits makes army's units from the expected ones, and reports whether they were all as expected.
func readUnits(r *bitio.Reader, army *Army, expected []game.Unit, player game.Player, terrain *game.Terrain) (exact bool) {
	units := slices.Grow(army.Units[:0], len(expected))
	exact = true
	var lastQueue game.Waypoints
	for r.Bool() {
		gap := r.Uint(indexOrder, int64(len(expected)-1))
		if r.Err() != nil {
			break
		}
		units = append(units, expected[:gap]...)
		if r.Bool() {
			units = append(units, expected[gap])
			readResidual(r, &units[len(units)-1], &lastQueue, terrain)
		}
		expected, exact = expected[gap+1:], false
	}
	units = append(units, expected...)

	u := game.Unit{Player: player}
	for r.Bool() && r.Require(len(units) < game.MaxUnits) {
		u.ID += 1 + game.UnitID(r.Uint(0, math.MaxUint32-1-int64(u.ID)))
		u.Kind = game.Kind(r.Uint(kindOrder, math.MaxUint8))
		readResidual(r, &u, &lastQueue, terrain)
		r.Require(len(units) == 0 || u.ID > units[len(units)-1].ID)
		units, exact = append(units, u), false
	}
	army.Units = units
	return exact
}

// armyPool recycles armies, so that coding allocates nothing once it is warm.
type armyPool struct{ free []*Army }

func (p *armyPool) get(tick game.Tick) *Army {
	n := len(p.free)
	if n == 0 {
		return &Army{Tick: tick}
	}
	army := p.free[n-1]
	p.free = p.free[:n-1]
	*army = Army{Tick: tick, Units: army.Units[:0]}
	return army
}

func (p *armyPool) put(armies ...*Army) { p.free = append(p.free, armies...) }
