package replicate

import (
	"math"
	"time"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// State is the exact parts of a client's view at one tick.
type State[V any] struct {
	Tick    predict.Tick
	Applied predict.Seq // the last of the client's orders that it includes
	View    V

	run     runID         // the forecast that had it exactly, if one did
	model   entropy.Model // as coding it left that
	changes []changes     // of its entities from their forecast, list after list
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

const waitStep = time.Millisecond / 4

// stateOdds are those of what every state has.
type stateOdds struct {
	more                  entropy.Flag
	tick, verdict, waited entropy.Number
}

func planState(p *entropy.Plan) stateOdds {
	const name = "orders' outcomes"
	return stateOdds{p.Flags(name, 2), p.Numbers(name, 1), p.Numbers(name, 1), p.Numbers(name, 1)}
}

// stateCoder is a coder, and the states that it is coding between.
type stateCoder[V any] struct {
	entropy.Coder
	base, state *State[V]
	expected    *V
	// The changes of the baseline that belong to parts not yet coded.
	earlier []changes
	recent  string // that was coded last. Entities that change together often share one
}

// baseTick codes the tick of a state's baseline. It comes before there is a model.
func (c *stateCoder[V]) baseTick(tick, base predict.Tick) predict.Tick {
	return tick - 1 - entropy.UpTo(&c.Coder, 0, tick-1-base, tick)
}

// code codes the rest of state against base. orders are the client's since that: on a host, those
// that have been applied, and on a client all, of which it fills in the outcomes.
func (f *forecast[V, O]) code(c *stateCoder[V], base, state *State[V], orders []Applied[O]) {
	state.model.Set(&base.model)
	state.changes = state.changes[:0]
	c.Model, c.base, c.state, c.earlier, c.recent = &state.model, base, state, base.changes, ""
	odds, n := &f.schema.stateOdds, 0
	for tick := base.Tick; c.Bool(odds.more.In(min(n, 1)), n < len(orders)) && c.Require(n < len(orders)); n++ {
		o := &orders[n]
		tick += entropy.UpTo(&c.Coder, odds.tick, o.Tick-tick, state.Tick-tick)
		waited := int64(min(max(o.Waited.Round(waitStep)/waitStep, 0), math.MaxInt32))
		o.Outcome = Outcome{
			tick, entropy.UpTo(&c.Coder, odds.verdict, o.Verdict, math.MaxUint8),
			waitStep * time.Duration(entropy.UpTo(&c.Coder, odds.waited, waited, math.MaxInt32)),
		}
	}
	if state.Applied = base.Applied + predict.Seq(n); c.Err() != nil {
		return
	}

	c.expected, state.run = f.expect(base, orders[:n], state.Tick)
	for _, part := range f.schema.exact {
		if !part.code(c) {
			state.run = 0
		}
	}
}
