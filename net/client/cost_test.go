package client

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

// replayTicks is 300 ms.
const replayTicks = 9

// marching is 250 own units on a long walk, and what predicts them.
type marching struct {
	start     army
	model     *movement
	predictor *predict.Predictor[army, order]
	tick      predict.Tick
}

func newMarching(tb testing.TB) *marching {
	tb.Helper()
	terrain, err := game.NewTerrain(128, 128, nil)
	if err != nil {
		tb.Fatal(err)
	}
	world := game.NewWorld(game.Rules{Terrain: terrain, TickRate: game.DefaultTickRate})
	march := game.Order{Player: 1, Verb: game.Move, To: game.At(110, 110)}
	for i := range 250 {
		march.Units = append(march.Units, world.Spawn(1, game.Dart, game.At(float64(10+i%16), float64(10+i/16))).ID)
	}
	world.Step([]game.Order{march})
	_, block := snapshot.NewEncoder(world, 1)
	decoder, err := snapshot.NewDecoder(world.Rules, 1, world.Tick, block)
	if err != nil {
		tb.Fatal(err)
	}
	m := &marching{start: world.Units, model: &movement{rate: world.Rules.TickRate, mover: game.NewMover(world.Rules), decoder: decoder}}
	m.predictor = predict.NewPredictor(m.model, 0, &m.start, 60)
	for range 70 { // once round its ring
		m.rollBack()
	}
	return m
}

// rollBack hears that the army has not moved, which is not what was predicted, and replays.
func (m *marching) rollBack() bool {
	m.tick++
	wrong := m.predictor.Reconcile(m.tick, &m.start, 0)
	m.predictor.At(m.tick + replayTicks)
	return wrong
}

func TestARollbackAllocatesNothingOnceWarm(t *testing.T) {
	m := newMarching(t)
	allocations := testing.AllocsPerRun(20, func() {
		if !m.rollBack() {
			t.Fatal("there was no rollback")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations a rollback", allocations)
	}
}

// BenchmarkRollback holds a rollback of 250 units over 300 ms against stepping them
// through those ticks, and against a snapshot that proves the prediction right.
func BenchmarkRollback(b *testing.B) {
	wrong, right := newMarching(b), newMarching(b)
	units := slices.Clone(wrong.start)
	var rolling, stepping, agreeing time.Duration
	timed := func(total *time.Duration, work func()) {
		start := time.Now()
		work()
		*total += time.Since(start)
	}
	for b.Loop() {
		timed(&rolling, func() { wrong.rollBack() })
		copy(units, wrong.start)
		timed(&stepping, func() {
			for tick := range game.Tick(replayTicks) {
				wrong.model.mover.Step(tick, units, nil, nil)
			}
		})
		right.rollBack()
		right.tick++
		confirmed := right.predictor.At(right.tick)
		timed(&agreeing, func() {
			if right.predictor.Reconcile(right.tick, confirmed, 0) {
				b.Fatal("a right prediction was rolled back")
			}
		})
	}
	b.ReportMetric(float64(rolling)/float64(stepping), "x-stepping")
	b.ReportMetric(float64(agreeing)/float64(stepping), "x-stepping-if-right")
	b.ReportMetric(float64(rolling.Microseconds())/float64(b.N), "µs/rollback")
}
