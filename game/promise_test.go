package game

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// randomGround returns rubble, rooms with narrow doors, or scattered blocks.
func randomGround(random *rand.Rand, side int) *Terrain {
	style, density, pitch := random.IntN(3), random.IntN(35), 4+random.IntN(8)
	blocks := make([]bool, side*side)
	for i := range blocks {
		blocks[i] = random.IntN(100) < density
	}
	terrain, _ := NewTerrain(side, side, func(x, y int) bool {
		switch {
		case x+y == 0:
			return false
		case style == 0:
			return blocks[y*side+x]
		case style == 1:
			return (x%pitch == pitch-1 || y%pitch == pitch-1) && random.IntN(pitch) != 0
		}
		return blocks[y/3*side+x/3]
	})
	return terrain
}

// An errand is what one unit has been told: the places that it is to visit, in turn.
type errand struct {
	places []Vec
	since  Tick
	group  int // how many were told with it
}

// excursion is an army, some of it on hold, that is sent about a map.
type excursion struct {
	*World
	random  *rand.Rand
	side    int
	walkers []UnitID
	errands map[UnitID]*errand
}

func newExcursion(seed uint64) *excursion {
	random := rand.New(rand.NewPCG(seed, 0))
	e := &excursion{random: random, side: 16 + random.IntN(24), errands: map[UnitID]*errand{}}
	e.World = NewWorld(Rules{Terrain: randomGround(random, e.side), TickRate: TickRate(30 << random.IntN(2)), Peaceful: true})
	if random.IntN(2) == 0 {
		e.Spawn(1, Core, e.anywhere())
	}
	hold := Order{Player: 1, Verb: Hold}
	for range random.IntN(4) {
		at, along := e.anywhere(), Angle(random.IntN(fullTurn)).vec(Tile)
		for range 1 + random.IntN(8) {
			hold.Units, at = append(hold.Units, e.Spawn(1, Kind(random.IntN(int(Warden))), at).ID), at.Add(along)
		}
	}
	for range 1 + random.IntN(3) {
		at := e.Rules.Terrain.Nearest(e.anywhere())
		for range 1 + random.IntN(15) {
			near := at.Add(At(6*random.Float64()-3, 6*random.Float64()-3))
			e.walkers = append(e.walkers, e.Spawn(1, Kind(random.IntN(int(Warden))), e.Rules.Terrain.reachable(at, near)).ID)
		}
	}
	run(e.World, time.Second, hold)
	return e
}

func (e *excursion) anywhere() Vec {
	return At(e.random.Float64()*float64(e.side), e.random.Float64()*float64(e.side))
}

// order sends some of the walkers somewhere, and notes what they have been told.
func (e *excursion) order() Order {
	first := e.random.IntN(len(e.walkers)) * e.random.IntN(2)
	o := Order{
		Player: 1, Verb: []Verb{Move, AttackMove}[e.random.IntN(2)], To: e.Rules.Terrain.Nearest(e.anywhere()),
		Units: e.walkers[first : len(e.walkers)-e.random.IntN(len(e.walkers)-first)*e.random.IntN(2)], Queued: e.random.IntN(2) == 0,
	}
	for _, id := range o.Units {
		if !o.Queued || !Find(e.Units, id).Walking() {
			e.errands[id] = &errand{since: e.Tick + 1}
		}
		e.errands[id].places, e.errands[id].group = append(e.errands[id].places, o.To), max(e.errands[id].group, len(o.Units))
	}
	return o
}

// step takes one, and checks each unit that has finished a leg in it.
func (e *excursion) step(orders ...Order) error {
	before := slices.Clone(e.Units)
	e.Step(orders)
