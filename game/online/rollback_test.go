package online

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// army is the game's prediction as a [predict.Model], put together as a client does it.
type army struct {
	*receiver
	step simStep
}

func (a *army) Step(s *state, tick predict.Tick, orders []game.Order) {
	a.step.Tick, a.step.Orders = tick, a.step.Orders[:0]
	for _, o := range orders {
		a.step.Orders = append(a.step.Orders, sim.Order[game.Order]{Player: sim.Player(us), Order: o})
	}
	a.WithOthers(s, tick-1, replicate.Owner(us), func() { a.schema.game.Predict(s, &a.step) })
}

func (a *army) Copy(dst, src *state)   { a.parts.CopyExact(dst, src) }
func (a *army) Equal(x, y *state) bool { return a.parts.Agree(x, y) }

// doubter takes every prediction to be wrong.
type doubter struct{ *army }

func (doubter) Equal(_, _ *state) bool { return false }

func TestRollingBackOnEveryTickOfARandomMatchChangesNothing(t *testing.T) {
	long(t)
	const (
		ticks = 400
		own   = 36
	)
	s := load(t, `combat = false
group = [
  { player = 1, kind = "dart", count = 36, at = [20, 20] },
  { player = 2, kind = "dart", count = 9, at = [26.5, 22.5] },
]`)
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		world := s.NewWorld(game.DefaultTickRate)
		model := &army{receiver: newPair(t, world, roomy).decoder}

		// The host plays the match first, with no rollback at all.
		truth := []state{{own: slices.Clone(world.Units[:own])}}
		orders := make([][]game.Order, ticks+1)
		for tick := 1; tick <= ticks; tick++ {
			for random.IntN(5) == 0 {
				orders[tick] = append(orders[tick], randomOrder(random, own))
			}
			world.Step(orders[tick])
			truth = append(truth, state{own: slices.Clone(world.Units[:own])})
		}

		predictor := predict.NewPredictor(doubter{model}, 0, &truth[0], 60)
		lead, applied := predict.Tick(2+3*seed), predict.Seq(0)
		for tick := predict.Tick(1); tick <= ticks; tick++ {
			for _, o := range orders[tick] {
				predictor.Add(tick, o)
			}
			if confirmed := tick - lead; confirmed > 0 {
				applied += predict.Seq(len(orders[confirmed]))
				if !predictor.Reconcile(confirmed, &truth[confirmed], applied) {
					t.Fatalf("seed %d: no rollback at tick %d", seed, tick)
				}
			}
			if !slices.Equal(predictor.At(tick).own, truth[tick].own) {
				t.Fatalf("seed %d: the replay differs from the match at tick %d", seed, tick)
			}
		}
	}
}

func randomOrder(random *rand.Rand, units game.UnitID) game.Order {
	verbs := []game.Verb{game.Move, game.Move, game.Move, game.AttackMove, game.Stop, game.Hold}
	o := game.Order{Player: 1, Verb: verbs[random.IntN(len(verbs))], To: game.At(15+20*random.Float64(), 15+15*random.Float64())}
	for id := game.UnitID(1); id <= units; id++ {
		if random.IntN(3) == 0 {
			o.Units = append(o.Units, id)
		}
	}
	return o
}

// replayTicks is 300 ms.
const replayTicks = 9

// marching is 250 own units on a long walk, and what predicts them.
type marching struct {
	start     state
	mover     *game.Mover
	predictor *predict.Predictor[state, game.Order]
	tick      predict.Tick
}

func newMarching(tb testing.TB) *marching {
	tb.Helper()
	world := newWorld(0, 0)
	march := game.Order{Player: 1, Verb: game.Move, To: game.At(110, 110)}
	for i := range 250 {
		march.Units = append(march.Units, world.Spawn(1, game.Dart, game.At(float64(10+i%16), float64(10+i/16))).ID)
	}
	world.Step([]game.Order{march})
	m := &marching{start: state{own: world.Units}, mover: game.NewMover(world.Rules)}
	m.predictor = predict.NewPredictor(&army{receiver: newPair(tb, world, roomy).decoder}, 0, &m.start, 60)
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
	units := slices.Clone(wrong.start.own)
	var rolling, stepping, agreeing time.Duration
	timed := func(total *time.Duration, work func()) {
		start := time.Now()
		work()
		*total += time.Since(start)
	}
	for b.Loop() {
		timed(&rolling, func() { wrong.rollBack() })
		copy(units, wrong.start.own)
		timed(&stepping, func() {
			for tick := range game.Tick(replayTicks) {
				wrong.mover.Step(tick, units, nil, nil)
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
