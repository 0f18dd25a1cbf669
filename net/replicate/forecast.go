package replicate

import "example.com/headstart/predict"

// maxForecast bounds the steps taken for one state, in seconds. From an older baseline
// the forecast stops short, which costs bytes and nothing else.
const maxForecast = 1.5

// Forecast guesses at a step of the exact parts of a view: it takes them from tick-1 to
// tick, given the client's orders that were accepted for it. The better the guess, the
// less is sent; a right one costs a few bits. A game may have none.
//
// Both ends call it, so it must be deterministic, and use nothing but its arguments and
// what never changes in a match. It must leave each list sorted.
//
// Keep it to integers: floats can differ in their last bit between kinds of processor, and
// the client would then decode a wrong state.
type Forecast[V, O any] func(view *V, tick predict.Tick, orders []O)

// forecast is what both ends expect a state to be: a baseline, stepped with the orders applied since.
type forecast[V, O any] struct {
	schema *Schema[V]
	step   Forecast[V, O]

	view V
	tick predict.Tick // that of view
	base predict.Tick // that of the baseline that it was stepped from
	run  runID
	due  []O
}

// runID names one unbroken run of a forecast's steps. The zero value names none.
type runID int64

// expect returns the forecast for tick, given the orders applied since base. It
// also returns the run that the result lies on, if it reached that tick.
func (f *forecast[V, O]) expect(base *State[V], orders []Applied[O], tick predict.Tick) (*V, runID) {
	if f.step == nil {
		return &base.View, 0
	}
	// A baseline that was itself forecast exactly lies on the run already made,
	// which can go on. So an undisturbed state costs one step a tick.
	onRun := f.run != 0 && (base.Tick == f.base || base.run == f.run)
	if !onRun || base.Tick < f.base {
		for _, part := range f.schema.exact {
			part.copy(&f.view, &base.View)
			part.scrub(&f.view)
		}
		f.tick = base.Tick
		f.run++
	}
	f.base = base.Tick

	for f.tick < min(tick, base.Tick+f.schema.ticks(maxForecast)) {
		f.tick++
		f.due = f.due[:0]
		for ; len(orders) > 0 && orders[0].Tick <= f.tick; orders = orders[1:] {
			if orders[0].Tick == f.tick && orders[0].Verdict == 0 {
				f.due = append(f.due, orders[0].Order)
			}
		}
		f.step(&f.view, f.tick, f.due)
		for _, part := range f.schema.exact {
			part.scrub(&f.view)
		}
	}
	if f.tick != tick {
		return &f.view, 0
	}
	return &f.view, f.run
}
