package scenario

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/headstart/game"
	_ "example.com/headstart/net/nettest/seeded"
)

// sample uses every key, and is laid out as programs write it.
const sample = `name = "Measured"
map = "open"
combat = false
fog = true

[[group]]
name = "probe"
player = 3
kind = "dart"
at = [4.5, 4.5]

[[group]]
name = "squad"
player = 1
kind = "dart"
count = 3
at = [32, 55.0]
hull = 5000

[[order]]
time = 4
group = "probe"
do = "move"
to = [7.5, 4.5]

[[order]]
time = 1.5
every = 8.0
group = "squad"
do = "attack-move"
target = "probe"
`

func mustParse(t rapid.TB, text string) *Scenario {
	t.Helper()
	s, err := Parse("test.toml", []byte(text), game.BuiltinKinds())
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWorldHoldsWhatTheFileLists(t *testing.T) {
	s := mustParse(t, sample)
	if s.Name() != "Measured" || !s.fog || s.combat {
		t.Errorf("name %q, fog %t, combat %t", s.Name(), s.fog, s.combat)
	}
	if got := s.Players(); !slices.Equal(got, []game.Player{1, 3}) {
		t.Errorf("players = %v, want 1 and 3", got)
	}
	world := s.NewWorld(60)
	if world.Rules.TickRate != 60 {
		t.Errorf("tick rate = %d, want 60", world.Rules.TickRate)
	}
	type unit struct {
		ID     game.UnitID
		Player game.Player
		Hull   game.Health
		Pos    game.Vec
	}
	var got []unit
	for _, u := range world.Units {
		got = append(got, unit{u.ID, u.Player, u.Hull, u.Pos})
	}
	want := []unit{
		{1, 3, game.BuiltinKinds().Stats(game.Dart).Hull, game.At(4.5, 4.5)},
		{2, 1, 5000, game.At(31.5, 54.5)},
		{3, 1, 5000, game.At(32.5, 54.5)},
		{4, 1, 5000, game.At(31.5, 55.5)},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSettingsHaveDefaults(t *testing.T) {
	s := mustParse(t, "")
	width, height := s.terrain.Size()
	if s.Name() != "test" || s.fog || !s.combat || width != 128 || height != 128 {
		t.Errorf("name %q, fog %t, combat %t on a map of %d x %d", s.Name(), s.fog, s.combat, width, height)
	}
}

func TestBlockIsCentredAndFilledRowByRow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 900).Draw(t, "count")
		x, y := rapid.Float64Range(16, 112).Draw(t, "x"), rapid.Float64Range(16, 112).Draw(t, "y")
		text := fmt.Sprintf(`group = [{player = 1, kind = "dart", count = %d, at = [%v, %v]}]`, count, x, y)
		units := mustParse(t, text).NewWorld(game.DefaultTickRate).Units
		if len(units) != count {
			t.Fatalf("%d units, want %d", len(units), count)
		}
		near, far := units[0].Pos, units[0].Pos
		for i, u := range units[1:] {
			before := units[i].Pos
			if u.Pos != before.Add(game.At(1, 0)) && u.Pos != (game.Vec{X: near.X, Y: before.Y + game.Tile}) {
				t.Fatalf("unit %d at %v follows one at %v", u.ID, u.Pos, before)
			}
			far = game.Vec{X: max(far.X, u.Pos.X), Y: u.Pos.Y}
		}
		if centre := near.Add(far).Scale(1, 2); centre != game.At(x, y) {
			t.Errorf("centre = %v, want %v", centre, game.At(x, y))
		}
		if size := far.Sub(near); size.X != size.Y && size.X != size.Y+game.Tile {
			t.Errorf("a block of %v is not square", size)
		}
	})
}
