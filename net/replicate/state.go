package replicate

import (
	"math"
	"time"

	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/predict"
)

// State is the exact parts of a client's view at one tick.
type State[V any] struct {
	Tick    predict.Tick
	Applied predict.Seq // the last of the client's orders that it includes
	View    V

	run runID // the forecast that had it exactly, if one did
}

// Verdict is a game's answer to an order. Zero accepts it, and the game gives any other its meaning.
type Verdict uint8

// Outcome is what the host did with an order.
type Outcome struct {
	Tick    predict.Tick // in whose step it was applied
	Verdict Verdict
	Waited  time.Duration // from its arrival until that step was due; sent to a quarter of a millisecond
}

// Applied is an order of the client's, and its outcome.
type Applied[O any] struct {
	Seq   predict.Seq
	Order O
	Outcome
}

// A state is coded against the forecast from a baseline:
//
//	the baseline's age
//	for each order applied since the baseline, a set bit and its outcome; then a clear bit
//	each exact part

const (
	gapOrder  bitio.Order = 1
	tickOrder bitio.Order = 3
	waitOrder bitio.Order = 8
	waitStep              = time.Millisecond / 4
)

// write codes state against base. orders are those applied between the two.
func (f *forecast[V, O]) write(w *bitio.Writer, base, state *State[V], orders []Applied[O]) {
	w.Uint(int64(state.Tick-base.Tick), tickOrder)
	tick := base.Tick
	for i := range orders {
		o := &orders[i]
		w.Bool(true)
		w.Uint(int64(o.Tick-tick), tickOrder)
		w.Uint(int64(o.Verdict), 0)
		w.Uint(int64(min(max(o.Waited.Round(waitStep)/waitStep, 0), math.MaxInt32)), waitOrder)
		tick = o.Tick
	}
	w.Bool(false)

	expected, run := f.expect(base, orders, state.Tick)
	f.last = ""
	for _, part := range f.schema.exact {
		if !part.write(w, expected, &state.View, &f.last) {
			run = 0
		}
	}
	state.run = run
}

// read reads all of a state after its baseline's age. given are the client's orders
// since that baseline, and it fills in the outcomes of those that have been applied.
func (f *forecast[V, O]) read(r *bitio.Reader, base, state *State[V], given []Applied[O]) {
	n, tick := 0, base.Tick
	for ; r.Bool() && r.Require(n < len(given)); n++ {
		tick += predict.Tick(r.Uint(tickOrder, int64(state.Tick-tick)))
		given[n].Outcome = Outcome{tick, Verdict(r.Uint(0, math.MaxUint8)), time.Duration(r.Uint(waitOrder, math.MaxInt32)) * waitStep}
	}
	if state.Applied = base.Applied + predict.Seq(n); r.Err() != nil {
		return
	}

	expected, run := f.expect(base, given[:n], state.Tick)
	f.last = ""
	for _, part := range f.schema.exact {
		if !part.read(r, expected, &state.View, &f.last) {
			run = 0
		}
	}
	state.run = run
}

// statePool recycles states, so that coding allocates nothing once it is warm.
type statePool[V any] struct{ free []*State[V] }

// get returns a state whose view is yet to be filled in.
func (p *statePool[V]) get(tick predict.Tick) *State[V] {
	n := len(p.free)
	if n == 0 {
		return &State[V]{Tick: tick}
	}
	state := p.free[n-1]
	state.Tick, p.free = tick, p.free[:n-1]
	return state
}

func (p *statePool[V]) put(states ...*State[V]) { p.free = append(p.free, states...) }
