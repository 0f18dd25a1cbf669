package route

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func drawTrip(t *rapid.T, m *Map) (from, goal Point) {
	return randomTrip(seeded(rapid.Uint64().Draw(t, "trip seed")), m)
}

func TestFieldHasNoPits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 80)
		if m.open(m.bounds) {
			t.Skip("a map with no walls has no fields")
		}
		_, goal := drawTrip(t, m)
		f := newField(m, goal.tile(), new(scratch))
		for u := range m.bounds.tiles() {
			if u == f.goal || m.regionOf(u) != m.regionOf(f.goal) {
				continue
			}
			f.reach(u)
			if mv := f.steepest(u); !m.exitsOf(u).has(mv) || f.cost(u.add(offsets[mv])) >= f.cost(u) {
				t.Fatalf("no way down from %v to %v", u, f.goal)
			}
		}
	})
}

func TestWalkerArrivesByAShortWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 80)
		from, goal := drawTrip(t, m)
		j, err := walk(NewPlanner(m), from, goal, float64(rapid.IntRange(slowest, longestStride).Draw(t, "stride")))
		if err != nil {
			t.Fatal(err)
		}
		const lineUp = 0.5 // tiles that a long stride may waste at corners
		costs := wholeField(m, goal.tile())
		offCentre := length(from.sub(from.tile().centre())) + length(goal.sub(goal.tile().centre()))
		if optimum := float64(costs.at(from.tile()))/float64(straight) + offCentre/Tile; j.tiles > 1.05*optimum+lineUp {
			t.Fatalf("from %v to %v: walked %.2f tiles, where %.2f would do", from, goal, j.tiles, optimum)
		}
	})
}

func TestShovedWalkerArrives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 60)
		p, r := NewPlanner(m), seeded(rapid.Uint64().Draw(t, "shove seed"))
		at, goal := drawTrip(t, m)
		for range rapid.IntRange(1, 500).Draw(t, "shoves") {
			at = m.Slide(at, Point{r.Int32N(Tile+1) - Tile/2, r.Int32N(Tile+1) - Tile/2})
			next := p.Next(at, goal)
			if !m.Clear(at, next) {
				t.Fatalf("the way from %v to %v is not clear", at, next)
			}
			at = m.Slide(at, strideToward(at, next, 40))
		}
		if _, err := walk(p, at, goal, 40); err != nil {
			t.Fatal(err)
		}
	})
}

func TestCacheNeverChangesAnAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 60)
		p := NewPlanner(m)
		p.budget = rapid.SampledFrom([]int{0, 50_000, cacheBytes}).Draw(t, "budget")
		r := seeded(rapid.Uint64().Draw(t, "seed"))
		goals := []Point{randomPlace(r, m), randomPlace(r, m), randomPlace(r, m), randomPlace(r, m)}
		for step := range Step(40) {
			p.Begin(step * busySteps / 2)
			from, goal := randomPlace(r, m), goals[r.IntN(len(goals))]
			if got, want := p.Next(from, goal), NewPlanner(m).Next(from, goal); got != want {
				t.Fatalf("Next(%v, %v) = %v, but %v from a new planner", from, goal, got, want)
			}
			var held int
			for _, f := range p.fields {
				held += f.bytes()
			}
			if held != p.bytes || held > p.budget*3/2 {
				t.Fatalf("holds %d bytes and counts %d, on a budget of %d", held, p.bytes, p.budget)
			}
		}
	})
}

func TestHorizonsAndDistrictsChangeNoAnswer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := drawMap(t, 130)
		if whole.Gates() == 0 {
			t.Skip("a map with no gates has no districts")
		}
		divided := *whole
		divided.gates = newGates(whole, rapid.IntRange(0, whole.Gates()).Draw(t, "main gates"))
		r := seeded(rapid.Uint64().Draw(t, "seed"))
		_, goal := randomTrip(r, whole)
		all, lazy := newField(whole, goal.tile(), new(scratch)), newField(&divided, goal.tile(), new(scratch))
		all.horizon, lazy.horizon = unreached/2, straight*cost(1+r.IntN(60))
		for range 30 {
			if from := whole.Reachable(goal, randomPlace(r, whole)); from.tile() != goal.tile() {
				if lazy.reach(from.tile()) != all.reach(from.tile()) || lazy.next(from) != all.next(from) {
					t.Fatalf("from %v to %v: %v, but %v from a whole field", from, goal, lazy.next(from), all.next(from))
				}
			}
		}
	})
}

