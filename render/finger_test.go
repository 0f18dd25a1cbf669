package render

import (
	"math"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// glass is a touch screen, whose touches reach a match or a viewer through a real [input.Hand].
type glass struct {
	hand  input.Hand
	clock time.Duration
	frame func(input.State)
}

func touching(t *testing.T) (*table, *glass) {
	t.Helper()
	m := start(t)
	return m, &glass{frame: func(in input.State) { m.frame(moment, in) }}
}

func touchingPhone(t *testing.T) (*table, *glass) {
	t.Helper()
	m, g := touching(t)
	m.window = pixel.Pt(ui.PhoneShort, ui.PhoneLong)
	g.wait(moment)
	return m, g
}

// touch gives one event a frame of its own.
func (g *glass) touch(finger int, phase input.Phase, p pixel.Point) {
	g.hand.Add(input.Touch{Finger: finger, Phase: phase, At: p, Time: g.clock})
	g.wait(moment)
}

func (g *glass) wait(d time.Duration) {
	var in input.State
	g.clock += d
	g.hand.Apply(&in, g.clock, 1)
	g.frame(in)
}

// stroke lands a finger well after the last, and moves it through some points.
func (g *glass) stroke(path ...pixel.Point) {
	g.wait(time.Second)
	g.touch(1, input.Landed, path[0])
	for _, p := range path[1:] {
		g.touch(1, input.Moved, p)
	}
}

func (g *glass) drag(path ...pixel.Point) {
	g.stroke(path...)
	g.touch(1, input.Lifted, path[len(path)-1])
}

func (g *glass) tap(p pixel.Point) { g.drag(p) }

func (g *glass) tapAgain(p pixel.Point) {
	g.touch(1, input.Landed, p)
	g.touch(1, input.Lifted, p)
}

func (g *glass) longPress(p pixel.Point) {
	g.stroke(p)
	g.wait(time.Second)
	g.touch(1, input.Lifted, p)
}

// pinch moves two fingers, which are level, from about one point to about another.
func (g *glass) pinch(from, to pixel.Point, times float64) {
	half := pixel.Pt(40, 0)
	g.stroke(from.Sub(half))
	g.touch(2, input.Landed, from.Add(half))
	g.hand.Add(input.Touch{Finger: 1, Phase: input.Moved, At: to.Sub(half.Scale(times)), Time: g.clock})
	g.touch(2, input.Moved, to.Add(half.Scale(times)))
	g.touch(1, input.Lifted, to.Sub(half.Scale(times)))
	g.touch(2, input.Lifted, to.Add(half.Scale(times)))
}

func TestATapSelectsAnOwnUnitAndOrdersAnywhereElse(t *testing.T) {
	m, g := touching(t)
	g.tap(m.on(45, 50))
	if m.selection.Inspected != enemy {
		t.Error("with nothing selected, an enemy is not inspected")
	}
	beside := func(id game.UnitID) pixel.Point {
		u := m.unit(id)
		return m.on(u.Pos.X, u.Pos.Y-m.view.Rules.Kinds.Stats(u.Kind).Radius.Tiles()).Sub(pixel.Pt(0, 12))
	}
	g.tap(beside(dart))
	m.expectSelected(t, dart)
	g.tap(m.on(45, 47))
	if last := m.seat.calls[len(m.seat.calls)-2:]; !slices.Equal(last, []string{"order", "frame"}) {
		t.Errorf("the frame of the lift has %v", last)
	}
	g.tap(beside(enemy))
	g.tap(m.on(36, 49))
	g.tap(m.on(45, 47))
	m.expectOrders(t,
		game.Order{Verb: game.Move, Units: ids(dart), To: game.At(45, 47)},
		game.Order{Verb: game.Attack, Units: ids(dart), To: game.At(45, 50), Target: enemy},
		game.Order{Verb: game.Rally, To: m.view.Rules.Terrain.Nearest(game.At(45, 47))})
}

func TestADoubleTapSelectsAKindEvenIfTheUnitHasRunOn(t *testing.T) {
	m, g := touching(t)
	g.tap(m.on(39, 50))
	m.unit(dart).Pos = at(39, 47)
	g.tapAgain(m.on(39, 50))
	m.expectSelected(t, dart, otherDart)
	m.expectOrders(t)
}

func TestADragSelectsABoxFromWhereTheFingerLanded(t *testing.T) {
	m, g := touching(t)
	g.tap(m.on(40, 52))
	g.drag(m.on(38, 49), m.on(42, 51))
	m.expectSelected(t, dart, lancer)
	m.expectOrders(t)
}

func TestAnAimedOrderGoesWhereTheFingerLifts(t *testing.T) {
	m, g := touching(t)
	m.play(press(input.SelectArmy, input.AttackMove))
	g.drag(m.on(38, 49), m.on(45, 47))
	m.play(press(input.AttackMove))
	g.tap(m.on(39, 50))
	g.tapAgain(m.on(39, 50))
	army := ids(dart, lancer, otherDart, farDart)
	m.expectOrders(t, game.Order{Verb: game.AttackMove, Units: army, To: game.At(45, 47)}, game.Order{Verb: game.AttackMove, Units: army, To: game.At(39, 50)})
	m.expectSelected(t, army...)
}

func TestAnAimsOwnButtonCancelsIt(t *testing.T) {
	m, g := touching(t)
	g.tap(m.on(39, 50))
	for _, want := range []game.Verb{game.Cast, noAim} {
		if g.tap(m.button(input.Cast)); m.aim.verb != want {
			t.Errorf("aiming %v, want %v", m.aim.verb, want)
		}
	}
}

func TestASecondFingerOrTheSystemEndsAStrokeWithNoOrder(t *testing.T) {
	for name, path := range map[string]func(*table) []pixel.Point{
		"a tap": func(m *table) []pixel.Point { return []pixel.Point{m.on(45, 47)} },
		"a box": func(m *table) []pixel.Point { return []pixel.Point{m.on(38, 49), m.on(42, 51), m.on(43, 51)} },
		"an aim": func(m *table) []pixel.Point {
			m.play(press(input.AttackMove))
			return []pixel.Point{m.on(38, 49), m.on(42, 51)}
		},
		"a button": func(m *table) []pixel.Point {
			return []pixel.Point{m.button(input.Build1), m.button(input.Build1).Add(pixel.Pt(12, 0))}
		},
	} {
		t.Run(name, func(t *testing.T) {
			m, g := touching(t)
			g.tap(m.on(40, 52))
			points, other := path(m), m.on(44, 46)
			g.stroke(points...)
			g.touch(2, input.Landed, other)
			g.touch(2, input.Lifted, other)
			g.touch(1, input.Lifted, points[len(points)-1])
			g.stroke(points...)
			g.touch(1, input.Lost, pixel.Point{})
			g.wait(time.Second)
			m.expectSelected(t, otherDart)
			m.expectOrders(t)
		})
	}
}

func TestTwoFingersKeepTheGroundBetweenThem(t *testing.T) {
	m, g := touching(t)
	scale, to := m.camera.Scale(), pixel.Pt(500, 300)
	g.pinch(m.on(45, 50), to, 1.5)
	if got := m.on(45, 50); got.Sub(to).Len() > 2 || math.Abs(m.camera.Scale()/scale-1.5) > 1e-6 {
		t.Errorf("the place is at %v, want %v; magnified %v times", got, to, m.camera.Scale()/scale)
	}
}

func TestTheMinimapLooksOnATapOrADragAndOrdersOnALongPress(t *testing.T) {
	m, g := touching(t)
	g.tap(m.on(39, 50))
	middle := m.layout.Rect(hud.Minimap).Centre()
	aside := middle.Add(pixel.Pt(20, 0))
	g.tap(middle)
	m.expectLookingAt(t, m.layout.Map.ToMap(middle))
	g.drag(middle, aside)
	g.longPress(middle)
	m.expectLookingAt(t, m.layout.Map.ToMap(aside))
	m.expectOrders(t, game.Order{Verb: game.Move, Units: ids(dart), To: m.orders.onMap(m.layout.Map.ToMap(middle))})
}

func TestALongPressShowsAButtonsTooltipAndOnlyATapPressesIt(t *testing.T) {
	m, g := touching(t)
	build, tip := m.button(input.Build1), func() bool { return !m.layout.Rect(hud.Tooltip).Empty() }
	g.stroke(build)
	early := tip()
	if g.wait(time.Second); early || !tip() {
		t.Errorf("the tooltip is shown at once: %v; after a second: %v", early, tip())
	}
	g.touch(1, input.Lifted, build)
	m.expectOrders(t)
	g.tap(build)
	g.tapAgain(build)
	m.expectOrders(t, game.Order{Verb: game.Build, Kind: game.Dart}, game.Order{Verb: game.Build, Kind: game.Dart})
	if tip() {
		t.Error("a tap shows the tooltip")
	}
}

func TestAStrokeThatBeganOnAPageIsNotTheMatchs(t *testing.T) {
	m, g := touching(t)
	g.tap(m.on(39, 50))
	m.play(input.State{Finger: true, Cursor: m.on(45, 47), Left: input.Button{Released: true}})
	m.expectOrders(t)
}

func TestAReplayIsPannedAndPinched(t *testing.T) {
	c := watchKept(t)
	g, camera := &glass{frame: func(in input.State) { c.run(in) }}, c.viewer.camera.Camera
	from, to := pixel.Pt(600, 300), pixel.Pt(640, 320)
	place, scale := camera.ToMap(from), camera.Scale()
	g.pinch(from, to, 2)
	if got := camera.ToScreen(place); got.Sub(to).Len() > 2 || math.Abs(camera.Scale()/scale-2) > 1e-6 {
		t.Errorf("the place is at %v, want %v; magnified %v times", got, to, camera.Scale()/scale)
	}
}

func TestAGroupsButtonStoresWhenEmptyOrHeldAndOtherwiseSelects(t *testing.T) {
	m, g := touchingPhone(t)
	group := m.button(input.Group1)
	g.tap(m.on(39, 50))
	g.tap(group)
	g.tap(m.on(41, 50))
	g.tap(group)
	m.expectSelected(t, dart)
	g.tap(m.on(41, 50))
	g.longPress(group)
	g.tap(m.button(input.Cancel))
	m.expectSelected(t)
	g.longPress(group) // with nothing to store
	g.tap(m.button(input.Cancel))

	m.camera.LookAt(at(80, 80))
	g.tap(group)
	m.now = m.now.Add(time.Second) // a slow frame
	g.tapAgain(group)
	m.expectSelected(t, lancer)
	m.expectLookingAt(t, at(41, 50))
}

func TestALiftOrdersNothingIfWhatItWasMeantForHasGone(t *testing.T) {
	m, g := touchingPhone(t)
	g.tap(m.on(39, 50))
	m.refuse(hud.QueueFull)
	g.wait(moment)
	notice := m.layout.Rect(hud.NoticeStrip).Centre()
	g.stroke(notice)
	m.now = m.now.Add(time.Hour)
	g.wait(moment)
	g.touch(1, input.Lifted, notice)

	g.tap(m.button(input.SelectArmy))
	g.tap(m.button(input.Cast))
	g.stroke(m.on(43, 47))
	m.seat.view.Units = slices.DeleteFunc(m.seat.view.Units, func(u online.Unit) bool { return u.Kind == m.aim.kind })
	g.wait(moment)
	g.touch(1, input.Lifted, m.on(43, 47))
	m.expectOrders(t)
}

func TestADoubleTapAfterAnAimKeepsTheSelection(t *testing.T) {
	m, g := touchingPhone(t)
	g.tap(m.on(39, 50))
	g.tap(m.button(input.AttackMove))
	g.tap(m.on(43, 47))
	g.tapAgain(m.on(43, 47))
	m.expectSelected(t, dart)
}

func TestOnlyARailIsDrawnToAnEnemyAsItsPreviewShows(t *testing.T) {
	m, g := touchingPhone(t)
	near := m.on(45, 49)
	g.tap(m.on(41, 50))
	g.tap(m.button(input.Cast))
	if g.stroke(near); m.scene().Cursor != at(45, 50) {
		t.Errorf("previewed at %v", m.scene().Cursor)
	}
	g.touch(1, input.Lifted, near)
	g.tap(m.on(39, 50))
	g.tap(m.button(input.Cast))
	g.tap(near)
	m.expectOrders(t, castBy(lancer, 45, 50), castBy(dart, 45, 49))
}

func TestOnlyASidewaysDragMovesASliderAndNoSwipePressesAPanel(t *testing.T) {
	m, g := touchingPhone(t)
	m.play(press(input.TogglePanel))
	shown := slices.IndexFunc(knob.All, func(k *knob.Knob) bool { return !m.layout.Find(hud.Button{Role: hud.Slider, Knob: k}).Empty() })
	k := knob.All[shown]
	from := m.layout.Find(hud.Button{Role: hud.Slider, Knob: k}).Centre()
	value := func() knob.Value { return k.Get(new(m.instruments.settings())) }
	before := value()
	if g.drag(from, from.Add(pixel.Pt(5, -30)), from.Add(pixel.Pt(5, -120))); value() != before {
		t.Errorf("a swipe turned %v to %v", before, value())
	}
	if g.drag(from, from.Add(pixel.Pt(60, -40))); value() <= before {
		t.Errorf("a drag turned %v to %v", before, value())
	}

	m.play(press(input.ToggleHelp))
	from = m.layout.Rect(hud.Help).Centre()
	if g.drag(from, from.Add(pixel.Pt(0, -30)), from.Add(pixel.Pt(0, -120))); !m.help {
		t.Error("a swipe closed the help")
	}
}
