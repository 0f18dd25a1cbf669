package bot

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	_ "example.com/headstart/net/nettest/seeded"
)

func TestLevelReadsBackInAnyLetterCase(t *testing.T) {
	for level := Easy; level <= Hard; level++ {
		if got, err := ParseLevel(" " + strings.ToUpper(level.String())); got != level || err != nil {
			t.Errorf("%v read back as %v, %v", level, got, err)
		}
	}
	if _, err := ParseLevel("brutal"); err == nil || !strings.Contains(err.Error(), "easy, normal, hard") {
		t.Errorf("got %v", err)
	}
}

func TestSeedAloneDecidesTheOrders(t *testing.T) {
	orders := func(seed uint64) []game.Order {
		tb := newMatch(t, "citadel", duel, seed, Hard, Normal)
		tb.play(90 * time.Second)
		return tb.given
	}
	if first := orders(1); !reflect.DeepEqual(first, orders(1)) || reflect.DeepEqual(first, orders(2)) {
		t.Error("want the same orders from one seed, and others from another")
	}
}

func TestBotFinishesOffAPlayerWhoDoesNothing(t *testing.T) {
	for _, name := range scenario.MapNames() {
		for level := Easy; level <= Hard; level++ {
			for seed := range uint64(3) {
				tb := newMatch(t, name, duel, seed, level)
				if tb.play(game.TimeLimit); tb.Result().Winner != 1 || tb.Result().Ending != game.LastCore {
					t.Errorf("%v on %s: %+v", level, name, tb.Result())
				}
			}
		}
	}
}

func TestOrdersAreWellFormedAndKeepToThePace(t *testing.T) {
	for level := Easy; level <= Hard; level++ {
		tb := newMatch(t, "crossroads", duel, 2, level, level)
		tb.play(3 * time.Minute)
		for _, o := range tb.given {
			if !o.Verb.Valid() || o.Verb.ForUnits() == (len(o.Units) == 0) || !tb.Rules.Terrain.Contains(o.To) ||
				!slices.Equal(o.Units, slices.Compact(slices.Sorted(slices.Values(o.Units)))) {
				t.Fatalf("%v gave %+v", level, o)
			}
		}
		if most := 2 * (3*skills[level].pace + burst); len(tb.given) > most {
			t.Errorf("two %v bots gave %d orders; the most is %d", level, len(tb.given), most)
		}
	}
}

func TestBotPlaysOnWhenItsOrdersAreHalfASecondLate(t *testing.T) {
	tb := newMatch(t, "pinwheel", duel, 3, Hard, Easy)
	tb.delay = 15
	if tb.play(game.TimeLimit); tb.Result().Winner != 1 {
		t.Errorf("got %+v", tb.Result())
	}
}

func TestArmyIsMixedUnlessRestricted(t *testing.T) {
	tb := newMatch(t, "pinwheel", duel, 4, Normal, Normal)
	tb.bots[1].Restrict(game.Hopper)
	tb.play(2 * time.Minute)
	var built [3][game.MaxKinds]bool
	for _, o := range tb.given {
		if o.Verb == game.Build {
			built[o.Player][o.Kind] = true
		}
	}
	if built[1] != [game.MaxKinds]bool{true, true, true, true, true} || built[2] != [game.MaxKinds]bool{game.Hopper: true} {
		t.Errorf("built %v and %v", built[1], built[2])
	}
}

func TestMixAnswersWhatWasSeenAndThenForgetsIt(t *testing.T) {
	tb := newMatch(t, "crossroads", duel, 5, Hard)
	b := tb.bots[0]
	usual := b.wanted()
	var seen game.Observation
	for id := range game.UnitID(20) {
		seen.Others = append(seen.Others, game.Contact{Body: game.Body{ID: id, Player: 2, Kind: game.Dart, Pos: tb.Rules.Wells[2]}, Hull: 40})
	}
	b.Think(&seen)
	b.Think(&game.Observation{Tick: b.ticks(unitMemory / 2)})
	if got := b.wanted(); got[game.Mortar] < 2*usual[game.Mortar] || got[game.Lancer] > usual[game.Lancer]/2 {
		t.Errorf("against Darts it wants %v, and usually %v", got, usual)
	}
	if b.Think(&game.Observation{Tick: b.ticks(unitMemory)}); b.wanted() != usual {
		t.Errorf("it still wants %v", b.wanted())
	}
}

func TestOutmatchedSquadRunsUnlessEasy(t *testing.T) {
	for level := Easy; level <= Hard; level++ {
		tb := newMatch(t, "crossroads", duel, 6, level)
		tb.crowd(1, game.Hopper, 4, game.At(36.5, 17))
		tb.crowd(2, game.Bulwark, 8, game.At(36.5, 25))
		tb.play(2 * time.Second)
		ran := slices.ContainsFunc(tb.given, func(o game.Order) bool { return o.Verb == game.Move && o.To == tb.Rules.Starts[0] })
		if ran != (level != Easy) {
			t.Errorf("%v ran: %v", level, ran)
		}
	}
}

