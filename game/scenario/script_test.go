package scenario

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/headstart/game"
)

const twoSides = `group = [
	{name = "us", player = 1, kind = "dart", count = 2, at = [9, 9]},
	{name = "them", player = 2, kind = "dart", count = 3, at = [20, 9]},
]
`

func script(t rapid.TB, orders string) *Script {
	t.Helper()
	return mustParse(t, twoSides+"order = ["+orders+"]").Script(1)
}

func nowhere(game.UnitID) (game.Vec, bool) { return game.Vec{}, false }

func TestScriptGivesOnlyItsPlayersOrders(t *testing.T) {
	s := script(t, `
		{time = 0, group = "them", do = "stop"},
		{time = 0, group = "us", do = "attack-move", to = [1, 2.5]},
		{time = 0, group = "us", do = "hold"},`)
	want := []game.Order{
		{Player: 1, Verb: game.AttackMove, Units: []game.UnitID{1, 2}, To: game.At(1, 2.5)},
		{Player: 1, Verb: game.Hold, Units: []game.UnitID{1, 2}},
	}
	if diff := cmp.Diff(want, s.Due(0, nowhere)); diff != "" {
		t.Error(diff)
	}
}

func TestOrdersComeOnceByTimeThenFileOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Each order goes to [its place in the file, its time].
		var orders strings.Builder
		var want []game.Vec
		for i, at := range rapid.SliceOfN(rapid.IntRange(0, 9), 0, 40).Draw(t, "times") {
			fmt.Fprintf(&orders, `{time = %d, group = "us", do = "move", to = [%d, %[1]d]},`, at, i)
			want = append(want, tiles(i, at))
		}
		slices.SortStableFunc(want, func(a, b game.Vec) int { return int(a.Y - b.Y) })

		s := script(t, orders.String())
		var got []game.Vec
		calls := rapid.SliceOf(rapid.IntRange(-1, 9)).Draw(t, "calls") // a clock may step back
		for _, now := range append(calls, 9) {
			for _, order := range s.Due(time.Duration(now)*time.Second, nowhere) {
				if order.To.Y.Tiles() > float64(now) {
					t.Fatalf("at %d s came the order for %v s", now, order.To.Y.Tiles())
				}
				got = append(got, order.To)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestRepeatsDoNotDrift(t *testing.T) {
	s := script(t, `{time = 1, every = 2.5, group = "us", do = "stop"}`)
	var got []game.Tick
	for tick := range game.Tick(300) {
		for range s.Due(game.DefaultTickRate.Duration(tick), nowhere) {
			got = append(got, tick)
		}
	}
	if want := []game.Tick{30, 105, 180, 255}; !slices.Equal(got, want) {
		t.Errorf("given at ticks %v, want %v", got, want)
	}
}

func TestJumpGivesEachRepeatOnceWithTheLatestLast(t *testing.T) {
	s := script(t, `
		{time = 0, every = 10, group = "us", do = "hold"},
		{time = 5, every = 10, group = "us", do = "stop"},`)
	got := s.Due(time.Hour+time.Second, nowhere)
	if len(got) != 2 || got[0].Verb != game.Stop || got[1].Verb != game.Hold {
		t.Errorf("after an hour: %v, want stop and then hold", got)
	}
	if got := s.Due(math.MaxInt64, nowhere); len(got) != 2 {
		t.Errorf("at the end of time: %v, want two orders", got)
	}
}

func TestTargetIsTheFirstUnitFound(t *testing.T) {
	const chase = `{time = 0, group = "us", do = "move", target = "them"}`
	for first := game.UnitID(3); first <= 5; first++ {
		got := script(t, chase).Due(0, func(id game.UnitID) (game.Vec, bool) { return tiles(int(id), 0), id >= first })
		if len(got) != 1 || got[0].To != tiles(int(first), 0) {
			t.Errorf("with units from %d alive: %v", first, got)
		}
	}
	if got := script(t, chase).Due(0, nowhere); len(got) != 0 {
		t.Errorf("with none alive: %v", got)
	}
}

func TestWaitingAllocatesNothing(t *testing.T) {
	s := script(t, `{time = 0, every = 9, group = "us", do = "stop"}, {time = 5, group = "us", do = "hold"}`)
	s.Due(0, nowhere)
	if n := testing.AllocsPerRun(10, func() { s.Due(time.Second, nowhere) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAttackNamesTheFirstUnitFoundAndWalksCanQueue(t *testing.T) {
	s := script(t, `
		{time = 0, group = "us", do = "attack", target = "them"},
		{time = 0, group = "us", do = "move", target = "them", queue = true},`)
	place := game.At(21, 9)
	want := []game.Order{
		{Player: 1, Verb: game.Attack, Units: []game.UnitID{1, 2}, To: place, Target: 4},
		{Player: 1, Verb: game.Move, Units: []game.UnitID{1, 2}, To: place, Queued: true},
	}
	if diff := cmp.Diff(want, s.Due(0, func(id game.UnitID) (game.Vec, bool) { return place, id >= 4 })); diff != "" {
		t.Error(diff)
	}
}

func TestCastIsAimedAtItsTargetAndClaimsItsLag(t *testing.T) {
	s := mustParse(t, `group = [
		{name = "us", player = 1, kind = "bulwark", at = [9, 9], shield = 0},
		{name = "them", player = 2, kind = "lancer", at = [20, 9]},
	]
	order = [
		{time = 0, group = "us", do = "cast"},
		{time = 0, group = "us", do = "Recall"},
		{time = 0, group = "them", do = "cast", target = "us", lag = 0.5},
	]`)
	place := game.At(9, 9)
	here := func(game.UnitID) (game.Vec, bool) { return place, true }
	theirs := s.Script(2)
	theirs.Rate = 60
	want := []game.Order{
		{Player: 1, Verb: game.Cast, Units: []game.UnitID{1}},
		{Player: 1, Verb: game.Recall, Units: []game.UnitID{1}},
		{Player: 2, Verb: game.Cast, Units: []game.UnitID{2}, To: place, Claim: game.Claim{Hit: 1, Behind: 30 * game.LagTick}},
	}
	if diff := cmp.Diff(want, append(s.Script(1).Due(0, here), theirs.Due(0, here)...)); diff != "" {
		t.Error(diff)
	}
	if units := s.NewWorld(30).Units; units[0].Shield != 0 || units[1].Shield != game.BuiltinKinds().Stats(game.Lancer).Shield {
		t.Errorf("shields of %d and %d", units[0].Shield, units[1].Shield)
	}
}

func TestWallTakesInBothItsCorners(t *testing.T) {
	terrain := mustParse(t, "[[wall]]\nfrom = [128, 7.5]\nto = [126, 6]").NewWorld(30).Rules.Terrain
	for y := 5; y <= 8; y++ {
		for x := 125; x <= 127; x++ {
			if want := x >= 126 && (y == 6 || y == 7); terrain.Wall(x, y) != want {
				t.Errorf("tile %d, %d: wall is %v", x, y, !want)
			}
		}
	}
}

const base = `group = [
	{name = "a", player = 1, kind = "dart", count = 2, at = [9, 9]},
	{name = "base", player = 1, kind = "core", at = [20, 9]},
	{name = "b", player = 1, kind = "mortar", at = [30, 9]},
]
`

func TestAnOrderNamesSeveralGroupsOrIsForTheCore(t *testing.T) {
	s := mustParse(t, base+`order = [
		{time = 0, group = ["B", "a", "b"], do = "patrol", to = [1, 2]},
		{time = 0, group = "a", do = "stop"},
		{time = 0, group = "base", do = "build", kind = "Hopper"},
		{time = 0, group = "base", do = "rally", to = [3, 4]},
	]`).Script(1)
	want := []game.Order{
		{Player: 1, Verb: game.Patrol, Units: []game.UnitID{1, 2, 4}, To: game.At(1, 2)},
		{Player: 1, Verb: game.Stop, Units: []game.UnitID{1, 2}},
		{Player: 1, Verb: game.Build, Kind: game.Hopper},
		{Player: 1, Verb: game.Rally, To: game.At(3, 4)},
	}
	if diff := cmp.Diff(want, s.Due(0, nowhere)); diff != "" {
		t.Error(diff)
	}
}

func TestABuildNeedsAKindThatCanBeBuilt(t *testing.T) {
	for keys, want := range map[string]string{
		``:                             `kind: is missing; it must be "dart" or "lancer" or "mortar" or "bulwark" or "hopper"`,
		`, kind = "core"`:              `kind: must be "dart"`,
		`, kind = "dart", to = [1, 1]`: `to: "build" goes nowhere`,
	} {
		_, err := Parse("test.toml", []byte(base+`order = [{time = 0, group = "base", do = "build"`+keys+`}]`), game.BuiltinKinds())
		if err == nil || !strings.Contains(err.Error(), "test.toml:6: "+want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestAFloodOfOrdersIsSpreadOverStepsAndNoneIsLost(t *testing.T) {
	var orders strings.Builder
	for i := range 100 {
		fmt.Fprintf(&orders, `{time = 0, every = 0.1, group = "horde", do = "move", to = [%d, 1]},`, i)
	}
	s := mustParse(t, `group = [{name = "horde", player = 1, kind = "dart", count = 10000, at = [64, 64]}]
		order = [`+orders.String()+"]").Script(1)
	for tick, given := game.Tick(0), 0; given < 250; tick++ {
		due := s.Due(game.DefaultTickRate.Duration(tick), nowhere)
		if len(due) == 0 || len(due) > 5 {
			t.Fatalf("%d orders in step %d", len(due), tick)
		}
		for _, o := range due {
			if given < 100 && o.To != tiles(given, 1) {
				t.Fatalf("order %d goes to %v", given, o.To)
			}
			given++
		}
	}
}
