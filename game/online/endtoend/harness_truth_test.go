package endtoend

import (
	"slices"
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// truth is the host's world at every tick so far.
type truth struct {
	mu     sync.Mutex
	ticks  [][]game.Unit // never changed, and shared while nothing moves
	latest time.Time     // when the last of them was stepped
	spells []game.Spell
}

func newTruth(start *game.World) *truth { return &truth{ticks: [][]game.Unit{start.Units}} }

func (tr *truth) record(world *game.World) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	units := tr.ticks[len(tr.ticks)-1]
	if !slices.Equal(units, world.Units) {
		units = slices.Clone(world.Units)
	}
	tr.ticks = append(tr.ticks, units)
	tr.latest = time.Now()
	tr.spells = append(tr.spells, world.Spells()...)
}

// casts returns those that the host has accepted.
func (tr *truth) casts() []game.Spell {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.spells
}

// hurt reports whether a unit has lately been hit, or is dead.
func (tr *truth) hurt(id game.UnitID) bool {
	u := tr.unit(id)
	return u == nil || u.Shield < game.BuiltinKinds().Stats(u.Kind).Shield
}

// now returns the host's time into the match, provided that it is not stalled.
func (tr *truth) now() time.Duration {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return rate.Duration(game.Tick(len(tr.ticks)-1)) + time.Since(tr.latest)
}

// tick returns the host's latest.
func (tr *truth) tick() game.Tick {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return game.Tick(len(tr.ticks) - 1)
}

func (tr *truth) at(tick game.Tick) []game.Unit {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return tr.ticks[tick]
}

// unit returns a unit as it is now.
func (tr *truth) unit(id game.UnitID) *game.Unit { return game.Find(tr.at(tr.tick()), id) }

// place returns where a unit was at a fractional tick, if the host has got that far.
func (tr *truth) place(id game.UnitID, moment float64) (predict.Vec, bool) {
	whole, share := predict.Moment(moment).Split()
	tick := game.Tick(whole)
	if tick >= tr.tick() {
		return predict.Vec{}, false
	}
	return predict.Lerp(tiles(game.Find(tr.at(tick), id).Pos), tiles(game.Find(tr.at(tick+1), id).Pos), share), true
}

func tiles(v game.Vec) predict.Vec { return predict.Vec{X: v.X.Tiles(), Y: v.Y.Tiles()} }
