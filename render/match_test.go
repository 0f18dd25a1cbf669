package render

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/sound"
)

// fakeSeat records what a match asks of its client.
type fakeSeat struct {
	view    online.View
	calls   []string
	orders  []game.Order
	refusal error
}

func (s *fakeSeat) Frame() *online.View {
	s.calls = append(s.calls, "frame")
	return &s.view
}

func (s *fakeSeat) Order(o game.Order) error {
	s.calls, s.orders = append(s.calls, "order"), append(s.orders, o)
	return s.refusal
}

func (s *fakeSeat) Pause()                          { s.calls = append(s.calls, "pause") }
func (s *fakeSeat) Resume()                         { s.calls = append(s.calls, "resume") }
func (s *fakeSeat) SetPrediction(on bool)           { s.view.Predicting = on }
func (s *fakeSeat) SetFollowing(f online.Following) { s.view.Following = f }
func (s *fakeSeat) SetMending(m predict.Mending)    { s.view.Mending = m }
func (s *fakeSeat) SetTuning(t online.Tuning)       { s.view.Tuning = t }
func (s *fakeSeat) Tuning() online.Tuning           { return s.view.Tuning }

// The units that a test starts with.
const (
	dart game.UnitID = iota + 1
	enemy
	lancer
	core
	otherDart
	farDart
)

// table is a match under test, in a window of some size.
type table struct {
	*match
	seat            *fakeSeat
	window          pixel.Point
	device, uiScale float64
}

// start returns a match after its first frame, with all but the far Dart on screen.
func start(t *testing.T) *table {
	t.Helper()
	terrain, err := game.NewTerrain(128, 128, nil)
	if err != nil {
		t.Fatal(err)
	}
	rules := &game.Rules{
		Terrain: terrain, TickRate: game.DefaultTickRate,
		Starts: []game.Vec{game.At(36, 48), game.At(100, 100)}, Wells: []game.Vec{game.At(64, 64)},
	}
	s := &fakeSeat{view: online.View{Player: 1, Rules: rules, Predicting: true, Units: []online.Unit{
		{ID: dart, Player: 1, Pos: at(39, 50)},
		{ID: enemy, Player: 2, Pos: at(45, 50)},
		{ID: lancer, Player: 1, Kind: game.Lancer, Pos: at(41, 50)},
		{ID: core, Player: 1, Kind: game.Core, Pos: at(36, 49)},
		{ID: otherDart, Player: 1, Pos: at(40, 52)},
		{ID: farDart, Player: 1, Pos: at(100, 20)},
	}}}
	m := &table{match: newMatch(s, link.New(link.Conditions{}, 1), &bench{}, nil), seat: s, window: pixel.Pt(1280, 720)}
	m.now = time.Unix(1, 0)
	m.frame(0, input.State{})
	m.camera.LookAt(at(40, 50))
	s.calls = nil
	return m
}

// frame updates the match and lays it out, as the window does.
func (m *table) frame(after time.Duration, in input.State) {
	in.Focused, m.camera.edgeScroll = true, false
	m.update(&in, pixel.Rect{Max: m.window}, m.now.Add(after))
	s := m.status()
	s.Device.Scale, s.UIScale = m.device, m.uiScale
	s.Arrange(m.window)
}

// play runs a frame for each input, a second apart.
func (m *table) play(inputs ...input.State) {
	for _, in := range inputs {
		m.frame(time.Second, in)
	}
}

func (m *table) expectOrders(t *testing.T, want ...game.Order) {
	t.Helper()
	if !reflect.DeepEqual(m.seat.orders, want) {
		t.Errorf("orders %+v, want %+v", m.seat.orders, want)
	}
	m.seat.orders = nil
}

func (m *table) expectSelected(t *testing.T, want ...game.UnitID) {
	t.Helper()
	if got := m.selection.Units(); !slices.Equal(got, want) {
		t.Errorf("selected %v, want %v", got, want)
	}
}

func (m *table) expectLookingAt(t *testing.T, want predict.Vec) {
	t.Helper()
	if got := m.camera.ToMap(m.window.Scale(0.5)); got.Sub(want).Len() > 0.1 {
		t.Errorf("looking at %v, want %v", got, want)
	}
}

