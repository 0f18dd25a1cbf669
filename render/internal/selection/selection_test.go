package selection

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

func at(x, y float64) predict.Vec { return predict.Vec{X: x, Y: y} }

// row is four units a tile apart, from (11, 10). The third is an enemy's, and
// the host has all of them elsewhere.
func row() *online.View {
	v := &online.View{Rules: &game.Rules{}, Player: 1}
	for i, player := range []game.Player{1, 1, 2, 1} {
		v.Units = append(v.Units, online.Unit{ID: game.UnitID(i + 1), Player: player, Pos: at(float64(11+i), 10), Host: at(1, 1)})
	}
	return v
}

func expect(t *testing.T, s *Selection, after string, want ...game.UnitID) {
	t.Helper()
	if got := s.Units(); !slices.Equal(got, want) {
		t.Errorf("after %s: selected %v, want %v", after, got, want)
	}
}

func TestAClickPicksTheNearestOwnUnitAsDrawn(t *testing.T) {
	v, s := row(), &Selection{}
	s.Click(v, at(11.55, 10), false)
	expect(t, s, "a click between two", 2)
	s.Click(v, at(13, 10), false)
	expect(t, s, "a click on an enemy")
	s.Click(v, at(1, 1), false)
	expect(t, s, "a click on the host's position")
}

func TestShiftTogglesWithAClickAndAddsWithABox(t *testing.T) {
	v, s := row(), &Selection{}
	s.Click(v, at(14, 10), false)
	s.Click(v, at(11, 10), true)
	expect(t, s, "adding one", 1, 4)
	s.Click(v, at(30, 30), true)
	expect(t, s, "missing", 1, 4)
	s.Box(v, at(12.1, 11), at(10, 9), true)
	expect(t, s, "adding a box", 1, 2, 4)
	s.Click(v, at(11, 10), true)
	expect(t, s, "removing one", 2, 4)
}

func TestABoxTakesTheOwnUnitsThatItTouches(t *testing.T) {
	v, s := row(), &Selection{}
	s.All(v)
	expect(t, s, "selecting all", 1, 2, 4)
	s.Box(v, at(12.3, 10.1), at(20, 20), false)
	expect(t, s, "a box", 2, 4)
}

func TestUnitsThatAreGoneLeaveTheSelection(t *testing.T) {
	v, s := row(), &Selection{}
	s.All(v)
	v.Units = v.Units[1:3]
	s.Prune(v)
	expect(t, s, "two have gone", 2)
}

func TestGestures(t *testing.T) {
	type frame struct {
		cursor predict.Vec
		left   input.Button
	}
	var (
		press   = input.Button{Pressed: true, Down: true}
		release = input.Button{Released: true}
		tap     = input.Button{Pressed: true, Released: true}
		again   = input.Button{Pressed: true, Released: true, Down: true}
	)
	for name, test := range map[string]struct {
		frames []frame
		want   []game.UnitID
	}{
		"a click within one frame":       {[]frame{{at(12, 10), tap}}, []game.UnitID{2}},
		"a click by a shaky hand":        {[]frame{{at(12, 10.5), press}, {at(12.05, 10.5), release}}, []game.UnitID{2}},
		"a drag":                         {[]frame{{at(10, 9), press}, {at(12, 11), release}}, []game.UnitID{1, 2}},
		"a drag that is not over":        {[]frame{{at(10, 9), press}, {at(12, 11), input.Button{Down: true}}}, nil},
		"a drag that ends as one begins": {[]frame{{at(10, 9), press}, {at(12, 11), again}}, []game.UnitID{1, 2}},
	} {
		c := camera.New()
		c.Fit(pixel.Box(0, 0, 1280, 720), at(128, 128))
		s, g := &Selection{}, Gesture{}
		for _, f := range test.frames {
			g.Update(s, &input.State{Cursor: c.ToScreen(f.cursor), Left: f.left}, row(), c, time.Time{})
		}
		expect(t, s, name, test.want...)
	}
}
