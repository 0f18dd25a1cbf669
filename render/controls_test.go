package render

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

func TestARightClickMovesAttacksOrRallies(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)), rightClick(m.on(43, 47)), shift(rightClick(m.on(44, 47))), rightClick(m.on(45.25, 50)))
	m.play(press(input.SelectCore), rightClick(m.on(43, 47)))
	m.expectOrders(t,
		game.Order{Verb: game.Move, Units: ids(dart), To: game.At(43, 47)},
		game.Order{Verb: game.Move, Units: ids(dart), To: game.At(44, 47), Queued: true},
		game.Order{Verb: game.Attack, Units: ids(dart), To: game.At(45, 50), Target: enemy},
		game.Order{Verb: game.Rally, To: game.At(43, 47)},
	)
}

func TestARallyPointOnAWallIsPutBesideIt(t *testing.T) {
	m := start(t)
	walled, err := game.NewTerrain(128, 128, func(x, y int) bool { return x == 43 && y == 47 })
	if err != nil {
		t.Fatal(err)
	}
	m.view.Rules.Terrain = walled
	m.play(press(input.SelectCore), rightClick(m.on(43.25, 47.5)))
	m.expectOrders(t, game.Order{Verb: game.Rally, To: walled.Nearest(game.At(43.25, 47.5))})
}

func TestStopAndHoldNeedUnitsThatMove(t *testing.T) {
	m := start(t)
	m.play(press(input.Stop), press(input.SelectCore, input.Stop), shift(click(m.on(39, 50))), press(input.Hold), press(input.Stop))
	m.expectOrders(t, game.Order{Verb: game.Hold, Units: ids(dart)}, game.Order{Verb: game.Stop, Units: ids(dart)})
}

func TestAnAttackMoveIsAimedByOneClickOrByEachWhileShiftIsHeld(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)), press(input.AttackMove), rightClick(m.on(43, 47)))
	m.expectOrders(t)
	m.play(press(input.AttackMove), shift(click(m.on(43, 47))), shift(click(m.on(44, 47))), click(m.on(41, 50)))
	m.play(press(input.AttackMove), click(m.on(43, 47)))
	m.expectSelected(t, lancer)
	m.play(click(m.on(43, 47)))
	m.expectSelected(t)
	m.expectOrders(t,
		game.Order{Verb: game.AttackMove, Units: ids(dart), To: game.At(43, 47), Queued: true},
		game.Order{Verb: game.AttackMove, Units: ids(dart), To: game.At(44, 47), Queued: true},
		game.Order{Verb: game.AttackMove, Units: ids(lancer), To: game.At(43, 47)},
	)
}

func TestAGroupIsSetAddedToSelectedAndLookedAt(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)), ctrl(press(input.Group3)), click(m.on(41, 50)), press(input.Group4))
	m.expectSelected(t, lancer)
	m.play(ctrl(shift(press(input.Group3))), click(m.on(40, 52)), shift(press(input.Group3)))
	m.expectSelected(t, dart, lancer, otherDart)
	m.play(press(input.SelectArmy), press(input.Group3))
	m.expectSelected(t, dart, lancer)

	m.camera.LookAt(at(90, 90))
	m.play(press(input.Group3))
	m.expectLookingAt(t, at(90, 90))
	m.frame(200*time.Millisecond, press(input.Group3))
	m.expectLookingAt(t, at(39, 50))
}

func TestADoubleClickSelectsAKindOnScreen(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)), click(m.on(39, 50)))
	m.expectSelected(t, dart)
	m.frame(200*time.Millisecond, click(m.on(39, 50)))
	m.expectSelected(t, dart, otherDart)
}

func TestABoxTakesTheCoreOnlyIfItIsAlone(t *testing.T) {
	m := start(t)
	down := input.State{Cursor: m.on(33, 47), Left: input.Button{Pressed: true, Down: true}}
	m.play(down, input.State{Cursor: m.on(39.5, 51), Left: input.Button{Released: true}})
	m.expectSelected(t, dart)
	m.play(down, input.State{Cursor: m.on(37, 51), Left: input.Button{Released: true}})
	m.expectSelected(t, core)
}

func TestAClickedEnemyHasACardButTakesNoOrders(t *testing.T) {
	m := start(t)
	m.play(click(m.on(45, 50)), rightClick(m.on(43, 47)))
	m.expectOrders(t)
	if m.layout.Rect(hud.Selection).Empty() || !m.layout.Find(hud.For(input.Stop)).Empty() {
		t.Error("want a card, without orders")
	}
}

