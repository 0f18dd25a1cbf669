package render

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

// fakeSeat records what a match asks of its client.
type fakeSeat struct {
	view         client.View
	calls        []string
	orders       []game.Order
	refusal, err error
}

func (s *fakeSeat) Frame() *client.View {
	s.calls = append(s.calls, "frame")
	return &s.view
}

func (s *fakeSeat) Order(o game.Order) error {
	s.calls, s.orders = append(s.calls, "order"), append(s.orders, o)
	return s.refusal
}

func (s *fakeSeat) SetPrediction(on bool) { s.view.Predicting = on }
func (s *fakeSeat) Err() error            { return s.err }

// start returns a match after its first frame. The player has units 1 and 3, round (40, 50).
func start(t *testing.T) (*match, *fakeSeat) {
	t.Helper()
	terrain, err := game.NewTerrain(128, 128, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &fakeSeat{view: client.View{Player: 1, Rules: &game.Rules{Terrain: terrain}, Predicting: true, Units: []client.Unit{
		{ID: 1, Player: 1, Pos: predict.Vec{X: 39, Y: 50}},
		{ID: 2, Player: 2, Pos: predict.Vec{X: 90, Y: 90}},
		{ID: 3, Player: 1, Pos: predict.Vec{X: 41, Y: 50}},
	}}}
	m := newMatch(s, link.New(link.Conditions{}, 1), nil)
	m.now = time.Unix(1, 0)
	frame(m, 0, input.State{})
	s.calls = nil
	return m, s
}

func frame(m *match, after time.Duration, in input.State) {
	m.update(&in, pixel.Box(0, 0, 1280, 720), m.now.Add(after))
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
	m, s := start(t)
	in := press(input.SelectArmy)
	in.Right, in.Cursor = tap, pixel.Pt(640+5*36, 360-36)
	frame(m, 250*time.Millisecond, in)

	if want := []string{"order", "frame"}; !slices.Equal(s.calls, want) {
		t.Errorf("calls %v, want %v", s.calls, want)
	}
	if want := []game.Order{{Verb: game.Move, Units: []game.UnitID{1, 3}, To: game.At(45, 49)}}; !reflect.DeepEqual(s.orders, want) {
		t.Errorf("orders %+v, want %+v", s.orders, want)
	}
}

func TestStopAndHoldNeedASelection(t *testing.T) {
	m, s := start(t)
	for _, action := range []input.Action{input.Stop, input.SelectArmy, input.Hold, input.Stop} {
		frame(m, 0, press(action))
	}
	if len(s.orders) != 2 || s.orders[0].Verb != game.Hold || s.orders[1].Verb != game.Stop {
		t.Errorf("orders %+v, want a hold and a stop", s.orders)
	}
}

func TestKeysReachTheClientAndTheLink(t *testing.T) {
	m, _ := start(t)
	frame(m, 0, press(input.TogglePrediction, input.ToggleGhosts, input.MoreLoss, input.CutLink))
	if s := m.status(); s.View.Predicting || !s.Ghosts || s.Link.Loss == 0 || s.CutFor == 0 {
		t.Errorf("predicting %v, ghosts %v, loss %v, cut for %v", s.View.Predicting, s.Ghosts, s.Link.Loss, s.CutFor)
	}
}

func TestARefusedOrderIsShownBriefly(t *testing.T) {
	m, s := start(t)
	s.refusal = errors.New("too many orders")
	if frame(m, 0, press(input.SelectArmy, input.Stop)); !m.status().Refused {
		t.Error("the refusal is not shown")
	}
	if frame(m, refusalTime, input.State{}); m.status().Refused {
		t.Error("the refusal stays")
	}
}
