package game

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// rubble returns ground with a share of its tiles walled, at random.
func rubble(tb testing.TB, random *rand.Rand, side, percent int) *Terrain {
	tb.Helper()
	terrain, err := NewTerrain(side, side, func(int, int) bool { return random.IntN(100) < percent })
	if err != nil {
		tb.Fatal(err)
	}
	return terrain
}

func TestAWalkerGetsRoundAShortLineOfEnemies(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := openWorld(t)
		walker := squad(w, 1, Kind(random.IntN(int(Warden))), 1, 1, At(10, 19+2*random.Float64()))
		count, slant, gap := 2+random.IntN(2), random.Float64()*2-1, 0.75+random.Float64()*0.6
		for i := range count {
			along := (float64(i) - float64(count-1)/2) * gap
			w.Spawn(2, Dart, At(15+along*math.Sin(slant), 20+along*math.Cos(slant)))
		}
		if runUntilRest(t, w, 8*time.Second, move(walker, At(20, 20))); w.Units[0].Pos != At(20, 20) {
			t.Errorf("layout %d: it stopped at %v", seed, w.Units[0].Pos)
		}
	}
}

func TestAWalkerPassesACoreOnItsOpenSideAndStopsAtItsEdge(t *testing.T) {
	w := openWorld(t)
	walker := squad(w, 1, Bulwark, 1, 1, At(10, 1))
	w.Spawn(1, Core, At(15, 1.5))
	if runUntilRest(t, w, 8*time.Second, move(walker, At(20, 1))); w.Units[0].Pos != At(20, 1) {
		t.Errorf("it stopped at %v", w.Units[0].Pos)
	}
	runUntilRest(t, w, 2*time.Second, move(walker, At(15, 1.5)))
}

func TestMeleeUnitsGetPastFriendsToTheirTarget(t *testing.T) {
	w := battlefield(t)
	ids := squad(w, 1, Hopper, 8, 8, At(10, 20))
	w.Spawn(2, Core, At(22, 20)).Hull = MaxHealth
	for i := range ids {
		w.Units[i].Hull = MaxHealth
	}
	run(w, 6*time.Second, Order{Player: 1, Verb: Attack, Units: ids, Target: 9, To: At(22, 20)})
	for _, u := range w.Units[:8] {
		if !u.Firing {
			t.Errorf("unit %d is idle at %v", u.ID, u.Pos)
		}
	}
}

func TestAMortarBacksOffFromATargetThatIsTooNear(t *testing.T) {
	w := battlefield(t)
	w.Spawn(1, Mortar, At(20, 20))
	w.Spawn(2, Bulwark, At(22, 20))
	run(w, 3*time.Second, Order{Player: 1, Verb: Attack, Units: []UnitID{1}, Target: 2, To: At(22, 20)},
		Order{Player: 2, Verb: Hold, Units: []UnitID{2}})
	if unhurt(w, 2) {
		t.Errorf("it never fired, and is at %v", w.Units[0].Pos)
	}
}

func TestAChaserGetsRoundCornersToWhatItSaw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for tried := 0; tried < 500; {
		terrain := rubble(t, random, 8, 25)
		from, to := terrain.Nearest(At(8*random.Float64(), 8*random.Float64())), terrain.Nearest(At(8*random.Float64(), 8*random.Float64()))
		if !terrain.Sees(from, to) || terrain.Clear(from, to) || !from.Within(alertRange, to) {
			continue
		}
		tried++
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})
		w.Spawn(1, Hopper, from).Hull = MaxHealth
		w.Spawn(2, Bulwark, to).Hull = MaxHealth
		run(w, 5*time.Second, Order{Player: 1, Verb: Attack, Units: []UnitID{1}, Target: 2, To: to}, Order{Player: 2, Verb: Hold, Units: []UnitID{2}})
		if !w.Units[0].Firing {
			t.Errorf("from %v to %v, it ended as %+v", from, to, w.Units[0].Motion)
		}
	}
}

// Only a walking unit's Goal is ever routed to, so new goals bound new routes.
func TestBigArmiesAmongWallsNeedFewRoutes(t *testing.T) {
	terrain := rubble(t, rand.New(rand.NewPCG(1, 0)), 512, 6)
	for name, verb := range map[string]Verb{"march": Move, "battle": AttackMove} {
		w := NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate, Peaceful: verb == Move})
		orders := []Order{
			{Player: 1, Verb: verb, Units: squad(w, 1, Dart, 500, 22, At(200, 200)), To: At(205, 215)},
			{Player: 2, Verb: verb, Units: squad(w, 2, Hopper, 500, 22, At(228, 200)), To: At(225, 210)},
		}
		goals, most := map[Vec]bool{}, 0
		for range 450 {
			w.Step(orders)
			before := len(goals)
			for _, u := range w.Units {
				goals[u.Goal.tileCentre()] = true
			}
			orders, most = nil, max(most, len(goals)-before)
		}
		if t.Logf("%s: %d goals, %d in one step", name, len(goals), most); most > 10 || len(goals) > 150 {
			t.Error("that is too many")
		}
	}
}

// The maps and optimal lengths are from N. R. Sturtevant, "Benchmarks for
// Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012.
func readMovingAI(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile("../../shared/data/movingai/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the Moving AI benchmarks are not beside the repository")
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n")
}

func TestUnitsWalkNearThePublishedOptimum(t *testing.T) {
	for _, name := range []string{"arena", "den312d", "BigGameHunters"} {
		rows, routes := readMovingAI(t, name+".map")[4:], readMovingAI(t, name+".map.scen")[1:]
		terrain, err := NewTerrain(len(rows[0]), len(rows), func(x, y int) bool { return !slices.Contains([]byte(".GS"), rows[y][x]) })
		if err != nil {
			t.Fatal(err)
		}
		var worst float64
		for n, i := range rand.New(rand.NewPCG(1, 0)).Perm(len(routes))[:40] {
			var x, y, toX, toY, optimum, walked float64
			if _, err := fmt.Sscan(strings.Join(strings.Fields(routes[i])[4:], " "), &x, &y, &toX, &toY, &optimum); err != nil {
				t.Fatal(err)
			}
			w := NewWorld(Rules{Terrain: terrain, TickRate: TickRate(30 << (n % 2))})
			u, to := w.Spawn(1, Kind(n%int(Warden)), At(x+0.5, y+0.5)), At(toX+0.5, toY+0.5)
			for orders := []Order{move([]UnitID{1}, to)}; orders != nil || u.Walking() && walked <= 2*optimum; orders = nil {
				was := u.Pos
				w.Step(orders)
				if walked += math.Hypot((u.Pos.X - was.X).Tiles(), (u.Pos.Y - was.Y).Tiles()); !terrain.Fits(u.Pos) {
					t.Fatalf("%s: in a wall at %v", routes[i], u.Pos)
				}
			}
			if worst = max(worst, walked/optimum); u.Pos != to || walked > 1.05*optimum {
				t.Errorf("%s: walked %.2f tiles to %v", routes[i], walked, u.Pos)
			}
		}
		t.Logf("%s: at worst %.3f of the optimum", name, worst)
	}
}
