package fog

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/predict"
)

func rules(t rapid.TB, wall func(x, y int) bool) *game.Rules {
	terrain, err := game.NewTerrain(40, 30, wall)
	if err != nil {
		t.Fatal(err)
	}
	return &game.Rules{Terrain: terrain, Fog: true, Teams: [...]game.Team{0, 1, 2, 1, 2}}
}

func TestAtRestTheFogAgreesWithTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		r := rules(t, func(int, int) bool { return random.IntN(12) == 0 })
		m, seen := New(r), map[image.Point]bool{}
		for range 3 {
			v := &online.View{Player: 1}
			for id := game.UnitID(1); id < 8; id++ {
				if random.IntN(3) > 0 {
					at := predict.Vec{X: 40 * random.Float64(), Y: 30 * random.Float64()}
					v.Units = append(v.Units, online.Unit{ID: id, Player: game.Player(id % 5), Pos: at})
				}
			}
			m.Update(v)
			m.Update(v)
			for i := range 40 * 30 {
				at := image.Pt(i%40, i/40)
				want := slices.ContainsFunc(v.Units, func(u online.Unit) bool {
					return !r.Hostile(u.Player, 1) && r.Terrain.InSight(game.At(u.Pos.X, u.Pos.Y), game.At(float64(at.X)+0.5, float64(at.Y)+0.5))
				})
				seen[at] = seen[at] || want
				if !r.Terrain.Wall(at.X, at.Y) && (m.Visible(at.X, at.Y) != want || m.Explored(at.X, at.Y) != seen[at]) {
					t.Fatalf("tile %v: want visible %v and explored %v", at, want, seen[at])
				}
			}
		}
	})
}

func TestTheVersionChangesOnlyWithTheFog(t *testing.T) {
	m := New(rules(t, nil))
	v := &online.View{Player: 1, Units: []online.Unit{{ID: 1, Player: 1, Pos: predict.Vec{X: 5, Y: 5}}}}
	m.Update(v)
	version := m.Version()
	if m.Update(v); version == 0 || m.Version() != version || m.Visible(39, 29) {
		t.Errorf("the version went from %d to %d", version, m.Version())
	}
	v.Status.Result.Ending = game.OnTime
	if m.Update(v); m.Version() == version || !m.Visible(39, 29) {
		t.Error("the fog did not lift at the end")
	}
}

func TestACoreIsRememberedUntilItIsKnownToBeGone(t *testing.T) {
	site := predict.Vec{X: 30, Y: 20}
	for name, news := range map[string]online.View{
		"it dies":           {Events: []online.Event{{Kind: online.Died, Unit: 2}}},
		"its side is out":   {Status: game.Status{Out: [...]bool{2: true, 4: false}}},
		"its site is empty": {Units: []online.Unit{{ID: 1, Player: 1, Pos: site}}},
	} {
		m := New(rules(t, nil))
		m.Update(&online.View{Player: 1, Units: []online.Unit{{ID: 2, Player: 2, Kind: game.Core, Pos: site}}})
		if m.Update(&online.View{Player: 1}); len(m.Cores()) != 1 {
			t.Fatal("forgotten as soon as it was out of sight")
		}
		news.Player = 1
		m.Update(&news)
		if m.Update(&news); len(m.Cores()) != 0 {
			t.Errorf("still remembered when %s", name)
		}
	}
}
