package game

import (
	"testing"
	"time"
)

// atBothRates runs a test on peaceful ground with a wall at x = 20, from y = 0 to 10.
func atBothRates(t *testing.T, test func(w *World)) {
	t.Helper()
	terrain, err := NewTerrain(64, 64, func(x, y int) bool { return x == 20 && y < 10 })
	if err != nil {
		t.Fatal(err)
	}
	for _, rate := range []TickRate{30, 60} {
		t.Logf("at %d Hz", rate)
		test(NewWorld(Rules{Terrain: terrain, TickRate: rate, Peaceful: true, Fog: true}))
	}
}

func unhurt(w *World, id UnitID) bool {
	u := Find(w.Units, id)
	return u != nil && u.Shield == builtin.Stats(u.Kind).Shield && u.Hull == builtin.Stats(u.Kind).Hull
}

func TestADashSpeedsUpAndThenEnds(t *testing.T) {
	atBothRates(t, func(w *World) {
		u, dash := w.Spawn(1, Dart, At(10, 30)), builtin.Ability(Dart)
		run(w, dash.Lasts, cast(u.ID, At(60, 30)))
		lost := (dashSpeed - builtin.Stats(Dart).Speed).Tiles() * dashRamp.Seconds() / 2
		if want := At(10+dashSpeed.Tiles()*dash.Lasts.Seconds()-lost, 30); !u.Pos.Within(Tile/8, want) || u.Velocity.X != dashSpeed {
			t.Errorf("it is at %v going %v, want %v", u.Pos, u.Velocity, want)
		}
		if w.Step(nil); u.Velocity.X != builtin.Stats(Dart).Speed {
			t.Errorf("afterward it goes %v", u.Velocity)
		}
	})
}

func TestARailKillsTheFirstDartInLineAndStopsAtAWall(t *testing.T) {
	atBothRates(t, func(w *World) {
		squad(w, 1, Lancer, 2, 2, At(12, 30))
		squad(w, 2, Dart, 2, 2, At(18, 30))
		w.Spawn(1, Lancer, At(15, 5))
		w.Spawn(2, Dart, At(22, 5))
		w.Step([]Order{cast(1, At(14, 30)), cast(5, At(22, 5))})
		if w.Spells()[0].Hit != 3 || Find(w.Units, 3) != nil || !unhurt(w, 2) || !unhurt(w, 4) {
			t.Errorf("the beam was %+v", w.Spells()[0])
		}
		if s := w.Spells()[1]; !unhurt(w, 6) || !s.To.Within(Tile/8, At(20, 5)) {
			t.Errorf("the beam at the wall was %+v", s)
		}
	})
}

// shifted is a past in which everything stood somewhat to one side.
type shifted Vec

func (s shifted) Where(u *Unit, _ Lag) (Vec, bool) { return u.Pos.Add(Vec(s)), true }

func TestARailBelievesAClaimOnlyWithinReason(t *testing.T) {
	for name, test := range map[string]struct {
		owner Player
		aside float64
		claim Claim
		hits  bool
	}{
		"no claim":              {2, 1, Claim{}, false},
		"an older view":         {2, 1, Claim{Behind: LagTick}, true},
		"a false origin":        {2, 1, Claim{Origin: At(15, 32)}, false},
		"a hit on a player":     {2, 1, Claim{Hit: 2}, false},
		"a hit on a Warden":     {Neutral, 1, Claim{Hit: 2}, true},
		"a wild shot at Warden": {Neutral, 3, Claim{Hit: 2}, false},
	} {
		w := openWorld(t)
		w.Past = shifted(At(0, -test.aside))
		w.Spawn(1, Lancer, At(10, 30))
		w.Spawn(test.owner, Warden, At(17, 30+test.aside))
		o := cast(1, At(19, 30))
		o.Claim = test.claim
		if w.Step([]Order{o}); unhurt(w, 2) == test.hits {
			t.Errorf("%s: hit is %v", name, !test.hits)
		}
	}
}

func TestABarrageLandsOnTimeOverAWallThoughItsCasterDies(t *testing.T) {
	atBothRates(t, func(w *World) {
		w.Spawn(1, Mortar, At(15, 5))
		squad(w, 2, Bulwark, 2, 1, At(22, 5))
		w.Spawn(1, Dart, At(23, 5))
		barrage := builtin.Ability(Mortar)
		// The aim is on the wall's far edge, and one enemy walks away in time.
		w.Step([]Order{cast(1, At(20.9, 5)), {Player: 2, Verb: Move, Units: []UnitID{3}, To: At(22, 20)}})
		w.Units = w.Units[1:]
		for w.Tick < w.Rules.TickRate.Ticks(barrage.WindUp+barrage.Lasts)-1 {
			w.Step(nil)
		}
		if !unhurt(w, 2) {
			t.Error("it landed early")
		}
		if w.Step(nil); unhurt(w, 2) || !unhurt(w, 3) || !unhurt(w, 4) {
			t.Errorf("it left %+v", w.Units)
		}
	})
}

func TestASlamThrowsAndStunsAndOrdersWait(t *testing.T) {
	atBothRates(t, func(w *World) {
		squad(w, 1, Bulwark, 1, 1, At(30, 30))
		victim := squad(w, 2, Dart, 1, 1, At(32, 30))
		run(w, builtin.Ability(Bulwark).WindUp, cast(1, Vec{}), move([]UnitID{1}, At(10, 30)))
		if w.Units[0].Pos != At(30, 30) || unhurt(w, 2) {
			t.Errorf("after the wind-up: %+v", w.Units)
		}
		run(w, stunTime, Order{Player: 2, Verb: Move, Units: victim, To: At(34, 40)})
		if u := &w.Units[1]; !u.Pos.Within(Tile/16, At(34, 30)) || u.CanCast(builtin, w.Tick+1) != Accepted {
			t.Errorf("after the stun: %+v", u)
		}
		if runUntilRest(t, w, time.Minute); w.Units[0].Pos != At(10, 30) || w.Units[1].Pos != At(34, 40) {
			t.Errorf("the orders were lost: %+v", w.Units)
		}
	})
}