func TestTheMinimapPansAndOrders(t *testing.T) {
	m := start(t)
	place := m.layout.Map.ToScreen(at(96, 32))
	m.play(click(m.on(39, 50)), rightClick(place), press(input.AttackMove), click(place))
	m.expectLookingAt(t, at(40, 50))
	m.expectOrders(t,
		game.Order{Verb: game.Move, Units: ids(dart), To: game.At(96, 32)},
		game.Order{Verb: game.AttackMove, Units: ids(dart), To: game.At(96, 32)},
	)
	m.play(input.State{Cursor: place, Left: input.Button{Pressed: true, Down: true}})
	m.expectLookingAt(t, at(96, 32))
	m.play(input.State{Cursor: m.layout.Map.ToScreen(at(64, 64)), Left: input.Button{Released: true}}, input.State{Cursor: place})
	m.expectLookingAt(t, at(64, 64))
	m.expectSelected(t, dart)
}

func TestBuildsAreQueuedWithoutEnergyUntilTheQueueIsFull(t *testing.T) {
	m := start(t)
	m.seat.view.Planned = game.Economy{Queue: [game.MaxQueue]game.Kind{game.Mortar}, Queued: 1}
	m.play(press(input.Build5), rightClick(m.button(input.Build3)), rightClick(m.button(input.Build1)), press(input.Repeat))
	m.seat.view.Planned.Queued = game.MaxQueue
	m.play(press(input.Build1))
	m.expectOrders(t, game.Order{Verb: game.Build, Kind: game.Hopper}, game.Order{Verb: game.Cancel, Kind: game.Mortar}, game.Order{Verb: game.Repeat})
	if m.status().Refused != hud.QueueFull {
		t.Error("a full queue is not explained")
	}
}

func TestClicksNeverPassThroughPanels(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)))
	for _, part := range []hud.Part{hud.Tools, hud.NetChip, hud.Netcode, hud.Link, hud.TopBar, hud.Selection, hud.Production, hud.HintStrip} {
		corner := m.layout.Rect(part).Min.Add(pixel.Pt(2, 2))
		m.play(rightClick(corner), click(corner))
	}
	m.expectOrders(t)
	m.expectSelected(t, dart)
}

func TestClicksLandOnWhatIsDrawnAtEveryScale(t *testing.T) {
	m := start(t)
	for _, size := range []pixel.Point{{X: 1280, Y: 720}, {X: 720, Y: 480}} {
		for _, m.device = range []float64{1, 1.25, 1.5, 2} {
			for _, m.uiScale = range []float64{0.8, 1, 1.5} {
				m.window = size.Scale(m.device)
				m.play(press(input.Cancel))
				m.play(click(m.on(41, 50)))
				m.play(click(m.button(input.Build4)), click(m.button(input.Hold)), rightClick(m.layout.Map.ToScreen(at(96, 32))))
				m.expectOrders(t,
					game.Order{Verb: game.Build, Kind: game.Bulwark},
					game.Order{Verb: game.Hold, Units: ids(lancer)},
					game.Order{Verb: game.Move, Units: ids(lancer), To: game.At(96, 32)},
				)
				if m.play(click(m.button(input.Menu))); !m.wantsMenu {
					t.Errorf("%v at UI scale %v: the menu button does nothing", m.window, m.uiScale)
				}
			}
		}
	}
}

func TestEveryCornerOfTheMapCanBeBroughtClearOfThePanels(t *testing.T) {
	m := start(t)
	m.uiScale = 1.5
	m.play(press(input.SelectArmy))
	for _, corner := range []pixel.Point{{}, {X: 128}, {Y: 128}, {X: 128, Y: 128}} {
		m.play(input.State{})
		if m.camera.LookAt(at(corner.X, corner.Y)); !m.camera.inSight(at(corner.X, corner.Y)) {
			t.Errorf("%v is hidden", corner)
		}
	}
}

func TestAPatrolIsAimedAndPassesOverAnEnemy(t *testing.T) {
	m := start(t)
	m.play(click(m.on(39, 50)), press(input.Patrol), shift(click(m.on(43, 47))), shift(click(m.on(45, 50))))
	m.expectOrders(t,
		game.Order{Verb: game.Patrol, Units: ids(dart), To: game.At(43, 47), Queued: true},
		game.Order{Verb: game.Patrol, Units: ids(dart), To: game.At(45, 50), Queued: true},
	)
}

func TestAWaypointPastTheLimitIsRefusedOnScreen(t *testing.T) {
	m := start(t)
	for u := m.view.Find(dart); u.Waypoints.Admits(game.Move); {
		u.Waypoints = u.Waypoints.With(game.Waypoint{Verb: game.Move})
	}
	m.play(click(m.on(39, 50)), shift(rightClick(m.on(44, 47))))
	if why := m.status().Refused; why != hud.TooManyWaypoints {
		t.Errorf("the refusal is %v", why)
	}
	m.play(rightClick(m.on(43, 47)))
	m.expectOrders(t, game.Order{Verb: game.Move, Units: ids(dart), To: game.At(43, 47)})
}
