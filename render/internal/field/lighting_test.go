package field

import (
	"image"
	"math"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/fog"
)

func TestGroundDimsGraduallyAndStaysBrighterThanTheUnexplored(t *testing.T) {
	terrain, err := game.NewTerrain(64, 64, nil)
	if err != nil {
		t.Fatal(err)
	}
	mist, land, now := fog.New(&game.Rules{Terrain: terrain, Fog: true}), image.Rect(0, 0, 64, 64), time.Unix(1, 0)
	var l lighting
	mist.Update(&online.View{Rules: &game.Rules{}, Player: 1, Units: []online.Unit{{ID: 1, Player: 1, Pos: predict.Vec{X: 20, Y: 20}}}})
	if l.update(mist, land, land, now); l.tile(20, 20) != 1 {
		t.Errorf("in sight, the light is %v", l.tile(20, 20))
	}
	mist.Update(&online.View{Rules: &game.Rules{}, Player: 1})
	if l.update(mist, land, land.Add(image.Pt(3, 2)), now.Add(fogFade)); l.tile(20, 20) >= 1 || l.tile(20, 20) < exploredLight+0.1 {
		t.Errorf("part-way, the light is %v", l.tile(20, 20))
	}
	if l.update(mist, land, land, now.Add(time.Minute)); math.Abs(l.tile(20, 20)-exploredLight) > 1e-6 || l.tile(50, 50) >= l.tile(20, 20) {
		t.Errorf("explored is %v and unexplored %v", l.tile(20, 20), l.tile(50, 50))
	}
}