func TestGoalsThatNobodyWalksToAreForgotten(t *testing.T) {
	r := seeded(1)
	p := NewPlanner(blockMap(r, 96, 96))
	var from, goal Point
	for len(p.fields) < 100 {
		from, goal = randomTrip(r, p.m)
		p.Next(from, goal)
	}
	inUse := p.fields[goal.tile()]
	for step := range 2*idleSteps + 1 {
		p.Begin(step)
		p.Next(from, goal)
	}
	if p.bytes > spareBytes || p.fields[goal.tile()] != inUse {
		t.Errorf("it holds %d bytes in %d fields, or has dropped the one in use", p.bytes, len(p.fields))
	}
}

// A search allocates, so a step that allocates nothing has made none.
func TestAFullArmyWithAGoalEachStaysWarmOnTheLargestMaze(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes 250 searches of the largest map")
	}
	r := seeded(1)
	p := NewPlanner(mazeMap(r, 1024, 1024, 2))
	p.budget = cacheBytes / 4 // one player's share
	trips := make([][2]Point, 250)
	for i := range trips {
		trips[i][0], trips[i][1] = randomTrip(r, p.m)
	}
	if n := testing.AllocsPerRun(1, func() { askAll(p, trips) }); n != 0 {
		t.Errorf("%v allocations in the second step, with %d kB held", n, p.bytes>>10)
	}
}

func TestACacheThatIsTooSmallStillHoldsWhatItCan(t *testing.T) {
	r := seeded(1)
	p := NewPlanner(mazeMap(r, 200, 200, 2))
	trips := make([][2]Point, 100)
	for i := range trips {
		trips[i][0], trips[i][1] = randomTrip(r, p.m)
	}
	cold := testing.AllocsPerRun(1, func() { askAll(NewPlanner(p.m), trips) })
	askAll(p, trips)
	p = &Planner{m: p.m, budget: p.bytes / 2}
	if warm := testing.AllocsPerRun(2, func() { askAll(p, trips) }); warm > cold/3 {
		t.Errorf("with room for half, a step makes %v allocations, against %v with no cache", warm, cold)
	}
}

func askAll(p *Planner, trips [][2]Point) {
	p.Begin(p.now + 1)
	for _, trip := range trips {
		p.Next(trip[0], trip[1])
	}
}

func TestManyGoalsStayWarm(t *testing.T) {
	for _, c := range []struct{ side, goals int }{{96, 300}, {512, 50}} {
		r := seeded(1)
		p := NewPlanner(blockMap(r, c.side, c.side))
		trips := make([][2]Point, c.goals)
		for i := range trips {
			trips[i][0], trips[i][1] = randomTrip(r, p.m)
		}
		allocations := testing.AllocsPerRun(1, func() {
			for _, trip := range trips {
				if _, err := walk(p, trip[0], trip[1], fastest); err != nil {
					t.Fatal(err)
				}
			}
		})
		if allocations != 0 {
			t.Errorf("%+v: %v allocations on walking the routes again", c, allocations)
		}
		t.Logf("%+v: %d kB", c, p.bytes>>10)
	}
}

func TestWalkerTurnsOnlyAtCorners(t *testing.T) {
	m := NewMap(96, 96, func(x, y int) bool { return 40 <= x && x < 50 && y < 70 })
	for _, stride := range []float64{slowest, 32, fastest} {
		j, err := walk(NewPlanner(m), tile{3, 9}.centre(), tile{90, 20}.centre(), stride)
		if err != nil || j.turns != 2 {
			t.Errorf("stride %v: %d turns round two corners, error %v", stride, j.turns, err)
		}
	}
}

func TestMirroredRoutesAreAsLong(t *testing.T) {
	const side = 96
	r := seeded(1)
	m := blockMap(r, side, side)
	p, mirrored := NewPlanner(m), NewPlanner(NewMap(side, side, func(x, y int) bool { return m.Wall(side-1-x, side-1-y) }))
	size := Point{side * Tile, side * Tile}
	var total, bias, worst float64
	for range 200 {
		from, goal := randomTrip(r, m)
		a, errA := walk(p, from, goal, 32)
		b, errB := walk(mirrored, size.sub(from), size.sub(goal), 32)
		if errA != nil || errB != nil {
			t.Fatal(errA, errB)
		}
		total, bias, worst = total+a.tiles, bias+a.tiles-b.tiles, max(worst, math.Abs(a.tiles/b.tiles-1))
	}
	t.Logf("one side walks %+.3f%% farther overall, and one route differs by %.1f%%", 100*bias/total, 100*worst)
	if math.Abs(bias) > 0.002*total || worst > 0.05 {
		t.Error("the sides differ too much")
	}
}
