package game

import (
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
	w, hopper := duel(t), stats[Hopper]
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
	if want := int(DefaultSupplyCap - stats[Lancer].Supply); count(w, 1, Dart) != want {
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
		"points":     {func(w *World) { w.scores[2], w.wells[0].Owner = WinningScore-5, 2 }, OnPoints, 2},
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
