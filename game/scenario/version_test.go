package scenario

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/headstart/game"
)

func TestAMapOfVersion1OpensWhole(t *testing.T) {
	m, err := LoadMap("testdata/version1/yard.map")
	if err != nil {
		t.Fatal(err)
	}
	want := []game.Vec{game.At(2.5, 2.5), game.At(15.5, 2.5), game.At(8.5, 4.5)}
	if diff := cmp.Diff(want, append(m.Starts, m.Wells...)); diff != "" || !m.Terrain.Wall(9, 2) || m.Terrain.Wall(10, 2) {
		t.Errorf("its walls differ, or its starts and wells: %s", diff)
	}
}

func TestAScenarioOfVersion1OpensWhole(t *testing.T) {
	s, err := Load("testdata/version1/yard.toml")
	if err != nil {
		t.Fatal(err)
	}
	w := s.NewWorld(game.DefaultTickRate)
	if r, u := w.Rules, w.Units[1]; s.Name() != "Yard" || !r.Fog || !r.Peaceful || !r.Terrain.Wall(1, 4) || !r.Terrain.Wall(8, 1) ||
		len(w.Units) != 3 || u.Pos != game.At(2.5, 2.5) || u.Hull != 99 || u.Shield != 5 {
		t.Errorf("it opens as %+v, with %+v", r, w.Units)
	}

	locate := func(id game.UnitID) (game.Vec, bool) { return game.Find(w.Units, id).Pos, true }
	want := []game.Order{
		{Player: 1, Verb: game.AttackMove, Units: []game.UnitID{1, 2}, To: game.At(8, 1), Queued: true},
		{Player: 2, Verb: game.Cast, Units: []game.UnitID{3}, To: game.At(1.5, 2.5), Claim: game.Claim{Hit: 1, Behind: 15 * game.LagTick}},
	}
	if diff := cmp.Diff(want, append(s.Script(1).Due(time.Second, locate), s.Script(2).Due(time.Second, locate)...)); diff != "" {
		t.Error(diff)
	}

	lesson, _ := s.Lesson()
	lesson.Switch.Where = ""
	if diff := cmp.Diff(Lesson{
		Summary: "A summary", Text: "Before", Then: "After", Switch: Setting{Name: "lag-comp", Value: "off"},
		Length: 19 * time.Second, Look: game.At(6, 3), Ghosts: true, Graph: true, Inspector: true,
	}, lesson); diff != "" || s.Netcode()[0].Value != "300" {
		t.Errorf("its netcode is %v, and its lesson differs by %s", s.Netcode(), diff)
	}
}
