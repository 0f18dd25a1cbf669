package field

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

func TestATeleportShowsAtBothEndsForAWhile(t *testing.T) {
	var e Effects
	now, from, to := time.Unix(1, 0), predict.Vec{X: 1, Y: 2}, predict.Vec{X: 9, Y: 2}
	e.Update(&online.View{Rules: &game.Rules{}, Events: []online.Event{{Kind: online.Teleported, Unit: 1, From: from, To: to}}}, now)
	for range 100 {
		e.Update(&online.View{Rules: &game.Rules{}}, now.Add(100*time.Millisecond))
	}
	if len(e.playing) != 2 || e.playing[0].at != from || e.playing[1].at != to {
		t.Errorf("playing %+v, want one effect at each end", e.playing)
	}
	if e.Update(&online.View{Rules: &game.Rules{}}, now.Add(time.Second)); len(e.playing) != 0 {
		t.Errorf("still playing %+v", e.playing)
	}
}

func TestEveryVerbIsAcknowledgedWithoutPrediction(t *testing.T) {
	v := &online.View{Rules: &game.Rules{}, Player: 1, Units: []online.Unit{{ID: 1, Player: 1}, {ID: 2, Player: 2}, {ID: 3, Player: 1, Kind: game.Core}}}
	for verb := game.Verb(0); verb.Valid(); verb++ {
		var e Effects
		e.Order(game.Order{Verb: verb, Units: []game.UnitID{1}, To: game.At(3, 4), Target: 2}, v, time.Unix(1, 0))
		if len(e.markers) != 1 {
			t.Fatalf("verb %d gives %d markers, want 1", verb, len(e.markers))
		}
		if m := e.markers[0]; m.follows == 0 && m.at != (predict.Vec{X: 3, Y: 4}) || verb == game.Attack && m.follows != 2 {
			t.Errorf("verb %d is marked at %v, on unit %d", verb, m.at, m.follows)
		}
	}
}

// everyEvent returns a view with each kind of event for each kind of unit.
func everyEvent() *online.View {
	v := &online.View{Rules: &game.Rules{}, Match: 1}
	for _, kind := range game.BuiltinKinds().All() {
		for event := online.Teleported; event <= online.Captured; event++ {
			v.Events = append(v.Events, online.Event{Kind: event, UnitKind: kind, From: predict.Vec{X: 5, Y: 5}, To: predict.Vec{X: 8, Y: 5}})
		}
	}
	return v
}

func TestEveryEventOfEveryKindShows(t *testing.T) {
	for _, event := range everyEvent().Events {
		var e Effects
		if e.Update(&online.View{Rules: &game.Rules{}, Events: []online.Event{event}}, time.Unix(1, 0)); len(e.playing) == 0 || e.playing[0].style == nil {
			t.Errorf("nothing shows for %+v", event)
		}
	}
}

func TestAFloodOfEventsIsBoundedAndAllocatesNothing(t *testing.T) {
	var e Effects
	v := everyEvent()
	v.Units = []online.Unit{{ID: 1, Doing: game.Leaping}, {ID: 2, Doing: game.Dashing, Speed: 9}}
	for _, kind := range game.BuiltinKinds().Army() {
		for event := online.CastBegun; event <= online.Refused; event++ {
			v.Events = append(v.Events, online.Event{Kind: event, Unit: 1, UnitKind: kind, Press: 1})
		}
	}
	flood := func() {
		for range 100 {
			e.Update(v, time.Unix(1, 0))
		}
	}
	if n := testing.AllocsPerRun(1, flood); n != 0 || len(e.playing) > mostPlaying || len(e.remains) > mostRemains {
		t.Errorf("%v allocations, %d playing, %d remains", n, len(e.playing), len(e.remains))
	}
}

func TestANewMatchStartsWithNoWrecks(t *testing.T) {
	var e Effects
	e.Update(everyEvent(), time.Unix(1, 0))
	if e.Update(&online.View{Rules: &game.Rules{}, Match: 2}, time.Unix(1, 0)); len(e.remains)+len(e.playing) != 0 {
		t.Errorf("%d wrecks and %d effects are left", len(e.remains), len(e.playing))
	}
}
