package route

import (
	"fmt"
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	_ "example.com/headstart/net/nettest/seeded"
)

// Strides, in the unit of a Point, of the slowest and the fastest walker.
const (
	slowest = 10
	fastest = 90
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func noiseMap(r *rand.Rand, width, height, percent int) *Map {
	return NewMap(width, height, func(_, _ int) bool { return r.IntN(100) < percent })
}

// blockMap scatters rectangles, as a map made for play does.
func blockMap(r *rand.Rand, width, height int) *Map {
	walls := make([]bool, width*height)
	bounds := box{hi: tile{int32(width - 1), int32(height - 1)}}
	for range width * height / 150 {
		lo := tile{r.Int32N(int32(width)), r.Int32N(int32(height))}
		for t := range bounds.intersect(box{lo, lo.add(tile{r.Int32N(9), r.Int32N(9)})}).tiles() {
			walls[bounds.index(t)] = true
		}
	}
	return NewMap(width, height, func(x, y int) bool { return walls[y*width+x] })
}

// mazeMap carves a maze with no loops, whose walls are pitch tiles apart.
func mazeMap(r *rand.Rand, width, height int, pitch int32) *Map {
	open := make([]bool, width*height)
	bounds := box{hi: tile{int32(width - 1), int32(height - 1)}}
	for stack := []tile{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, mv := range r.Perm(4) {
			to := at.add(tile{offsets[mv].x * pitch, offsets[mv].y * pitch})
			if !bounds.contains(to) || open[bounds.index(to)] {
				continue
			}
			passage := box{at, at}.including(to)
			passage.hi = passage.hi.add(tile{pitch - 2, pitch - 2})
			for t := range passage.intersect(bounds).tiles() {
				open[bounds.index(t)] = true
			}
			stack = append(stack, at, to)
			break
		}
	}
	return NewMap(width, height, func(x, y int) bool { return !open[y*width+x] })
}

// roomMap is a grid of rooms, with doors one tile wide.
func roomMap(r *rand.Rand, width, height, pitch int) *Map {
	return NewMap(width, height, func(x, y int) bool {
		return (x%pitch == pitch-1 || y%pitch == pitch-1) && r.IntN(pitch) != 0
	})
}

// drawMap draws a map of any style, with an open tile.
func drawMap(t *rapid.T, maxSide int) *Map {
	r := seeded(rapid.Uint64().Draw(t, "map seed"))
	width, height := 1+r.IntN(maxSide), 1+r.IntN(maxSide)
	var m *Map
	switch r.IntN(4) {
	case 0:
		m = noiseMap(r, width, height, r.IntN(45))
	case 1:
		m = blockMap(r, width, height)
	case 2:
		m = mazeMap(r, width, height, 2+r.Int32N(4))
	default:
		m = roomMap(r, width, height, 3+r.IntN(14))
	}
	if !m.Fits(m.Nearest(Point{})) {
		t.Skip("no open tile")
	}
	return m
}

// drawPoint draws a point on or just off m, often where a walker would touch the edge of a tile.
func drawPoint(t *rapid.T, m *Map, label string) Point {
	within := rapid.OneOf(rapid.Int32Range(0, Tile-1), rapid.SampledFrom([]int32{0, 95, 96, 128, 160, 161}))
	return Point{
		rapid.Int32Range(-1, m.bounds.hi.x+1).Draw(t, label+" column")*Tile + within.Draw(t, label+" x"),
		rapid.Int32Range(-1, m.bounds.hi.y+1).Draw(t, label+" row")*Tile + within.Draw(t, label+" y"),
	}
}

func randomPlace(r *rand.Rand, m *Map) Point {
	return m.Nearest(Point{r.Int32N(m.bounds.width() * Tile), r.Int32N((m.bounds.hi.y + 1) * Tile)})
}

// randomTrip returns two connected places.
func randomTrip(r *rand.Rand, m *Map) (from, goal Point) {
	from = randomPlace(r, m)
	return from, m.Reachable(from, randomPlace(r, m))
}

func length(p Point) float64 { return math.Hypot(float64(p.X), float64(p.Y)) }

// strideToward returns a step of the given length toward to, that does not pass it.
func strideToward(from, to Point, stride float64) Point {
	way := to.sub(from)
	scale := min(1, stride/length(way))
	return Point{int32(math.Round(float64(way.X) * scale)), int32(math.Round(float64(way.Y) * scale))}
}

// journey is the record of a walk.
type journey struct {
	tiles   float64 // walked
	strides int
	turns   int // changes of heading by more than two degrees
}

// walk follows p from one place to another, and fails if the walker meets a wall or does not arrive.
func walk(p *Planner, from, goal Point, stride float64) (journey, error) {
	var j journey
	var bearing float64
	limit := int(float64(p.m.bounds.size()+4) * 2 * Tile / stride)
	for at := from; at != goal; j.strides++ {
		if j.strides > limit {
			return j, fmt.Errorf("from %v to %v: still at %v after %d strides", from, goal, at, j.strides)
		}
		next := p.Next(at, goal)
		if !p.m.Clear(at, next) || next != goal && next.sub(at).extent() <= Tile/4 {
			return j, fmt.Errorf("from %v to %v: %v is blocked or too near at %v", from, goal, next, at)
		}
		to := p.m.Slide(at, strideToward(at, next, stride))
		if !p.m.Fits(to) {
			return j, fmt.Errorf("from %v to %v: in a wall at %v", from, goal, to)
		}
		now := math.Atan2(float64(next.Y-at.Y), float64(next.X-at.X))
		if j.strides > 0 && math.Abs(math.Remainder(now-bearing, 2*math.Pi)) > 2*math.Pi/180 {
			j.turns++
		}
		j.tiles += length(to.sub(at)) / Tile
		at, bearing = to, now
	}
	return j, nil
}

// wholeField prices every tile of m exactly, by Dijkstra's search with Dial's buckets.
func wholeField(m *Map, goal tile) patch {
	p := newPatch(m.bounds)
	p.lower(goal, 0)
	ring := [3][]tile{{goal}}
	for bucket := 0; len(ring[0])+len(ring[1])+len(ring[2]) > 0; bucket = (bucket + 1) % len(ring) {
		for _, t := range ring[bucket] {
			for mv := range m.exitsOf(t).all() {
				if to, c := t.add(offsets[mv]), p.at(t)+mv.cost(); c < p.at(to) {
					p.lower(to, c)
					ring[c/straight%3] = append(ring[c/straight%3], to)
				}
			}
		}
		ring[bucket] = ring[bucket][:0]
	}
	return p
}
