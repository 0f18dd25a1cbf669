package field

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
)

func count(e *Effects, s *style) (n int) {
	for _, playing := range slices.Concat(e.remains, e.playing) {
		if playing.style == s {
			n++
		}
	}
	return n
}

func (e *Effects) witness(events ...online.Event) {
	e.Update(&online.View{Rules: &game.Rules{}, Events: events}, time.Unix(1, 0))
}

func TestARailFlashesOnItsVictimOnlyAtTheHostsWord(t *testing.T) {
	var e Effects
	rail := online.Event{Kind: online.CastBegun, Unit: 1, UnitKind: game.Lancer, To: predict.Vec{X: 7}, Target: 2}
	if e.witness(rail); count(&e, &railBeam) != 1 || count(&e, &railHit) != 0 {
		t.Fatalf("on the press: %+v", e.playing)
	}
	rail.Kind = online.Landed
	if e.witness(rail); count(&e, &railBeam) != 1 || count(&e, &railHit) != 1 {
		t.Errorf("on the hit: %+v", e.playing)
	}
}

func TestARefusalBreaksOffItsOwnCastAndNoOther(t *testing.T) {
	var e Effects
	for press := range 3 {
		e.witness(online.Event{Kind: online.CastBegun, Unit: 1, UnitKind: game.Lancer, Press: press})
	}
	e.witness(online.Event{Kind: online.Refused, Unit: 1, UnitKind: game.Lancer, Press: 1})
	if count(&e, &railBeam) != 2 || count(&e, &fizzle) != 1 || e.playing[1].press != 2 {
		t.Errorf("playing %+v", e.playing)
	}
}

func TestAHiddenCasterShowsOnlyWhereItStrikes(t *testing.T) {
	var e Effects
	to := predict.Vec{X: 7}
	for _, kind := range game.BuiltinKinds().Army() {
		for stage := online.CastBegun; stage <= online.Landed; stage++ {
			e.witness(online.Event{Kind: stage, UnitKind: kind, To: to})
		}
	}
	if count(&e, &burst) != 1 || slices.ContainsFunc(e.playing, func(f effect) bool { return f.at != to || f.to != to }) {
		t.Errorf("playing %+v", e.playing)
	}
}

func TestALeapRaisesDustOnceWhereItLands(t *testing.T) {
	var e Effects
	for x, doing := range [...]game.Doing{game.Leaping, game.Leaping, game.Nothing, game.Nothing} {
		e.Update(&online.View{Rules: &game.Rules{}, Units: []online.Unit{{ID: 1, Doing: doing, Pos: predict.Vec{X: float64(x)}}}}, time.Unix(1, 0))
	}
	if count(&e, &dust) != 1 || e.remains[0].at.X != 2 {
		t.Errorf("remains %+v", e.remains)
	}
}

func TestAPreviewMarksOnlyEnemiesThatWouldBeHit(t *testing.T) {
	terrain, err := game.NewTerrain(20, 20, func(x, _ int) bool { return x == 8 })
	if err != nil {
		t.Fatal(err)
	}
	at := func(x float64) predict.Vec { return predict.Vec{X: x, Y: 5} }
	v := &online.View{Player: 1, Rules: &game.Rules{Terrain: terrain}, Units: []online.Unit{
		{ID: 1, Player: 1, Pos: at(5)}, {ID: 2, Player: 2, Pos: at(7)}, {ID: 3, Player: 2, Pos: at(6)}, {ID: 4, Player: 2, Pos: at(9.5)},
	}}
	if victim, _ := struck(v, terrain.Beam(v.Rules.Kinds.Ability(game.Lancer), game.At(1, 5), game.At(9, 5))); victim != v.Find(3) {
		t.Errorf("the beam strikes %+v, want the nearest enemy", victim)
	}
	if victim, _ := struck(v, terrain.Beam(v.Rules.Kinds.Ability(game.Lancer), game.At(7.5, 5), game.At(9, 5))); victim != nil {
		t.Errorf("the beam strikes %+v through a wall", victim)
	}
	for i, want := range [...]bool{false, true, true, false} {
		if got := caught(v, &v.Units[i], game.At(7, 5), 3*game.Tile); got != want {
			t.Errorf("unit %d is caught: %v, want %v", i+1, got, want)
		}
	}
}
