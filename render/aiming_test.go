package render

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
)

const moment = 20 * time.Millisecond

func castBy(unit game.UnitID, x, y float64) game.Order {
	return game.Order{Verb: game.Cast, Units: ids(unit), To: game.At(x, y)}
}

func (m *table) unit(id game.UnitID) *online.Unit { return m.seat.view.Find(id) }

func (m *table) expectDenied(t *testing.T, want string) {
	t.Helper()
	if n := m.status().Refused.Notice(); !strings.HasPrefix(n.Headline+": "+n.Detail, want) {
		t.Errorf("refusal %+v, want %q", n, want)
	}
}

func TestThePreviewedUnitIsTheOneThatCasts(t *testing.T) {
	m := start(t)
	m.unit(lancer).Cooldown = time.Second
	m.play(press(input.SelectArmy, input.Cast), input.State{Cursor: m.on(42, 53)})
	if u := m.scene().Casting; u == nil || u.ID != otherDart {
		t.Fatalf("previewing %+v, want the nearest Dart", u)
	}
	m.unit(lancer).Cooldown = 0
	m.play(input.State{}, click(m.on(42, 53)))
	m.expectOrders(t, castBy(otherDart, 42, 53))
	if m.scene().Casting != nil {
		t.Error("the preview outlasts the cast")
	}
}

func TestAnAimIsCancelledByEscapeARightClickOrTheCastersDeath(t *testing.T) {
	m := start(t)
	m.play(press(input.SelectArmy, input.Cast), press(input.Cancel), press(input.Cast), rightClick(m.on(43, 47)))
	m.play(press(input.Cast))
	m.seat.view.Units = slices.DeleteFunc(m.seat.view.Units, func(u online.Unit) bool { return u.ID == lancer })
	m.play(input.State{}, click(m.on(43, 47)))
	m.expectOrders(t)
}

func TestShiftCastsWithEachUnitInTurnBeforeAnyCooldownShows(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)), shift(click(m.on(40, 52))))
	m.play(click(m.button(input.Cast)), input.State{})
	for range 3 {
		m.frame(moment, shift(click(m.on(41, 54))))
	}
	m.expectOrders(t, castBy(otherDart, 41, 54), castBy(dart, 41, 54))
	m.expectDenied(t, "Dash is not ready")
}

func TestASlamIsCastOnThePressByTheBulwarkNearestAnEnemy(t *testing.T) {
	m := start(t)
	m.unit(dart).Kind, m.unit(lancer).Kind = game.Bulwark, game.Bulwark
	m.play(press(input.SelectArmy, input.Cast))
	m.expectOrders(t, castBy(lancer, 41, 50))
}

func TestTheClickAfterAnAbilityThatTookNoAimKeepsTheArmy(t *testing.T) {
	for name, prepare := range map[string]func(*online.Unit){
		"a Slam":       func(u *online.Unit) { u.Kind = game.Bulwark },
		"nobody ready": func(u *online.Unit) { u.Cooldown = time.Minute },
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t)
			prepare(m.unit(dart))
			m.play(click(m.on(39, 50)), press(input.Cast))
			m.frame(moment, click(m.on(45, 50)))
			m.expectSelected(t, dart)
			m.frame(moment, click(m.on(41, 50)))
			m.expectSelected(t, lancer)

			m.play(click(m.on(39, 50)), press(input.Cast), click(m.on(41, 50)))
			m.expectSelected(t, lancer)
		})
	}
}

func TestTheClickOfACasterThatHasJustDiedKeepsTheArmy(t *testing.T) {
	m := start(t)
	m.play(press(input.SelectArmy, input.Cast))
	m.seat.view.Units = slices.DeleteFunc(m.seat.view.Units, func(u online.Unit) bool { return u.ID == lancer })
	m.frame(moment, input.State{})
	m.frame(moment, click(m.on(43, 47)))
	m.expectSelected(t, dart, otherDart, farDart)
}

func TestAChosenKindKeepsTheKeyWithNobodyReady(t *testing.T) {
	m := start(t)
	m.unit(lancer).Doing = game.Stunned
	m.play(press(input.SelectArmy))
	m.play(click(m.button(input.NextAbility)), press(input.Cast))
	m.expectDenied(t, "Cannot Rail: "+game.IsStunned.String())
	if m.play(press(input.SelectArmy)); m.aim.ability.Kind != game.Dart || m.aim.ability.Ready != 3 {
		t.Errorf("a new selection offers %+v, want three Darts", m.aim.ability)
	}
}

func TestARecallIsSentOnceAndAgainIfTheHostRefusesIt(t *testing.T) {
	m, recall := start(t), game.Order{Verb: game.Recall, Units: ids(dart)}
	m.play(click(m.on(39, 50)), press(input.Recall), press(input.Recall))
	m.expectOrders(t, recall)
	m.expectDenied(t, "Recall is not ready")

	m.seat.view.Events = []online.Event{{Kind: online.Refused, Unit: dart, UnitKind: game.Core, Verdict: game.IsStunned}}
	m.frame(moment, input.State{})
	m.expectDenied(t, "Recall refused: by the host: "+game.IsStunned.String())
	m.seat.view.Events = nil
	m.frame(moment, click(m.button(input.Recall)))
	m.expectOrders(t, recall)
}

func TestAbilitiesAreTaughtOnceWhenAnEnemyIsNear(t *testing.T) {
	m := start(t)
	m.unit(enemy).Pos = at(90, 90)
	m.play(click(m.on(39, 50)))
	showing := func() bool { return m.hint.Showing(m.now) }
	if m.frame(time.Hour, input.State{}); showing() {
		t.Error("taught with no enemy near")
	}
	m.unit(enemy).Pos = at(45, 50)
	if m.play(input.State{}); !showing() {
		t.Error("not taught")
	}
	if m.play(press(input.Cast), click(m.on(43, 47)), press(input.SelectArmy)); showing() {
		t.Error("taught after a cast")
	}
}

func TestMendingIsSwitchedOnlyWhileReckoning(t *testing.T) {
	m := start(t)
	if m.play(press(input.NextMending)); m.status().Refused != hud.NotReckoning || m.view.Mending != predict.MendAuto {
		t.Error("mending changed, or did not say why not")
	}
	m.clickOn(t, hud.Button{Role: hud.OpenCards})
	m.play(press(input.NextFollowing), press(input.NextFollowing), click(m.button(input.NextFollowing)))
	if m.play(click(m.button(input.NextMending))); m.view.Following != online.Reckon || m.view.Mending != predict.MendJump {
		t.Errorf("following %v, mending %v", m.view.Following, m.view.Mending)
	}
	if m.play(press(input.NextFollowing)); m.view.Following != online.Route {
		t.Errorf("following %v after the last way", m.view.Following)
	}
}

func TestEveryTapInASlowFrameCounts(t *testing.T) {
	m, in := start(t), press(input.Build1)
	in.Extra[input.Build1] = 2
	m.play(in, press(input.Build1), input.State{}, input.State{}, input.State{})
	m.expectOrders(t, slices.Repeat([]game.Order{{Verb: game.Build, Kind: game.Dart}}, 4)...)
}
