package route

import (
	"testing"
	"time"
)

// eachMap runs bench on maps both typical and unfriendly.
func eachMap(b *testing.B, bench func(*testing.B, *Map)) {
	b.Helper()
	b.Run("open96", func(b *testing.B) { bench(b, noiseMap(seeded(1), 96, 96, 0)) })
	b.Run("blocks96", func(b *testing.B) { bench(b, blockMap(seeded(1), 96, 96)) })
	b.Run("BigGameHunters", func(b *testing.B) { bench(b, movingAIMap(b, "BigGameHunters")) })
	b.Run("blocks1024", func(b *testing.B) { bench(b, blockMap(seeded(1), 1024, 1024)) })
	b.Run("rooms1024", func(b *testing.B) { bench(b, roomMap(seeded(1), 1024, 1024, 10)) })
	b.Run("maze1024", func(b *testing.B) { bench(b, mazeMap(seeded(1), 1024, 1024, 2)) })
	b.Run("noise1024", func(b *testing.B) { bench(b, noiseMap(seeded(1), 1024, 1024, 25)) })
}

func benchTrips(m *Map, n int) (from, goals []Point) {
	r := seeded(2)
	for range n {
		a, b := randomTrip(r, m)
		from, goals = append(from, a), append(goals, b)
	}
	return from, goals
}

// reportAgainstDijkstra reports the time of an operation as a multiple of one
// search of the whole map, which depends less on the machine.
func reportAgainstDijkstra(b *testing.B, m *Map) {
	b.Helper()
	_, goals := benchTrips(m, 5)
	start := time.Now()
	for _, goal := range goals {
		wholeField(m, goal.tile())
	}
	baseline := time.Since(start).Seconds() / float64(len(goals))
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/baseline, "dijkstras/op")
}

func BenchmarkNewMap(b *testing.B) {
	eachMap(b, func(b *testing.B, m *Map) {
		b.Helper()
		for b.Loop() {
			NewMap(int(m.bounds.hi.x+1), int(m.bounds.hi.y+1), m.Wall)
		}
		reportAgainstDijkstra(b, m)
	})
}

func BenchmarkNewGoal(b *testing.B) {
	eachMap(b, func(b *testing.B, m *Map) {
		b.Helper()
		p := NewPlanner(m)
		p.budget = 0
		from, goals := benchTrips(m, 64)
		for i := 0; b.Loop(); i++ {
			p.Next(from[i%len(from)], goals[i%len(from)])
		}
		reportAgainstDijkstra(b, m)
	})
}

// BenchmarkWarmNext replays the same strides over and over, as rollbacks do.
func BenchmarkWarmNext(b *testing.B) {
	eachMap(b, func(b *testing.B, m *Map) {
		b.Helper()
		p := NewPlanner(m)
		from, goals := benchTrips(m, 16)
		var calls [][2]Point
		for range 300 {
			for i, at := range from {
				if at != goals[i] {
					calls = append(calls, [2]Point{at, goals[i]})
					from[i] = m.Slide(at, strideToward(at, p.Next(at, goals[i]), 32))
				}
			}
		}
		for i := 0; b.Loop(); i++ {
			call := calls[i%len(calls)]
			p.Next(call[0], call[1])
		}
		reportAgainstDijkstra(b, m)
	})
}

// BenchmarkReachable asks for a goal far off the map, where many tiles are about equally near.
func BenchmarkReachable(b *testing.B) {
	eachMap(b, func(b *testing.B, m *Map) {
		b.Helper()
		from, _ := benchTrips(m, 16)
		for i := 0; b.Loop(); i++ {
			m.Reachable(from[i%len(from)], Point{1 << 30, 1 << 16})
		}
		reportAgainstDijkstra(b, m)
	})
}
