package endtoend

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

var followings = map[string]online.Following{
	"linear": online.Linear, "spline": online.Spline, "route": online.Route, "reckon": online.Reckon,
}

var lossy = setup{link: link.Conditions{RTT: 150 * ms, Jitter: 10 * ms, Loss: 0.05}}

// column is so many units of player 1, 3 tiles apart, and one of player 2 to watch them.
func column(kind game.Kind, n game.UnitID) string {
	var groups strings.Builder
	for i := range n {
		fmt.Fprintf(&groups, "{ player = 1, kind = '%s', at = [10, %d] },\n", game.BuiltinKinds().Stats(kind).Name, 5+3*i)
	}
	return fmt.Sprintf("group = [\n%s{ player = 2, kind = 'dart', at = [120, 120] }]", &groups)
}

func TestALeapIsDrawnInPlaceFromFewSnapshots(t *testing.T) {
	const hoppers = 40
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, column(game.Hopper, hoppers), synced(host.Sync{SnapshotRate: 5}))
		owner, p := m.join(setup{fps: 10}), m.join(lossy)
		m.run(2 * time.Second)
		var films []*film
		for _, id := range span(1, hoppers) {
			films = append(films, p.film(id))
			owner.move(20, owner.view.Find(id).Pos.Y, id)
			m.run(430 * ms)
			owner.cast(id, predict.Vec{X: 30, Y: owner.view.Find(id).Pos.Y})
		}
		m.run(2 * time.Second)

		var errors samples
		for _, leap := range m.truth.casts() {
			f, start, end := films[leap.Caster-1], float64(leap.Since-1), float64(leap.Lands(&game.Rules{TickRate: rate}))
			for point, height := range map[float64]float64{start: 0, (start + end) / 2: 1, end: 0} {
				s := f.nearest(point)
				truth, _ := m.truth.place(f.id, s.tick)
				errors = append(errors, max(s.Pos.Sub(truth).Len(), math.Abs(s.Height-height)))
			}
		}
		t.Logf("figure: take-off, apex and landing are off by %.3f tiles at most; p95 %.3f", errors.percentile(100), errors.percentile(95))
		equal(t, "points", len(errors), 3*hoppers)
		// Several snapshots lost in a row can outlast any buffer.
		atMost(t, "error", errors.percentile(95), 0.1)
		p.wantExact()
	})
}

// hairpins has bends, and a last wall to keep the bot away. An ally is never out of sight.
func hairpins(t *testing.T) game.Map {
	t.Helper()
	terrain := newTerrain(t, 70, 12, func(x, y int) bool {
		return x == 55 || x >= 14 && x < 44 && x%3 == 2 && (x%2 == 0 && y < 7 || x%2 == 1 && y > 4)
	})
	return game.Map{Terrain: terrain, Starts: []game.Vec{game.At(3, 9), game.At(51, 3), game.At(66, 6)}}
}

func TestNoUnitIsDrawnInAWallByDefault(t *testing.T) {
	rates := []int{1, 2, 3, 5, 10, 15, 30}
	if testing.Short() {
		rates = rates[:1]
	}
	for _, snapshots := range rates {
		t.Run(fmt.Sprint(snapshots, " snapshots"), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				ground := hairpins(t)
				m := newSkirmish(t, skirmish(ground, 1, 1, 2), synced(host.Sync{SnapshotRate: snapshots}))
				owner, ally := m.join(lossy), m.join(lossy)
				tuning := owner.Tuning()
				tuning.Split = true // so it is drawn with prediction off too
				owner.SetTuning(tuning)
				inside := map[string]int{}
				look := func(name string, v *online.View) {
					for _, u := range v.Units {
						if !ground.Terrain.Fits(place(u.Pos)) {
							inside[name]++
						}
					}
				}
				m.run(3 * time.Second)
				owner.onFrame = func(v *online.View) { look("predicted", v); look("unpredicted", v.Unpredicted) }
				ally.onFrame = func(v *online.View) { look("followed", v) }
				dart := owner.dart()
				for i, x := range []float64{46, 8, 46, 46} {
					if i > 0 { // the ally extrapolates, and the owner is corrected
						owner.link.Cut(700 * ms)
						ally.link.Cut(1200 * ms)
					}
					owner.move(x, 6, dart, dart+1, dart+2)
					m.run(4 * time.Second)
				}
				atLeast(t, "how far east it gets", m.truth.unit(dart).Pos.X.Tiles(), 20)
				equal(t, "units drawn in a wall", fmt.Sprint(inside), "map[]")
			})
		})
	}
}

