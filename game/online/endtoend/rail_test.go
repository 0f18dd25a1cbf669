package endtoend

import (
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// gallery is a square of lanes, so many tiles apart. In each, a Lancer watches a
// Dart run up and down, 7 tiles away and for leg seconds each way. Lancers have the
// odd numbers, and each one's runner has the next.
func gallery(side, gap int, leg float64) string {
	var groups, orders strings.Builder
	for i := range side * side {
		x, y, reach, start := 5+i%side*gap, float64(12+i/side*gap), leg*dartSpeed/2, 0.5+float64(i)*0.137
		fmt.Fprintf(&groups, "{ player = 1, kind = 'lancer', at = [%d, %g] },\n", x, y)
		fmt.Fprintf(&groups, "{ name = 'r%d', player = 2, kind = 'dart', at = [%d, %g], hull = 9000 },\n", i, x+7, y-reach)
		for way, to := range []float64{y + reach, y - reach} {
			fmt.Fprintf(&orders, "{ time = %.3f, every = %g, group = 'r%d', do = 'move', to = [%d, %g] },\n",
				start+float64(way)*leg, 2*leg, i, x+7, to)
		}
	}
	return fmt.Sprintf("group = [\n%s]\norder = [\n%s]", &groups, &orders)
}

func TestRailsAimedAtADrawnRunnerHitOnlyWithLagCompensation(t *testing.T) {
	const shots = 216
	for name, c := range map[string]struct {
		sync        host.Sync
		choose      func(*online.Client)
		least, most float64
	}{
		"on":                     {least: 0.98, most: 1},
		"60 ticks, 10 snapshots": {sync: host.Sync{TickRate: 60, SnapshotRate: 10}, least: 0.98, most: 1},
		"prediction off":         {choose: func(c *online.Client) { c.SetPrediction(false) }, least: 0.98, most: 1},
		"off":                    {sync: host.Sync{NoLagComp: true}, most: 1.0 / 3},
		"dead reckoning":         {choose: func(c *online.Client) { c.SetFollowing(online.Reckon) }, most: 1.0 / 3},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name != "on" {
				t.Skip("plays minutes of a match")
			}
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, gallery(6, 20, 3.6), synced(c.sync))
				p := m.join(setup{link: link.Conditions{RTT: 250 * ms, Jitter: 15 * ms, Loss: 0.01}})
				if c.choose != nil {
					c.choose(p.Client)
				}
				m.run(time.Second)
				shown, fired, last := p.tape(), 0, map[game.UnitID]time.Time{}
				p.until(func() bool {
					for id := game.UnitID(1); int(id) < len(p.view.Units) && fired < shots; id += 2 {
						lancer, runner := p.view.Find(id), p.view.Find(id+1)
						if time.Since(last[id]) > 7100*ms && math.Abs(runner.Pos.Y-lancer.Pos.Y) < 0.2 {
							p.cast(id, runner.Pos)
							fired, last[id] = fired+1, time.Now()
						}
					}
					return fired == shots
				})
				m.run(2 * time.Second)

				hits := 0
				for _, s := range m.truth.casts() {
					if s.Hit == s.Caster+1 {
						hits++
					}
				}
				t.Logf("figure: %s: %d of %d Rails hit", name, hits, shots)
				equal(t, "Rails accepted", len(m.truth.casts()), shots)
				equal(t, "beams drawn", len(shown.events[online.CastBegun]), shots)
				equal(t, "hits drawn", len(shown.events[online.Landed]), hits)
				equal(t, "the view says that the host compensates", p.view.Sync.LagComp, !c.sync.NoLagComp)
				between(t, "share that hit", float64(hits)/shots, c.least, c.most)
			})
		})
	}
}

// witness stands between the world and its past, and notes the latest answer for each unit.
type witness struct {
	game.Past
	places sync.Map
}

func (w *witness) Where(u *game.Unit, behind game.Lag) (game.Vec, bool) {
	at, there := w.Past.Where(u, behind)
	w.places.Store(u.ID, tiles(at))
	return at, there
}

func (w *witness) attend(world *game.World) {
	if w.Past == nil {
		w.Past, world.Past = world.Past, w
	}
}

func TestARunnerIsRewoundToWhereItWasDrawn(t *testing.T) {
	const sendThreshold = 1.0 / 8
	for _, rtt := range []time.Duration{0, 100 * ms, 200 * ms, 300 * ms} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				var w witness
				m := newMatch(t, gallery(3, 45, 1), afterTick(w.attend))
				p := m.join(clean(rtt))
				m.run(2 * time.Second)
				for id := game.UnitID(1); int(id) < len(p.view.Units); id += 2 {
					drawn := p.view.Find(id + 1).Pos
					p.cast(id, drawn)
					m.run(rtt/2 + 130*ms)
					rewound, ok := w.places.Load(id + 1)
					if !ok {
						t.Fatalf("runner %d was not rewound", id+1)
					}
					atMost(t, "distance from the drawn place", rewound.(predict.Vec).Sub(drawn).Len(), sendThreshold)
				}
			})
		})
	}
}

func TestAUnitCanBeHitAfterReachingCover(t *testing.T) {
	terrain := newTerrain(t, 40, 20, func(x, y int) bool { return x == 22 && y >= 12 })
	ground := game.Map{Terrain: terrain, Starts: []game.Vec{game.At(3, 3), game.At(37, 3)}}
	post := game.At(15.5, 10)
	for name, c := range map[string]struct {
		sync            host.Sync
		shooter, victim time.Duration // round trips
		dies, covered   bool          // on the host
	}{
		"the shooter saw the past":           {shooter: 300 * ms, dies: true, covered: true},
		"but not without lag compensation":   {sync: host.Sync{NoLagComp: true}, shooter: 300 * ms, covered: true},
		"its order had not reached the host": {sync: host.Sync{NoLagComp: true}, victim: 1400 * ms, dies: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newSkirmish(t, skirmish(ground, 1, 2), synced(c.sync))
				shooter, victim := m.join(clean(c.shooter)), m.join(clean(c.victim))
				lancer, dart := m.first(1, game.Lancer).ID, m.first(2, game.Dart).ID
				shooter.move(15.5, 10, lancer)
				victim.move(24.5, 10, dart)
				m.run(7 * time.Second)

				victim.move(24.5, 18, dart)
				inCover := func(p *player) bool { return !terrain.Sees(post, place(p.view.Find(dart).Pos)) }
				shooter.until(func() bool { return inCover(victim) && (c.victim > 0 || shooter.view.Find(dart).Pos.Y > 11.8) })
				equal(t, "the shooter sees it in cover", inCover(shooter), false)
				shooter.cast(lancer, shooter.view.Find(dart).Pos)
				m.run(time.Second)

				before := m.truth.at(m.truth.casts()[0].Since - 1)
				equal(t, "the host has it in cover", !terrain.Sees(post, game.Find(before, dart).Pos), c.covered)
				equal(t, "it dies", m.truth.unit(dart) == nil, c.dies)
			})
		})
	}
}