func TestArmyComesHomeToSaveItsCore(t *testing.T) {
	tb := newMatch(t, "crossroads", duel, 7, Hard)
	tb.Units = slices.DeleteFunc(tb.Units, func(u game.Unit) bool { return u.Player == 1 && u.Kind != game.Core })
	tb.crowd(1, game.Lancer, 12, game.At(36.5, 20))
	tb.crowd(2, game.Bulwark, 6, game.At(10, 13))
	tb.bots[0].Restrict(game.Core)
	tb.play(25 * time.Second)
	if tb.count(1, game.Core) != 1 || tb.count(2, game.Bulwark) != 0 || tb.Units[0].Hull < game.BuiltinKinds().Stats(game.Core).Hull/2 {
		t.Errorf("%d raiders are left, and the first unit is %+v", tb.count(2, game.Bulwark), tb.Units[0])
	}
}

func TestBotRetakesAWell(t *testing.T) {
	tb := newMatch(t, "citadel", duel, 8, Normal)
	tb.crowd(2, game.Lancer, 4, tb.Rules.Wells[0].Add(game.At(0, 1)))
	tb.play(15 * time.Second)
	before := tb.wellsOf(2)
	if tb.play(3 * time.Minute); before != 1 || tb.wellsOf(2) != 0 {
		t.Errorf("the enemy held %d wells, and now %d", before, tb.wellsOf(2))
	}
}

func TestHardTeamBeatsEasyInTeamsAndFreeForAll(t *testing.T) {
	for _, c := range []struct {
		teams  []game.Team
		levels []Level
	}{
		{[]game.Team{1, 2, 1, 2}, []Level{Easy, Hard, Easy, Hard}},
		{[]game.Team{1, 2, 3}, []Level{Easy, Hard, Easy}},
		{[]game.Team{1, 2, 3, 4}, []Level{Easy, Hard, Easy, Easy}},
	} {
		tb := newMatch(t, "crossroads", c.teams, 9, c.levels...)
		if tb.play(game.TimeLimit); tb.Result().Winner != 2 {
			t.Errorf("teams %v: %+v", c.teams, tb.Result())
		}
	}
}

func TestBotCommandsOnlyItsOwnUnitsOnAnyGround(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const side = 24
		walls := rapid.SliceOfN(rapid.IntRange(0, 3), side*side, side*side).Draw(t, "walls")
		terrain, _ := game.NewTerrain(side, side, func(x, y int) bool { return x+y > 0 && walls[y*side+x] == 3 })
		place := rapid.Custom(func(t *rapid.T) game.Vec {
			return game.At(rapid.Float64Range(0, side).Draw(t, "x"), rapid.Float64Range(0, side).Draw(t, "y"))
		})
		w := game.NewWorld(game.Rules{
			Terrain: terrain, TickRate: game.DefaultTickRate, Fog: true,
			Starts: rapid.SliceOfN(place, 0, 2).Draw(t, "starts"), Wells: rapid.SliceOfN(place, 0, 2).Draw(t, "wells"),
		})
		for i, at := range rapid.SliceOfN(place, 2, 30).Draw(t, "units") {
			w.Spawn(game.Player(1+i%2), game.Core-game.Kind(i/2%7), at)
		}
		tb := &table{World: w, bots: []*Bot{New(&w.Rules, 1, Hard, 0)}, pending: map[game.Tick][]game.Order{}}
		tb.play(2 * time.Second) // too short for it to build anything
		for _, o := range tb.given {
			if o.Player != 1 || slices.ContainsFunc(o.Units, func(id game.UnitID) bool { return id%2 == 0 }) {
				t.Fatalf("gave %+v", o)
			}
		}
	})
}

func TestBotsBuildAndCastEveryKindOfAnotherTable(t *testing.T) {
	kinds, err := game.LoadKinds("../testdata/version1/units.toml")
	if err != nil {
		t.Fatal(err)
	}
	var built, cast [game.MaxKinds]bool
	for seed := range uint64(2) {
		tb := newMatchOf(t, kinds, "citadel", duel, seed, Hard, Hard)
		tb.play(game.TimeLimit)
		for _, o := range tb.given {
			built[o.Kind] = built[o.Kind] || o.Verb == game.Build
		}
		for _, s := range tb.spells {
			cast[s.Kind] = true
		}
	}
	for _, kind := range kinds.Army() {
		if !built[kind] || cast[kind] != kinds.Casts(kind) {
			t.Errorf("%s: built %v, cast %v", kinds.Stats(kind).Name, built[kind], cast[kind])
		}
	}
}
