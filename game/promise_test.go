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
	for i := range e.Units {
		u := &e.Units[i]
		left := u.Waypoints.Len()
		if u.Walking() {
			left++
		}
		for task := e.errands[u.ID]; task != nil && len(task.places) > left; task.places = task.places[1:] {
			room := Fixed(isqrt(int64(task.group))+4) * Tile // for its place in the group
			if place := task.places[0]; u.Snag.At < task.since && !u.Pos.Within(room, place) && !e.queues(u, place, room) {
				return fmt.Errorf("tick %d: unit %d gave no reason for stopping at %v, short of %v", e.Tick, u.ID, u.Pos, place)
			}
		}
		if u.Snag == (Snag{Blocked, e.Tick}) && e.couldWalk(u, before[i].Destination()) {
			return fmt.Errorf("tick %d: unit %d says that it is blocked at %v, but could walk to %v", e.Tick, u.ID, u.Pos, before[i].Destination())
		}
	}
	return nil
}

// queues reports whether a chain of units leads from u to near a place.
func (e *excursion) queues(u *Unit, place Vec, near Fixed) bool {
	chain := []Vec{u.Pos}
	for i := 0; i < len(chain); i++ {
		if chain[i].Within(near, place) {
			return true
		}
		for j := range e.Units {
			if p := e.Units[j].Pos; p.Within(2*Tile, chain[i]) && !slices.Contains(chain, p) {
				chain = append(chain, p)
			}
		}
	}
	return false
}

// couldWalk reports whether a way leads from u to a place that passes nothing solid by less than a quarter of a tile.
func (e *excursion) couldWalk(u *Unit, place Vec) bool {
	const pitch = Tile / 4
	free := func(p Vec) bool {
		return e.Rules.Terrain.Fits(p) && !slices.ContainsFunc(e.Units, func(v Unit) bool {
			return (v.Task == Hold || v.Kind == Core) && v.Pos.Within(builtin.Stats(v.Kind).Radius+builtin.Stats(u.Kind).Radius+Tile/4, p)
		})
	}
	start := Vec{place.X &^ (pitch - 1), place.Y &^ (pitch - 1)}
	seen := map[Vec]bool{start: true}
	for edge := []Vec{start}; len(edge) > 0; edge = edge[1:] {
		if !free(edge[0]) {
			continue
		}
		if edge[0].Within(Tile/2, u.Pos) && e.Rules.Terrain.Clear(edge[0], u.Pos) {
			return true
		}
		for _, step := range [...]Vec{{pitch, 0}, {-pitch, 0}, {0, pitch}, {0, -pitch}} {
			if p := edge[0].Add(step); !seen[p] {
				seen[p], edge = true, append(edge, p)
			}
		}
	}
	return false
}

func (e *excursion) play() error {
	for range 1 + e.random.IntN(5) {
		err := e.step(e.order())
		for n := e.random.IntN(100); n > 0 && err == nil; n-- {
			err = e.step()
		}
		if err != nil {
			return err
		}
	}
	for still := 0; still < 30; still++ {
		if err := e.step(); err != nil {
			return err
		}
		if i := slices.IndexFunc(e.Units, func(u Unit) bool { return u.Walking() || u.Velocity != Vec{} }); i >= 0 {
			if still = 0; e.Tick > e.Rules.TickRate.Ticks(4*time.Minute) {
				return fmt.Errorf("unit %d never comes to rest: %+v", e.Units[i].ID, e.Units[i].Motion)
			}
		}
	}
	return nil
}

func TestEachOrderIsCarriedOutOrHasAReasonAndTheArmyComesToRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := newExcursion(rapid.Uint64().Draw(t, "seed")).play(); err != nil {
			t.Fatal(err)
		}
	})
}

// With combat on, chases and attacks must end too: by a death, at the leash, or with a reason.
func TestArmiesThatFightComeToRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if _, err := skirmish(rapid.Uint64().Draw(t, "seed")); err != nil {
			t.Fatal(err)
		}
	})
}

func skirmish(seed uint64) (*World, error) {
	random := rand.New(rand.NewPCG(seed, 1))
	e := &excursion{random: random, side: 16 + random.IntN(24)}
	w := NewWorld(Rules{Terrain: randomGround(random, e.side), TickRate: DefaultTickRate, Fog: random.IntN(2) == 0})
	var armies [2][]UnitID
	for range 2 + random.IntN(40) {
		p := random.IntN(2)
		armies[p] = append(armies[p], w.Spawn(Player(p+1), Kind(random.IntN(int(Warden))), e.anywhere()).ID)
	}
	for range 12 {
		p, target := random.IntN(2), w.Units[random.IntN(len(w.Units))]
		o := Order{
			Player: Player(p + 1), Verb: Verb(random.IntN(int(Attack) + 1)), Units: armies[p][random.IntN(len(armies[p])+1):],
			To: target.Pos, Target: target.ID, Queued: random.IntN(2) == 0,
		}
		if run(w, time.Duration(1+random.IntN(10))*100*time.Millisecond, o); len(w.Units) == 0 {
			return w, nil
		}
	}
	for still := 0; still < 90; still++ {
		w.Step(nil)
		if i := slices.IndexFunc(w.Units, func(u Unit) bool { return u.Walking() || u.Velocity != Vec{} }); i >= 0 {
			if still = 0; w.Tick > w.Rules.TickRate.Ticks(5*time.Minute) {
				return w, fmt.Errorf("unit %d never comes to rest: %+v", w.Units[i].ID, w.Units[i].Motion)
			}
		}
	}
	return w, nil
}