func TestALeapClearsAWallAndAnOrderInMidAirWaits(t *testing.T) {
	atBothRates(t, func(w *World) {
		u, leap := w.Spawn(1, Hopper, At(17, 5)), builtin.Ability(Hopper)
		run(w, leap.Lasts/2, cast(1, At(60, 5)))
		run(w, leap.Lasts/2, move([]UnitID{1}, At(25, 8)))
		if u.Pos != At(17, 5).Add(Vec{leap.Range, 0}) || u.Act.Doing != Nothing {
			t.Errorf("it landed as %+v", u)
		}
		if runUntilRest(t, w, time.Minute); u.Pos != At(25, 8) {
			t.Errorf("it ended at %v", u.Pos)
		}
	})
}

func TestALeaperGetsOffWhatItLandsOn(t *testing.T) {
	for _, kind := range []Kind{Dart, Core} {
		w := openWorld(t)
		w.Spawn(1, Hopper, At(10, 10))
		w.Spawn(2, kind, At(15, 10))
		if run(w, 2*time.Second, cast(1, At(15, 10))); deepestOverlap(w.Units) > Tile/4 || w.Units[1].Pos != At(15, 10) {
			t.Errorf("on a %v: %+v", kind, w.Units)
		}
	}
}

func TestARecallBringsHomeAllButTheStunned(t *testing.T) {
	w := openWorld(t)
	ids := squad(w, 1, Bulwark, 30, 6, At(90, 90))
	home := w.Spawn(1, Core, At(10, 10)).Pos
	w.Units[0].Act = Act{Doing: Stunned, Since: 1}
	w.Step([]Order{move(ids, At(50, 90)), {Player: 1, Verb: Recall, Units: ids}})
	for i, u := range w.Units[:30] {
		if came := u.Pos.Within(5*Tile, home) && u.Blinked == w.Tick && !u.Walking(); came != (i > 0) {
			t.Errorf("unit %d is %+v", u.ID, u.Motion)
		}
	}
	if overlap := deepestOverlap(w.Units[1:]); overlap > 0 {
		t.Errorf("two overlap by %v tiles", overlap.Tiles())
	}
}

func TestEachRefusalHasItsVerdict(t *testing.T) {
	for name, test := range map[string]struct {
		prepare      func(hopper, core *Unit)
		cast, recall Verdict
	}{
		"ready":     {func(_, _ *Unit) {}, Accepted, Accepted},
		"another's": {func(u, _ *Unit) { u.Player = 2 }, NoCaster, NoCaster},
		"cooling":   {func(u, core *Unit) { u.Ready, core.Ready = 2, 2 }, OnCooldown, OnCooldown},
		"stunned":   {func(u, _ *Unit) { u.Act.Doing = Stunned }, IsStunned, IsStunned},
		"leaping":   {func(u, _ *Unit) { u.Act.Doing = Leaping }, IsBusy, IsBusy},
		"homeless":  {func(_, core *Unit) { core.Player = 2 }, Accepted, NoCore},
	} {
		for verb, want := range map[Verb]Verdict{Cast: test.cast, Recall: test.recall} {
			w := openWorld(t)
			w.Spawn(1, Hopper, At(30, 30))
			w.Spawn(1, Core, At(10, 10))
			test.prepare(&w.Units[0], &w.Units[1])
			w.Step([]Order{{Player: 1, Verb: verb, Units: []UnitID{1}, To: At(35, 30)}})
			spent := w.Units[0].Ready > 2 || w.Units[1].Ready > 2
			if got := w.Verdicts()[0]; got != want || spent != (want == Accepted) {
				t.Errorf("%s, verb %d: %q, want %q; cooldown spent is %v", name, verb, got, want, spent)
			}
		}
	}
}

func TestOnePressCastsWithOneUnit(t *testing.T) {
	w := openWorld(t)
	o := Order{Player: 1, Verb: Cast, Units: squad(w, 1, Lancer, 2, 1, At(10, 10)), To: At(20, 10)}
	if w.Step([]Order{o, o, o}); len(w.Spells()) != 2 || w.Spells()[1].Caster != 2 || w.Verdicts()[2] != OnCooldown {
		t.Errorf("spells %+v, verdicts %v", w.Spells(), w.Verdicts())
	}
}

func TestAWitnessLearnsOnlyWhatItSees(t *testing.T) {
	atBothRates(t, func(w *World) {
		w.Spawn(1, Mortar, At(16, 5))
		w.Spawn(1, Dart, At(25, 8))
		w.Spawn(2, Dart, At(23, 5))
		w.Spawn(3, Dart, At(60, 60))
		shell := cast(1, At(23, 5))
		shell.Claim.Behind = LagTick
		w.Step([]Order{shell, cast(2, At(30, 8))})
		barrage, dash := w.Spells()[0], w.Spells()[1]
		if s, seen := w.Witness(1, barrage); !seen || s.Caster != 1 || s.claim != (Claim{}) {
			t.Errorf("its owner sees %+v", s)
		}
		if s, seen := w.Witness(2, barrage); !seen || s.Caster != 0 || s.From != At(23, 5) {
			t.Errorf("its target sees %+v", s)
		}
		if s, seen := w.Witness(2, dash); !seen || s.To != s.From {
			t.Errorf("an enemy sees the Dash as %+v", s)
		}
		if _, seen := w.Witness(3, barrage); seen {
			t.Error("it is seen from across the map")
		}
	})
}
