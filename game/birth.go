package game

import (
	"cmp"
	"math"
	"slices"
)

// birthSlot returns the least time that any unit takes to build.
func (w *World) birthSlot() Tick {
	quickest := slices.MinFunc(w.Rules.Kinds.army, func(a, b Kind) int { return cmp.Compare(w.stats(a).BuildTime, w.stats(b).BuildTime) })
	return w.Rules.TickRate.Ticks(w.stats(quickest).BuildTime)
}

// build puts a new unit beside the Core at site, on its way to the rally point.
func (w *World) build(p Player, kind Kind, site Vec) {
	rally := w.economies[p].Rally
	at := w.doorway(p, kind, site, cmp.Or(rally.Sub(site), w.inward(site)).Angle())
	if rally.Within(at.Sub(site).Len(), site) {
		rally = at // they gather round the Core
	}

	// The ID comes from the clock. If it counted the player's units, one that an
	// enemy saw would give away how many there are in the fog.
	id := w.lastID + UnitID(w.Tick/w.birthSlot())*UnitID(MaxPlayers) + UnitID(p)
	u := w.newUnit(id, p, kind, at)
	u.born, u.Facing, u.Task, u.Goal = w.Tick, at.Sub(site).Angle(), AttackMove, w.Rules.Terrain.reachable(at, rally)
	if u.Goal != w.Rules.Terrain.Nearest(rally) {
		u.Snag = Snag{NoWay, w.Tick}
	}
	w.tallies[p].Built++
	i, _ := indexOf(w.Units, id)
	w.Units = slices.Insert(w.Units, i, u)
}

// doorway returns where a new unit appears: the free place round its Core that is nearest to a
// bearing or, if none is free, the first with the fewest in the way that would not make room.
func (w *World) doorway(p Player, kind Kind, site Vec, bearing Angle) Vec {
	const rings, bearings = 3, 16
	terrain, radius := w.Rules.Terrain, w.stats(kind).Radius
	door := w.stats(Core).Radius + radius + Tile/8
	w.found = w.found[:0]
	for i := range w.Units {
		if w.Units[i].Pos.Within(door+rings*Tile+w.stats(Core).Radius, site) {
			w.found = append(w.found, int32(i))
		}
	}

	best, least := terrain.reachable(site, site.Add(bearing.vec(door))), math.MaxInt
	for i := 0; i < rings*bearings && least > 0; i++ {
		turn := Angle((i%bearings + 1) / 2 * fullTurn / bearings)
		if i%2 == 0 {
			turn = -turn
		}
		at := site.Add((bearing + turn).vec(door + Fixed(i/bearings)*Tile))
		if !terrain.Clear(site, at) {
			continue
		}
		var inTheWay int
		for _, j := range w.found {
			switch u := &w.Units[j]; {
			case !u.Pos.Within(radius+w.stats(u.Kind).Radius, at):
			case u.Task == Hold || u.Kind == Core || w.Rules.Hostile(p, u.Player):
				inTheWay += MaxUnits
			default:
				inTheWay++
			}
		}
		if inTheWay < least {
			best, least = at, inTheWay
		}
	}
	return best
}
