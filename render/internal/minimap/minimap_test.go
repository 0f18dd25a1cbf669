package minimap

import (
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// halfWalled returns a terrain whose lower half is wall.
func halfWalled(tb testing.TB, width, height int) *game.Terrain {
	tb.Helper()
	terrain, err := game.NewTerrain(width, height, func(_, y int) bool { return y >= height/2 })
	if err != nil {
		tb.Fatal(err)
	}
	return terrain
}

func TestAMapKeepsItsShapeAndAClickBesideItLandsOnItsEdge(t *testing.T) {
	p := Fit(halfWalled(t, 80, 40), pixel.Box(10, 10, 160, 160))
	if want := pixel.Box(10, 50, 160, 80); p.Rect != want {
		t.Errorf("covers %v, want %v", p.Rect, want)
	}
	if got, want := p.ToMap(pixel.Pt(50, 12)), (predict.Vec{X: 20}); got != want {
		t.Errorf("lands on %v, want %v", got, want)
	}
}

func TestALargeMapShowsWallsAndFogInBoundedCells(t *testing.T) {
	rules := &game.Rules{Terrain: halfWalled(t, 512, 512), Fog: true}
	f, g := fog.New(rules), newGround(rules.Terrain)
	f.Update(&online.View{Player: 1, Rules: rules, Units: []online.Unit{{ID: 1, Player: 1, Pos: predict.Vec{X: 30, Y: 30}}}})
	g.shade(f)
	seen, unseen, walled := g.pixels.RGBAAt(30/g.step, 30/g.step), g.pixels.RGBAAt(100, 10), g.pixels.RGBAAt(100, 150)
	if g.pixels.Rect.Dx() > mostCells || seen.B <= unseen.B || walled.B <= unseen.B {
		t.Errorf("%v cells: seen %v, unseen %v, wall %v", g.pixels.Rect.Size(), seen, unseen, walled)
	}
}

func TestTheRouteShownIsOfTheSelectedWalkerWithFarthestToGo(t *testing.T) {
	s := Scene{Selection: &selection.Selection{}, View: &online.View{Rules: &game.Rules{}, Player: 1, Units: []online.Unit{
		{ID: 1, Player: 1, Walking: true, Destination: predict.Vec{X: 5}},
		{ID: 2, Player: 1, Walking: true, Destination: predict.Vec{X: 9}},
		{ID: 3, Player: 1, Destination: predict.Vec{X: 20}},
		{ID: 4, Player: 2, Walking: true, Destination: predict.Vec{X: 30}},
	}}}
	if u := s.straggler(); u != nil {
		t.Errorf("with nothing selected, shows the route of unit %d", u.ID)
	}
	s.Selection.All(s.View)
	if u := s.straggler(); u == nil || u.ID != 2 {
		t.Errorf("shows the route of %+v, want unit 2", u)
	}
}

func BenchmarkShadeALargeMap(b *testing.B) {
	rules := &game.Rules{Terrain: halfWalled(b, 512, 512), Fog: true}
	f, g := fog.New(rules), newGround(rules.Terrain)
	for b.Loop() {
		g.shade(f)
	}
}
