package game

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// duel returns a match for two on open ground, with one well in the middle and no Wardens.
func duel(t *testing.T) *World {
	t.Helper()
	w, err := NewMatch(Setup{Teams: []Team{1, 2}, Map: &Map{
		Terrain: openWorld(t).Rules.Terrain, Starts: []Vec{At(10, 64), At(118, 64)}, Wells: []Vec{At(64, 64)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	w.Units = w.Units[:len(w.Units)-2]
	return w
}

func count(w *World, p Player, kind Kind) (n int) {
	for _, u := range w.Units {
		if u.Player == p && u.Kind == kind {
			n++
		}
	}
	return n
}

func TestAUnitIsPaidForBuiltAndRallied(t *testing.T) {
	w, hopper := duel(t), builtin.Stats(Hopper)
	w.Step([]Order{{Player: 1, Verb: Rally, To: At(10, 50)}, {Player: 1, Verb: Build, Kind: Hopper}, {Player: 1, Verb: Build, Kind: Core}})
	if e := w.Status(1).Economy; e.Energy != startingEnergy-hopper.Cost || e.Queued != 1 {
		t.Fatalf("the economy is %+v", e)
	}
	if run(w, hopper.BuildTime-100*time.Millisecond); count(w, 1, Hopper) != 0 {
		t.Fatal("it came early")
	}
	run(w, 10*time.Second)
	if u := w.Units[len(w.Units)-1]; u.Kind != Hopper || u.Pos != At(10, 50) {
		t.Errorf("the last unit is %+v", u)
	}
}

func TestCancellingRefundsWorkInHand(t *testing.T) {
	w := duel(t)
	w.Step([]Order{{Player: 1, Verb: Build, Kind: Lancer}})
	w.Step([]Order{{Player: 1, Verb: Cancel, Kind: Dart}, {Player: 1, Verb: Cancel, Kind: Lancer}})
	if got, want := w.Status(1).Economy, w.Status(2).Economy; got.Energy != want.Energy || got.Supply != want.Supply || got.Queued != 0 {
		t.Errorf("the economy is %+v", got)
	}
}

func TestRepeatBuildsUpToTheSupplyCap(t *testing.T) {
	w := duel(t)
	run(w, 5*time.Minute, Order{Player: 1, Verb: Repeat}, Order{Player: 1, Verb: Build, Kind: Dart})
	if want := int(DefaultSupplyCap - builtin.Stats(Lancer).Supply); count(w, 1, Dart) != want {
		t.Errorf("there are %d Darts, want %d", count(w, 1, Dart), want)
	}
}

func TestAWellIsTakenInFiveSecondsAndSeizedInTen(t *testing.T) {
	w := duel(t)
	for p, takes := range []time.Duration{TakeTime, SeizeTime} {
		player := Player(p + 1)
		w.Spawn(player, Dart, At(64, 64))
		if run(w, takes); w.Status(1).Wells[0].Owner == player {
			t.Errorf("player %d took it early", player)
		}
		if w.Step(nil); w.Status(1).Wells[0].Owner != player {
			t.Errorf("player %d has not taken it", player)
		}
		w.Units = w.Units[:len(w.Units)-1]
	}
	if s := w.Status(2); s.Scores[1] != 10 || s.Economy.Income != CoreIncome+WellIncome {
		t.Errorf("scores %v, income %d", s.Scores, s.Economy.Income)
	}
}

func TestAnEnemyOnAWellStopsItsTakingAndAnAllyDoesNot(t *testing.T) {
	for other, owner := range map[Player]Player{2: Neutral, 3: 1, Neutral: Neutral} {
		rules := openWorld(t).Rules
		rules.Wells, rules.Teams = []Vec{At(64, 64)}, [...]Team{0, 1, 2, 1, 0}
		w := NewWorld(rules)
		w.Spawn(1, Dart, At(63, 64))
		run(w, TakeTime/2)
		w.Spawn(other, Dart, At(63, 63))
		if run(w, TakeTime/2+time.Second); w.Status(1).Wells[0] != (Well{Owner: owner}) {
			t.Errorf("with player %d beside the taker, the well is %+v", other, w.Status(1).Wells[0])
		}
	}
}

func TestATeamIsOutOnlyWithItsLastCoreAndThenLosesArmyAndWells(t *testing.T) {
	w, err := NewMatch(Setup{Teams: []Team{1, 2, 1, 3}, Map: &Map{
		Terrain: openWorld(t).Rules.Terrain, Starts: []Vec{At(10, 64), At(118, 64), At(64, 10), At(64, 118)}, Wells: []Vec{At(64, 64)},
	}})
	if err != nil {
		t.Fatal(err)
	}
	w.wells[0].Owner = 1
	for _, p := range []Player{1, 3} {
		w.Units[slices.IndexFunc(w.Units, func(u Unit) bool { return u.Player == p && u.Kind == Core })].Hull = 0
		w.Step(nil)
		s, last := w.Status(2), p == 3
		if s.Out != [...]bool{1: last, 3: last, 4: false} || (count(w, p, Dart) == 0) != last || (s.Wells[0].Owner == Neutral) != last || s.Result.Over() {
			t.Errorf("without player %d's Core, it has %d Darts and the status is %+v", p, count(w, p, Dart), s)
		}
	}
}

func TestWhoIsTakingAWellShowsOnlyInSight(t *testing.T) {
	w := duel(t)
	w.Spawn(2, Dart, At(64, 64))
	if w.Step(nil); w.Status(1).Wells[0].Taker != Neutral || w.Status(2).Wells[0].Taker != 2 {
		t.Errorf("player 1 sees %+v and player 2 %+v", w.Status(1).Wells[0], w.Status(2).Wells[0])
	}
}

func TestAMatchEndsInEachOfItsWays(t *testing.T) {
	for name, test := range map[string]struct {
		prepare func(*World)
		ending  Ending
		winner  Team
	}{
		"points":     {func(w *World) { w.scores[2], w.wells[0].Owner = w.Rules.WinningScore()-5, 2 }, OnPoints, 2},
		"last Core":  {func(w *World) { w.Spawn(2, Bulwark, At(8, 64)).Hull = MaxHealth }, LastCore, 2},
		"ahead":      {func(w *World) { w.scores[1] = 1 }, OnTime, 1},
		"level draw": {func(*World) {}, OnTime, 0},
	} {
		w := duel(t)
		test.prepare(w)
		run(w, TimeLimit)
		if r := w.Result(); r.Ending != test.ending || r.Winner != test.winner {
			t.Errorf("%s: the result is %+v", name, r)
		}
	}
}

func TestASetupThatCannotBePlayedSaysWhy(t *testing.T) {
	for cause, spoil := range map[string]func(*Setup){
		"needs a map":         func(s *Setup) { s.Map = nil },
		"has no terrain":      func(s *Setup) { s.Map.Terrain = nil },
		"2 to 4 players":      func(s *Setup) { s.Teams = s.Teams[:1] },
		"starts for 2":        func(s *Setup) { s.Teams = []Team{1, 2, 3} },
		"has 9 wells":         func(s *Setup) { s.Map.Wells = make([]Vec, MaxWells+1) },
		"numbered from 1":     func(s *Setup) { s.Teams[0] = 0 },
		"at least two teams":  func(s *Setup) { s.Teams[0] = 2 },
		"a supply cap of 251": func(s *Setup) { s.SupplyCap = MaxSupplyCap + 1 },
		"a tick rate of 4":    func(s *Setup) { s.TickRate = 4 },
	} {
		s := Setup{Teams: []Team{1, 2}, Map: &Map{Terrain: openWorld(t).Rules.Terrain, Starts: []Vec{At(10, 64), At(118, 64)}}}
		spoil(&s)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestTheMatchEndsByConcessionOnlyIfThatIsTheLastThingToHappen(t *testing.T) {
	concede := func(w *World, p Player) { w.Concede(Team(p)) }
	destroy := func(w *World, p Player) {
		w.Units[slices.IndexFunc(w.Units, func(u Unit) bool { return u.Player == p && u.Kind == Core })].Hull = 0
	}
	for want, ends := range map[Ending][2]func(*World, Player){Conceded: {destroy, concede}, LastCore: {concede, destroy}} {
		w, err := NewMatch(Setup{Teams: []Team{1, 2, 3}, Map: &Map{
			Terrain: openWorld(t).Rules.Terrain, Starts: []Vec{At(10, 64), At(118, 64), At(64, 10)},
		}})
		if err != nil {
			t.Fatal(err)
		}
		ends[0](w, 2)
		if run(w, time.Second); w.Result().Over() || !w.Status(1).Out[2] || count(w, 2, Dart) > 0 {
			t.Fatalf("with one of three gone, the status is %+v", w.Status(1))
		}
		ends[1](w, 3)
		if w.Step(nil); w.Result().Ending != want || w.Result().Winner != 1 {
			t.Errorf("the result is %+v, want ending %d", w.Result(), want)
		}
	}
}