// on returns where a place is on screen.
func (m *table) on(x, y float64) pixel.Point { return m.camera.ToScreen(at(x, y)) }

func (m *table) button(a input.Action) pixel.Point { return m.layout.Find(hud.For(a)).Centre() }

func at(x, y float64) predict.Vec { return predict.Vec{X: x, Y: y} }

func ids(units ...game.UnitID) []game.UnitID { return units }

func click(p pixel.Point) input.State      { return input.State{Cursor: p, Left: tap} }
func rightClick(p pixel.Point) input.State { return input.State{Cursor: p, Right: tap} }

func shift(in input.State) input.State {
	in.Shift = true
	return in
}

func ctrl(in input.State) input.State {
	in.Ctrl = true
	return in
}

func press(actions ...input.Action) input.State {
	var in input.State
	for _, a := range actions {
		in.Pressed = in.Pressed.With(a)
	}
	return in
}

var tap = input.Button{Pressed: true, Released: true}

func TestAnOrderIsGivenBeforeTheFrameThatItWasClickedIn(t *testing.T) {
	m := start(t)
	in := press(input.SelectArmy)
	in.Right, in.Cursor = tap, m.on(45, 47)
	m.play(in)

	if want := []string{"order", "frame"}; !slices.Equal(m.seat.calls, want) {
		t.Errorf("calls %v, want %v", m.seat.calls, want)
	}
	if want := []sound.Sound{sound.Select, sound.Move}; !slices.Equal(m.cues, want) {
		t.Errorf("cues %v, want %v", m.cues, want)
	}
	m.expectOrders(t, game.Order{Verb: game.Move, Units: ids(dart, lancer, otherDart, farDart), To: game.At(45, 47)})
}

func TestKeysReachTheClientAndTheLink(t *testing.T) {
	m := start(t)
	m.play(press(input.TogglePrediction, input.ToggleGhosts, input.MoreLoss, input.CutLink))
	if s := m.status(); s.View.Predicting || !m.scene().Ghosts || s.Link.Loss == 0 || s.CutFor == 0 {
		t.Errorf("predicting %v, ghosts %v, loss %v, cut for %v", s.View.Predicting, m.instruments.Ghosts, s.Link.Loss, s.CutFor)
	}
}

func TestARefusedOrderIsShownBriefly(t *testing.T) {
	m := start(t)
	m.seat.refusal = errors.New("too many orders")
	if m.play(press(input.SelectArmy, input.Stop)); m.status().Refused != hud.TooManyOrders {
		t.Error("the refusal is not shown")
	}
	if m.frame(refusalTime, input.State{}); m.status().Refused != (hud.Refusal{}) {
		t.Error("the refusal stays")
	}
}

func TestCancelUndoesOneThingAtATimeAndThenAsksForTheMenu(t *testing.T) {
	m := start(t)
	m.play(press(input.SelectArmy, input.AttackMove), press(input.ToggleHelp))
	type state struct{ help, aiming, selected, menu bool }
	for i, want := range []state{{aiming: true, selected: true}, {selected: true}, {}, {menu: true}} {
		m.play(press(input.Cancel))
		if got := (state{m.help, m.aim.verb != noAim, m.selection.Len() > 0, m.wantsMenu}); got != want {
			t.Errorf("press %d: %+v, want %+v", i+1, got, want)
		}
	}
}

func TestAnAttackOffScreenSoundsAndCanBeJumpedTo(t *testing.T) {
	m := start(t)
	m.seat.view.Events = []online.Event{{Kind: online.Damaged, Unit: farDart, Player: 1, From: at(100, 20)}}
	if m.play(input.State{}); !slices.Contains(m.cues, sound.Alert) {
		t.Errorf("cues %v, want an alert", m.cues)
	}
	m.play(click(m.layout.Rect(hud.Toast).Centre()))
	m.expectLookingAt(t, at(100, 20))

	m.seat.view.Events = nil
	m.camera.LookAt(at(40, 50))
	m.frame(time.Minute, press(input.LastAlert))
	m.expectLookingAt(t, at(100, 20))
}