func TestFollowingTheRouteKeepsAUnitOutOfTheWalls(t *testing.T) {
	if testing.Short() {
		t.Skip("plays six matches of a minute")
	}
	ground := hairpins(t)
	walk := func(snapshots int, s setup, following online.Following) (inside int, errors samples) {
		synctest.Test(t, func(t *testing.T) {
			m := newSkirmish(t, skirmish(ground, 1, 1, 2), synced(host.Sync{SnapshotRate: snapshots}))
			owner, p := m.join(setup{fps: 10}), m.join(s)
			p.SetFollowing(following)
			m.run(3 * time.Second)
			var films []*film
			for _, u := range owner.view.Units {
				if u.Player == 1 && u.Kind == game.Dart {
					films = append(films, p.film(u.ID))
				}
			}
			for _, x := range []float64{46, 8, 46} {
				for i, f := range films {
					owner.move(x, float64(4+2*i), f.id)
					m.run(730 * ms)
				}
				m.run(14 * time.Second)
			}
			for _, f := range films {
				atLeast(t, "how far east it gets", p.view.Find(f.id).Pos.X, 44)
				errors = append(errors, f.errors()...)
				for _, s := range f.shots {
					if !ground.Terrain.Fits(place(s.Pos)) {
						inside++
					}
				}
			}
		})
		return inside, errors
	}
	for snapshots, s := range map[int]setup{30: lossy, 5: lossy, 2: clean(150 * ms)} {
		linear, linearErrors := walk(snapshots, s, online.Linear)
		route, routeErrors := walk(snapshots, s, online.Route)
		t.Logf("figure: at %d snapshots, frames in a wall, of %d: linear %d, route %d; error p90: linear %.3f, route %.3f tiles",
			snapshots, len(routeErrors), linear, route, linearErrors.percentile(90), routeErrors.percentile(90))
		equal(t, "frames in a wall, by the route", route, 0)
		if snapshots == 30 { // the two matches do not lose the same packets
			atMost(t, "the route's error", routeErrors.percentile(90), 1.1*linearErrors.percentile(90))
			continue
		}
		atLeast(t, "frames in a wall, by straight lines", linear, 1)
		if snapshots == 2 { // so it goes round the corners, and is not merely pushed out of them
			atMost(t, "the route's error", routeErrors.percentile(90), 0.9*linearErrors.percentile(90))
		}
	}
}

// wheel has the rival of pair run round a small circle, always turning.
func wheel() string {
	const steps = 13
	var orders strings.Builder
	for i := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		fmt.Fprintf(&orders, "{ time = %.1f, every = 1.3, group = 'rival', do = 'move', to = [%.2f, %.2f] },\n",
			float64(i)/10, 10.5+1.3*cos, 90.5+1.3*sin)
	}
	return fmt.Sprintf("%sorder = [\n%s]", pair, &orders)
}

// With more snapshots than these nearly every key arrives, and the two come out alike.
func TestASplineFollowsATurnMoreCloselyThanStraightLines(t *testing.T) {
	follow := func(following online.Following) (mean float64) {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, wheel(), synced(host.Sync{SnapshotRate: 3}))
			p := m.join(clean(150 * ms))
			p.SetFollowing(following)
			m.run(2 * time.Second)
			unit := p.film(rival)
			m.run(6 * time.Second)
			mean = unit.errors().mean()
		})
		return mean
	}
	linear, spline := follow(online.Linear), follow(online.Spline)
	t.Logf("figure: mean error on a circle at 3 snapshots: linear %.3f, spline %.3f tiles", linear, spline)
	atMost(t, "the spline's error", spline, 0.75*linear)
}

func TestSwitchingModesInPlayNeverTurnsTimeOrAUnitBack(t *testing.T) {
	for _, snapshots := range []int{30, 5} {
		t.Run(fmt.Sprint(snapshots), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, race, synced(host.Sync{SnapshotRate: snapshots}))
				p := m.join(rough(300 * ms))
				m.run(2 * time.Second)
				other, shown := p.film(rival), p.tape()
				// Every way of following comes after every other.
				const l, s, r, d = online.Linear, online.Spline, online.Route, online.Reckon
				for i, way := range []online.Following{l, s, l, r, l, d, s, r, s, d, r, d, l, d, l, d} {
					p.SetFollowing(way)
					p.SetMending(predict.Mending(i % 4))
					p.SetPrediction(i%3 != 2)
					m.run([]time.Duration{20 * ms, 2 * time.Second, 300 * ms}[i%3])
					equal(t, "following", p.view.Following, way)
				}
				for i, s := range other.shots[1:] {
					atLeast(t, "drawn tick", s.tick, other.shots[i].tick)
				}
				atMost(t, "longest retreat", other.longestRetreat(), 0.01)
				atMost(t, "longest step", other.longestStep(), 0.25)
				equal(t, "teleports", len(shown.events[online.Teleported]), 0)
				check(t, p.Err())
			})
		})
	}
}

func TestSixtyTicksAndTenSnapshotsPlayAsWell(t *testing.T) {
	const zigzag = pair + `order = [
  { time = 1, every = 3, group = "rival", do = "move", to = [120, 30] },
  { time = 2.5, every = 3, group = "rival", do = "move", to = [60, 125] },
]`
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, zigzag, synced(host.Sync{TickRate: 60, SnapshotRate: 10}))
		p := m.join(rough(150 * ms))
		m.run(2 * time.Second)
		own, other := p.film(scout), p.film(rival)
		var ages samples
		p.onFrame = func(v *online.View) { ages = append(ages, (float64(m.truth.tick())+0.5-v.RemoteTick)/60) }
		for i := range 24 {
			p.move(120, float64(5+i%2*50), scout)
			m.run(1003 * ms)
			equal(t, "frames to respond", p.view.Stats.ResponseFrames, 1)
		}
		ownError := own.errors().percentile(95)
		between(t, "speed", p.view.Find(scout).Speed, 0.95*dartSpeed, 1.05*dartSpeed)
		m.run(48 * time.Second) // or one lost turn would be a whole percent of the frames
		otherError := other.errors().percentile(99)
		t.Logf("figure: own error p95 %.3f, remote error p99 %.3f tiles, median remote age %.3f s", ownError, otherError, ages.percentile(50))
		equal(t, "first frame to move", own.firstMove(), 1)
		atMost(t, "own error", ownError, 0.1)
		atMost(t, "remote error, p95", other.errors().percentile(95), 0.125)
		atMost(t, "remote error, p99", otherError, 0.4)
		atMost(t, "median remote age", ages.percentile(50), 0.375)
	})
}
