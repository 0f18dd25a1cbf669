package route

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// slowPasses tests the line from a to b against every wall in turn, grown by
// half, with the separating axis theorem.
func slowPasses(m *Map, a, b Point, half int32) bool {
	for t := range (box{tile{-3, -3}, m.bounds.hi.add(tile{3, 3})}).tiles() {
		if !m.Wall(int(t.x), int(t.y)) {
			continue
		}
		c, reach, way := t.centre(), Tile/2+half, b.sub(a)
		side := way.cross(c.sub(a))
		apart := max(a.X, b.X) <= c.X-reach || min(a.X, b.X) >= c.X+reach ||
			max(a.Y, b.Y) <= c.Y-reach || min(a.Y, b.Y) >= c.Y+reach ||
			a != b && max(side, -side) >= int64(reach)*int64(abs(way.X)+abs(way.Y))
		if !apart {
			return false
		}
	}
	return true
}

// slowNearest returns the squared distance from p to the nearest place that fits
// in an admitted tile. On each axis, such a place is level with p or touches a wall.
func slowNearest(m *Map, p Point, admit func(tile) bool) uint64 {
	least := uint64(math.MaxUint64)
	for t := range m.bounds.tiles() {
		c := t.centre()
		for _, x := range []int32{p.X, c.X - leeway, c.X + leeway} {
			for _, y := range []int32{p.Y, c.Y - leeway, c.Y + leeway} {
				if q := (Point{x, y}); m.Fits(q) && admit(q.tile()) {
					least = min(least, q.gap(p))
				}
			}
		}
	}
	return least
}

func TestWallsAreAsGivenAndSurroundTheMap(t *testing.T) {
	wall := func(x, y int) bool { return (x*3+y*5)%7 < 2 }
	m := NewMap(9, 5, wall)
	for _, x := range []int{math.MinInt, -1, 0, 1, 4, 8, 9, math.MaxInt} {
		for y := -1; y <= 5; y++ {
			if want := x < 0 || x >= 9 || y < 0 || y >= 5 || wall(x, y); m.Wall(x, y) != want {
				t.Errorf("Wall(%d, %d) = %v", x, y, !want)
			}
		}
	}
}

func TestLinesAgreeWithTestingEveryWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 20)
		for range 20 {
			a, b := drawPoint(t, m, "a"), drawPoint(t, m, "b")
			if rapid.Bool().Draw(t, "both fit") {
				a, b = m.Nearest(a), m.Nearest(b)
			}
			if want := slowPasses(m, a, a, Clearance); m.Fits(a) != want {
				t.Fatalf("Fits(%v) = %v", a, !want)
			}
			if want := slowPasses(m, a, b, Clearance); m.Clear(a, b) != want || m.Clear(b, a) != want {
				t.Fatalf("Clear between %v and %v is not %v both ways", a, b, want)
			}
			if want := slowPasses(m, a, b, 1); m.Sees(a, b) != want || m.Sees(b, a) != want {
				t.Fatalf("Sees between %v and %v is not %v both ways", a, b, want)
			}
		}
	})
}

func TestNothingSlipsBetweenDiagonalWalls(t *testing.T) {
	m := NewMap(2, 2, func(x, y int) bool { return x != y })
	a, b := tile{0, 0}.centre(), tile{1, 1}.centre()
	if m.Sees(a, b) || m.Clear(a, b) {
		t.Error("a line passes between the walls")
	}
	corner := a.add(Point{leeway, leeway})
	if got := m.Slide(corner, Point{Tile / 2, Tile / 2}); got != corner {
		t.Errorf("slid from %v to %v", corner, got)
	}
	if got := NewPlanner(m).Next(a, b); got != b {
		t.Errorf("Next = %v, want the unreachable goal itself", got)
	}
}

func TestSlideAgreesWithCreepingAlongEachAxis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 8)
		creep := func(p, step Point) Point {
			unit := Point{sign(step.X), sign(step.Y)}
			for n := step.extent(); n > 0 && m.Fits(p.add(unit)); n-- {
				p = p.add(unit)
			}
			return p
		}
		p, lengths := m.Nearest(drawPoint(t, m, "start")), rapid.Int32Range(-Tile/2, Tile/2)
		for range 30 {
			across, down := Point{X: lengths.Draw(t, "dx")}, Point{Y: lengths.Draw(t, "dy")}
			want, got := p.add(across).add(down), m.Slide(p, across.add(down))
			a, b := creep(creep(p, across), down), creep(creep(p, down), across)
			if m.Clear(p, want) {
				a, b = want, want
			}
			if got != a && got != b || got.gap(want) != min(a.gap(want), b.gap(want)) {
				t.Fatalf("from %v toward %v: got %v, want the better of %v and %v", p, want, got, a, b)
			}
			p = got
		}
	})
}

func TestNearestAndReachableFindTheNearestPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := drawMap(t, 24)
		from, goal := m.Nearest(drawPoint(t, m, "from")), drawPoint(t, m, "goal")
		if rapid.Bool().Draw(t, "far off") {
			goal = Point{rapid.Int32().Draw(t, "x"), rapid.Int32().Draw(t, "y")}
		}
		if got := m.Nearest(goal); !m.Fits(got) || got.gap(goal) != slowNearest(m, goal, m.bounds.contains) {
			t.Fatalf("Nearest(%v) = %v", goal, got)
		}
		costs := wholeField(m, from.tile())
		connected := func(u tile) bool { return costs.at(u) != unreached }
		got := m.Reachable(from, goal)
		if !m.Fits(got) || !connected(got.tile()) || got.gap(goal) != slowNearest(m, goal, connected) {
			t.Fatalf("Reachable(%v, %v) = %v", from, goal, got)
		}
	})
}

func TestSolidMapClampsPoints(t *testing.T) {
	m := NewMap(3, 3, func(_, _ int) bool { return true })
	p, want := Point{-5000, 300}, Point{Clearance, 300}
	if nearest, reachable := m.Nearest(p), m.Reachable(p, Point{}); nearest != want || reachable != want {
		t.Errorf("Nearest = %v and Reachable = %v, want %v", nearest, reachable, want)
	}
}
