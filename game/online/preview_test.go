package online

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/lobby"
)

// walledMap returns a square map with every start and well that there can be, near its far corner.
func walledMap(side int, wall func(x, y int) bool) *game.Map {
	corner := []game.Vec{game.At(float64(side)-0.5, float64(side)-0.5)}
	return &game.Map{
		Name: "mine", Terrain: must(game.NewTerrain(side, side, wall)),
		Starts: slices.Repeat(corner, int(game.MaxPlayers)), Wells: slices.Repeat(corner, game.MaxWells),
	}
}

func TestAGuestSeesEveryLayoutOfASmallMapAsItIs(t *testing.T) {
	m := walledMap(previewSide, func(x, y int) bool { return (x*x+y)%7 == 1 })
	for starts := 3; starts >= 2; starts-- {
		layout := walledMap(previewSide, func(x, y int) bool { return (x+y)%starts == 1 })
		layout.Starts, m.Layouts = layout.Starts[:starts], append(m.Layouts, layout)
	}
	setting := mapSetting([]*game.Map{m})
	check((&lobby.Rules{Players: 1, Settings: []lobby.Setting{setting}}).Validate()) // no preview is larger
	if got := Preview("mine", setting.Detail(0)); !reflect.DeepEqual(got, m) {
		t.Errorf("got %+v", got)
	}
}

func TestALargeMapIsPreviewedAtASmallerScale(t *testing.T) {
	got := Preview("mine", encodePreview(walledMap(game.MaxMapSide, func(x, _ int) bool { return x < game.MaxMapSide/4 })))
	side, _ := got.Terrain.Size()
	if side > previewSide || !got.Terrain.Wall(side/4-1, 9) || got.Terrain.Wall(side/4+1, 9) || !got.Wells[0].Within(2*game.Tile, game.At(float64(side), float64(side))) {
		t.Errorf("it is %d wide, with wells at %v", side, got.Wells)
	}
}

func TestOnlyAMapThatIsNotBuiltInIsSent(t *testing.T) {
	builtIn, namesake := must(scenario.LoadMap("citadel")), walledMap(20, nil)
	namesake.Name = "pinwheel"
	setting := mapSetting([]*game.Map{builtIn, namesake})
	if len(setting.Detail(0)) != 0 || Preview("citadel", nil).Terrain != builtIn.Terrain {
		t.Errorf("a built-in map takes %d bytes, or is not found", len(setting.Detail(0)))
	}
	if side, _ := Preview("pinwheel", setting.Detail(1)).Terrain.Size(); side != 20 {
		t.Errorf("a map with a built-in's name is shown %d wide", side)
	}
}

func TestAPreviewThatMakesNoSenseShowsNothing(t *testing.T) {
	const sound = `{"width":9,"height":9}`
	for _, detail := range []string{
		"", "{", "[]", `[{"width":97,"height":9}]`, `[{"width":0,"height":9}]`, `[{"width":9,"height":9,"wells":[{"X":-1}]}]`,
		"[" + strings.Repeat(sound+",", 3) + sound + "]",
	} {
		if m := Preview("mine", []byte(detail)); m != nil {
			t.Errorf("%s shows %+v", detail, m)
		}
	}
}

func FuzzPreview(f *testing.F) {
	f.Add(encodePreview(walledMap(9, func(x, y int) bool { return x == y })))
	f.Fuzz(func(t *testing.T, detail []byte) {
		if m := Preview("mine", detail); m != nil && len(encodePreview(m)) > lobby.MaxDetail {
			t.Errorf("%+v is larger than any preview", m)
		}
	})
}
