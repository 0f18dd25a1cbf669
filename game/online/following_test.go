package online

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// BenchmarkRoute is what following by the route adds to a frame, for 4,000 units that
// are spread over a map, with so many ticks between two snapshots.
func BenchmarkRoute(b *testing.B) {
	for _, ticks := range []predict.Tick{1, 6, 30} {
		b.Run(fmt.Sprint(ticks, "-ticks"), func(b *testing.B) {
			board, err := scenario.LoadMap(scenario.MapNames()[0])
			if err != nil {
				b.Fatal(err)
			}
			terrain, random := board.Terrain, rand.New(rand.NewPCG(1, 1))
			width, height := terrain.Size()
			anywhere := func() game.Vec {
				return terrain.Nearest(game.At(random.Float64()*float64(width), random.Float64()*float64(height)))
			}
			v := viewer{play: &play{schema: &schema{rules: &game.Rules{Terrain: terrain}}}}
			var poses [4000][2]replicate.Pose
			for i := range poses {
				var way []predict.Vec
				length := 0.0
				for j, corner := range terrain.Way(nil, anywhere(), board.Starts[i%len(board.Starts)]) {
					way = append(way, tiles(corner))
					length += way[j].Sub(way[max(j-1, 0)]).Len()
				}
				share := random.Float64()
				poses[i] = [2]replicate.Pose{{Pos: predict.Along(way, share)}, {Tick: ticks, Pos: predict.Along(way, share+0.15*float64(ticks)/length)}}
				v.view.Units = append(v.view.Units, Unit{Pos: poses[i][0].Pos})
			}
			var f client.Figure
			for b.Loop() {
				for i := range poses {
					v.route(&f, &poses[i][0], &poses[i][1], 0.5)
				}
				v.keepOutOfWalls()
			}
		})
	}
}
