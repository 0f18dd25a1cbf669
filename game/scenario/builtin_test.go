package scenario

import (
	"math"
	"math/cmplx"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
)

func forEachMap(t *testing.T, test func(*testing.T, *game.Map)) {
	t.Helper()
	for _, name := range MapNames() {
		t.Run(name, func(t *testing.T) {
			m, err := LoadMap(strings.ToUpper(name))
			if err != nil {
				t.Fatal(err)
			}
			test(t, m)
		})
	}
}

func forEachLayout(t *testing.T, test func(*testing.T, *game.Map)) {
	t.Helper()
	forEachMap(t, test)
	forEachMap(t, func(t *testing.T, m *game.Map) {
		t.Helper()
		test(t, m.For(3))
	})
}

func TestBuiltInMapIsTheSameAfterAQuarterTurn(t *testing.T) {
	forEachMap(t, func(t *testing.T, m *game.Map) {
		t.Helper()
		side, height := m.Terrain.Size()
		if side != height || side < 64 || side > 96 || len(m.Starts) != 4 || len(m.Wells) != 5 {
			t.Fatalf("%d x %d tiles, %d starts, %d wells", side, height, len(m.Starts), len(m.Wells))
		}
		for i := range side * side {
			if x, y := i%side, i/side; m.Terrain.Wall(x, y) != m.Terrain.Wall(side-1-y, x) {
				t.Fatalf("tile %d, %d differs from its image", x, y)
			}
		}
		turn := func(p game.Vec) game.Vec { return game.Vec{X: game.Fixed(side)*game.Tile - p.Y, Y: p.X} }
		for _, well := range m.Wells {
			if !slices.Contains(m.Wells, turn(well)) {
				t.Errorf("the well at %v has no image", well)
			}
		}
		if s := m.Starts; turn(s[0]) != s[2] || turn(s[2]) != s[1] || turn(s[1]) != s[3] {
			t.Errorf("starts %v do not go round as 1, 3, 2, 4", s)
		}
	})
}

// Square tiles cannot match exactly at that angle, so a wall's edge may be a tile or two out.
func TestBuiltInLayoutForThreeIsTheSameAfterAThirdOfATurn(t *testing.T) {
	forEachMap(t, func(t *testing.T, m *game.Map) {
		t.Helper()
		m = m.For(3)
		side, _ := m.Terrain.Size()
		middle := complex(float64(side)/2, float64(side)/2)
		turn := func(p game.Vec) game.Vec {
			image := middle + (complex(p.X.Tiles(), p.Y.Tiles())-middle)*cmplx.Rect(1, 2*math.Pi/3)
			return game.At(real(image), imag(image))
		}
		if len(m.Starts) != 3 || len(m.Wells) != 4 {
			t.Fatalf("%d starts, %d wells", len(m.Starts), len(m.Wells))
		}
		for _, places := range [][]game.Vec{m.Starts, m.Wells} {
			for _, p := range places {
				if !slices.ContainsFunc(places, func(q game.Vec) bool { return q.Within(game.Tile, turn(p)) }) {
					t.Errorf("%v has no image", p)
				}
			}
		}
		wallsRound := func(p game.Vec) (n int) {
			for j := range 9 {
				if m.Terrain.Wall(int(p.X/game.Tile)-1+j%3, int(p.Y/game.Tile)-1+j/3) {
					n++
				}
			}
			return n
		}
		for i := range side * side {
			p := tile{i % side, i / side}.centre()
			if here, there := wallsRound(p), wallsRound(turn(p)); max(here-there, there-here) > 6 {
				t.Errorf("%v has %d walls round it, and its image %d", p, here, there)
			}
		}
	})
}

// walkTime returns how long a Dart takes from one place to another.
func walkTime(t *testing.T, terrain *game.Terrain, from, to game.Vec) game.Tick {
	t.Helper()
	w := game.NewWorld(game.Rules{Terrain: terrain, TickRate: game.DefaultTickRate})
	dart := w.Spawn(1, game.Dart, from).ID
	for w.Step([]game.Order{{Player: 1, Verb: game.Move, Units: []game.UnitID{dart}, To: to}}); !w.Units[0].Pos.Within(game.Tile, to); w.Step(nil) {
		if !w.Units[0].Walking() {
			t.Fatalf("a Dart from %v to %v stopped at %v", from, to, w.Units[0].Pos)
		}
	}
	return w.Tick
}

func TestEveryStartOfABuiltInMapHasTheSameWalks(t *testing.T) {
	forEachLayout(t, func(t *testing.T, m *game.Map) {
		t.Helper()
		slack := game.Tick(3)
		if len(m.Starts) == 3 { // whose tiles match only roughly
			slack = game.DefaultTickRate.Ticks(time.Second / 2)
		}
		walks := make([][]game.Tick, len(m.Starts))
		for i, start := range m.Starts {
			for _, place := range slices.Concat(m.Wells, m.Starts) {
				walks[i] = append(walks[i], walkTime(t, m.Terrain, start, place))
			}
			slices.Sort(walks[i])
			if !slices.EqualFunc(walks[i], walks[0], func(a, b game.Tick) bool { return max(a-b, b-a) <= slack }) {
				t.Errorf("start %d has walks of %v ticks, and start 1 of %v", i+1, walks[i], walks[0])
			}
		}
	})
}

func TestBuiltInMapHasNoGapUnderThreeTiles(t *testing.T) {
	forEachLayout(t, func(t *testing.T, m *game.Map) {
		t.Helper()
		side, _ := m.Terrain.Size()
		roomy := map[tile]bool{} // in some 3 x 3 of ground
		for i := range side * side {
			var block []tile
			for j := range 9 {
				block = append(block, tile{i%side + j%3, i/side + j/3})
			}
			if !slices.ContainsFunc(block, func(p tile) bool { return m.Terrain.Wall(p.x, p.y) }) {
				for _, p := range block {
					roomy[p] = true
				}
			}
		}
		for i := range side * side {
			if p := (tile{i % side, i / side}); !m.Terrain.Wall(p.x, p.y) && !roomy[p] {
				t.Errorf("tile %v is in a crevice", p)
			}
		}
	})
}
