package game

import (
	"cmp"
	"slices"
	"testing"
	"time"
)

// A drill keeps a world busy at one thing, at a density that does not depend on its size.
type drill struct {
	world  *World
	start  []Unit
	orders []Order
	// best is the least that each step has taken. Whatever else the machine does can only add to that.
	best [drillTicks]time.Duration
}

type activity string

const (
	resting  activity = "resting"
	marching activity = "marching"
	fighting activity = "fighting"
)

// drillTicks is how long a drill runs before it starts over: enough to close in and fight.
const drillTicks = 120

// newDrill sets out pairs of opposed squads, 100 units to the pair.
func newDrill(tb testing.TB, doing activity, units int) *drill {
	tb.Helper()
	terrain, err := NewTerrain(512, 512, nil)
	if err != nil {
		tb.Fatal(err)
	}
	d := &drill{world: NewWorld(Rules{Terrain: terrain, TickRate: DefaultTickRate})}
	gap := Vec{20 * Tile, 0}
	if doing == fighting {
		gap.X = 9 * Tile
	}
	for pair := range units / 100 {
		corner := Vec{Fixed(5+pair%10*40) * Tile, Fixed(5+pair/10*40) * Tile}
		for side, at := range []Vec{corner, corner.Add(gap)} {
			o := Order{Player: Player(side + 1), Verb: AttackMove, To: at.Add(Vec{3 * Tile, 28 * Tile})}
			for i := range Fixed(50) {
				u := d.world.Spawn(o.Player, Kind(i/5%5), at.Add(Vec{i % 5 * Tile, i / 5 * Tile}))
				u.Hull, o.Units = MaxHealth, append(o.Units, u.ID)
			}
			if doing == fighting {
				o.To = corner.Add(Vec{Fixed(1-side) * 13 * Tile, 5 * Tile})
			}
			if doing != resting {
				d.orders = append(d.orders, o)
			}
		}
	}
	d.start = slices.Clone(d.world.Units)
	d.run()
	return d
}

// run plays the drill through once.
func (d *drill) run() {
	copy(d.world.Units, d.start)
	orders := d.orders
	for i, best := range d.best {
		began := time.Now()
		d.world.Step(orders)
		d.best[i], orders = min(time.Since(began), cmp.Or(best, time.Hour)), nil
	}
}

// cost returns the mean time of a step, in microseconds.
func (d *drill) cost() (sum float64) {
	for _, best := range d.best {
		sum += best.Seconds() * 1e6
	}
	return sum / drillTicks
}

// Ten times the units should cost at most 12 times as much.
func BenchmarkStep(b *testing.B) {
	for _, doing := range []activity{resting, marching, fighting} {
		b.Run(string(doing), func(b *testing.B) {
			small, large := newDrill(b, doing, 1000), newDrill(b, doing, 10_000)
			for b.Loop() {
				small.run()
				large.run()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(small.cost(), "µs/step-of-1000")
			b.ReportMetric(large.cost(), "µs/step-of-10000")
			b.ReportMetric(large.cost()/small.cost(), "ratio")
		})
	}
}

func TestAWarmStepAllocatesNothing(t *testing.T) {
	for _, doing := range []activity{resting, marching, fighting} {
		d := newDrill(t, doing, 200)
		for kind := range Warden {
			d.orders = append(d.orders, cast(UnitID(1+5*kind), At(15, 10)))
		}
		again := func() {
			d.run()
			d.world.Sees(1, 60)
		}
		if n := testing.AllocsPerRun(2, again); n != 0 {
			t.Errorf("%s: %v allocations in %d steps", doing, n, drillTicks)
		}
	}
}
