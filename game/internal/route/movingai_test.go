package route

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The maps and optimal lengths are from N. R. Sturtevant, "Benchmarks for
// Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012.
const movingAIDir = "../../../../shared/data/movingai"

var everyRoute = flag.Bool("every-route", false, "walk every Moving AI route instead of a sample")

func readMovingAI(tb testing.TB, name string) []string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(movingAIDir, name))
	if errors.Is(err, fs.ErrNotExist) {
		tb.Skipf("the Moving AI benchmarks are not in %s", movingAIDir)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n")
}

func movingAIMap(tb testing.TB, name string) *Map {
	tb.Helper()
	rows := readMovingAI(tb, name+".map")[4:]
	return NewMap(len(rows[0]), len(rows), func(x, y int) bool { return !strings.ContainsRune(".GS", rune(rows[y][x])) })
}

func TestRoutesAreNearThePublishedOptimum(t *testing.T) {
	const sample, allowed = 150, 1.05
	for _, name := range []string{"arena", "den312d", "BigGameHunters"} {
		t.Run(name, func(t *testing.T) {
			p, lines := NewPlanner(movingAIMap(t, name)), readMovingAI(t, name+".map.scen")[1:]
			picks := seeded(1).Perm(len(lines))
			if !*everyRoute {
				picks = picks[:min(sample, len(picks))]
			}
			var worst, walked, optimal, turns float64
			for _, i := range picks {
				var from, goal tile
				var optimum float64
				route := strings.Join(strings.Fields(lines[i])[4:], " ")
				if _, err := fmt.Sscan(route, &from.x, &from.y, &goal.x, &goal.y, &optimum); err != nil {
					t.Fatalf("route %q: %v", route, err)
				}
				for _, stride := range []float64{slowest, 32, fastest} {
					j, err := walk(p, from.centre(), goal.centre(), stride)
					if err != nil {
						t.Fatal(err)
					}
					if j.tiles > allowed*optimum {
						t.Errorf("route %q, stride %v: walked %.2f tiles", route, stride, j.tiles)
					}
					worst = max(worst, j.tiles/optimum)
					walked, optimal, turns = walked+j.tiles, optimal+optimum, turns+float64(j.turns)
				}
			}
			t.Logf("%d routes: worst %.3f of the optimum, overall %.3f, a turn every %.1f tiles",
				len(picks), worst, walked/optimal, walked/turns)
		})
	}
}
