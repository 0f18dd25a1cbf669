package alert

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

const nearScore = game.DefaultTarget * 4 / 5

func onScreen(p predict.Vec) bool { return p.X < 10 }

func hit(player game.Player, kind game.Kind, x float64) func(*online.View) {
	return func(v *online.View) {
		v.Events = []online.Event{{Kind: online.Shielded, Player: player, UnitKind: kind, From: predict.Vec{X: x}}}
	}
}

func well(w game.Well) func(*online.View) { return func(v *online.View) { v.Status.Wells[0] = w } }

func score(p game.Player, points game.Score) func(*online.View) {
	return func(v *online.View) { v.Status.Scores[v.Rules.Team(p)] = points }
}

func TestNewsNeitherHidesAnAttackNorTakesItsKey(t *testing.T) {
	var f Feed
	now, v := time.Unix(1, 0), &online.View{Player: 1, Rules: &game.Rules{Wells: make([]game.Vec, Shown)}}
	f.Update(v, onScreen, now)
	hit(1, game.Core, 50)(v)
	f.Update(v, onScreen, now)
	for i := range Shown {
		v.Status.Wells[i].Owner = 2
	}
	now = now.Add(Lifetime / 2)
	f.Update(v, onScreen, now)
	shown := f.Showing(now)
	if place, _ := f.Last(); place.X != 50 || len(shown) != Shown || shown[Shown-1].Kind != CoreAttacked {
		t.Errorf("the key goes to %v among %v, want the Core foremost", place, shown)
	}

	now = now.Add(Lifetime / 2)
	f.Update(v, onScreen, now)
	if place, _ := f.Last(); place.X != 0 {
		t.Errorf("the key goes to %v, want the well that is still shown", place)
	}
}

func TestAnAllyIsPointedOutOnce(t *testing.T) {
	var f Feed
	now, v := time.Unix(1, 0), &online.View{Player: 1, Rules: &game.Rules{Starts: []game.Vec{{}, {}, game.At(30, 0)}}}
	v.Rules.Teams[1], v.Rules.Teams[2], v.Rules.Teams[3] = 1, 2, 1
	for range 2 {
		if f.Update(v, onScreen, now) {
			t.Error("it sounds the alarm")
		}
	}
	if got := f.Showing(now); len(got) != 1 || got[0].Kind != AllyMet || got[0].Player != 3 || got[0].Place.X != 30 {
		t.Errorf("alerts %v, want the third player's start", got)
	}
}

func TestAlerts(t *testing.T) {
	type acts = []func(*online.View)
	capped := func(v *online.View) { v.Status.Economy = game.Economy{Queued: 1, Supply: game.DefaultSupplyCap} }
	for name, test := range map[string]struct {
		acts acts
		want []Kind
	}{
		"a fight on screen":        {acts{hit(1, game.Dart, 5)}, nil},
		"an enemy being hit":       {acts{hit(2, game.Core, 50)}, nil},
		"one fight off screen":     {acts{hit(1, game.Dart, 50), hit(1, game.Dart, 53)}, []Kind{UnitsAttacked}},
		"two fights":               {acts{hit(1, game.Dart, 50), hit(1, game.Dart, 90)}, []Kind{UnitsAttacked, UnitsAttacked}},
		"the Core, even on screen": {acts{hit(1, game.Core, 5)}, []Kind{CoreAttacked}},
		"an enemy's new well":      {acts{well(game.Well{Owner: 2})}, []Kind{WellClaimed}},
		"a well being lost":        {acts{well(game.Well{Owner: 1}), well(game.Well{Owner: 1, Taker: 2})}, []Kind{WellTaken, WellContested}},
		"a well won and lost": {
			acts{well(game.Well{Owner: 1}), well(game.Well{Owner: 1, Taker: 2}), well(game.Well{Owner: 2})},
			[]Kind{WellTaken, WellLost},
		},
		"an enemy near winning": {acts{score(2, nearScore-1), score(2, nearScore), score(2, nearScore+1)}, []Kind{DefeatNear}},
		"oneself near winning":  {acts{score(1, nearScore)}, nil},
		"a player going out":    {acts{func(v *online.View) { v.Status.Out[2] = true }}, []Kind{PlayerOut}},
		"a lasting cap":         {acts{capped, capped}, []Kind{SupplyCapped}},
	} {
		var f Feed
		now, v := time.Unix(1, 0), &online.View{Player: 1, Rules: &game.Rules{Wells: make([]game.Vec, 1)}}
		f.Update(v, onScreen, now)
		for _, act := range test.acts {
			act(v)
			f.Update(v, onScreen, now)
		}
		var got []Kind
		for _, a := range f.Showing(now) {
			got = append(got, a.Kind)
		}
		if !slices.Equal(got, test.want) || len(f.Showing(now.Add(Lifetime))) > 0 {
			t.Errorf("%s: alerts %v, want %v for a while", name, got, test.want)
		}
	}
}

func TestAGroupsSnagsAreOneAlertForEachReason(t *testing.T) {
	var f Feed
	now, v := time.Unix(1, 0), &online.View{Player: 1, Rules: &game.Rules{}}
	f.Update(v, onScreen, now)
	for _, why := range []game.Why{game.Blocked, game.NoWay, game.Blocked} {
		v.Events = append(v.Events, online.Event{Kind: online.Snagged, Why: why})
	}
	for range 2 { // and again, as soon as those have gone
		f.Update(v, onScreen, now)
		if shown := f.Showing(now); len(shown) != 2 || shown[0].Why != game.Blocked || shown[1].Why != game.NoWay {
			t.Errorf("showing %v", shown)
		}
		now = now.Add(Lifetime)
	}
}
