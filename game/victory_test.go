package game

import "testing"

var (
	corners  = []Vec{At(10, 10), At(110, 110), At(110, 10), At(10, 110)}
	triangle = []Vec{At(10, 10), At(110, 10), At(60, 97)}
)

func matchOn(t *testing.T, m Map, teams ...Team) *World {
	t.Helper()
	w, err := NewMatch(Setup{Map: &m, Teams: teams})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func wellsInARow(n int) (wells []Vec) {
	for i := range n {
		wells = append(wells, At(25+10*float64(i), 64))
	}
	return wells
}

func TestTheTargetFollowsTheWellsAndTheTeams(t *testing.T) {
	for _, c := range []struct {
		wells int
		teams []Team
		want  Score
	}{
		{5, []Team{1, 2}, DefaultTarget},
		{5, []Team{4, 2, 4, 2}, DefaultTarget},
		{1, []Team{1, 2}, 200},
		{MaxWells, []Team{1, 2}, 1600},
		{4, []Team{1, 2, 3}, 530},
		{5, []Team{1, 2, 3, 4}, 500},
	} {
		w := matchOn(t, Map{Terrain: openWorld(t).Rules.Terrain, Starts: corners, Wells: wellsInARow(c.wells)}, c.teams...)
		w.scores[2], w.wells[0].Owner = c.want-3, 2
		for !w.Result().Over() {
			w.Step(nil)
		}
		if r := w.Result(); r.Ending != OnPoints || w.scores[2] != c.want {
			t.Errorf("%d wells for %v: %+v at %d points, want %d", c.wells, c.teams, r, w.scores[2], c.want)
		}
	}
}

func TestAMatchWithNoWellsIsNotWonOnPoints(t *testing.T) {
	w := matchOn(t, Map{Terrain: openWorld(t).Rules.Terrain, Starts: corners}, 1, 2, 3)
	if run(w, TimeLimit); w.Result().Ending != OnTime || w.Result().Winner != 0 {
		t.Errorf("the result is %+v", w.Result())
	}
}

func TestAMatchIsPlayedOnTheLayoutForItsPlayers(t *testing.T) {
	terrain := openWorld(t).Rules.Terrain
	m := Map{Terrain: terrain, Starts: corners, Wells: wellsInARow(5), Layouts: []*Map{{Terrain: terrain, Starts: triangle, Wells: wellsInARow(3)}}}
	for players, want := range map[int]*Map{2: &m, 3: m.Layouts[0], 4: &m} {
		if r := matchOn(t, m, []Team{1, 2, 3, 4}[:players]...).Rules; r.Starts[1] != want.Starts[1] || len(r.Wells) != len(want.Wells) {
			t.Errorf("%d players start at %v, with %d wells", players, r.Starts, len(r.Wells))
		}
	}
}
