package snapshot

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// maxForecast bounds the steps taken for one army. From an older baseline the
// forecast stops short, which costs bytes and nothing else.
const maxForecast = 1500 * time.Millisecond

// Outcome is what the host did with an order.
type Outcome struct {
	Tick    game.Tick // in whose step it was applied
	Verdict game.Verdict
	Waited  wire.Span // from its arrival until that step was due; not negative
}

// Applied is an order of the client's, and its outcome.
type Applied struct {
	Seq wire.OrderSeq
	Outcome
	order game.Order
}

// forecast is what both ends expect an army to be: a baseline, stepped with the
// orders applied since and with no enemies. It may use only what both ends hold
// exactly, or they would expect different things.
type forecast struct {
	mover *game.Mover
	limit game.Tick

	units []game.Unit
	tick  game.Tick // that of units
	base  game.Tick // that of the baseline they were stepped from
	run   runID
	due   []game.Order
}

// runID names one unbroken run of a forecast's steps. The zero value names none.
type runID int64

func newForecast(rules game.Rules) forecast {
	return forecast{mover: game.NewMover(rules), limit: rules.TickRate.Ticks(maxForecast)}
}

// expect returns the forecast for tick, given the orders applied since base. It
// also returns the run that the result lies on, if it reached that tick.
func (f *forecast) expect(base *Army, orders []Applied, tick game.Tick) ([]game.Unit, runID) {
	// A baseline that was itself forecast exactly lies on the run already made,
	// which can go on. So an undisturbed army costs one step a tick.
	onRun := f.run != 0 && (base.Tick == f.base || base.run == f.run)
	if !onRun || base.Tick < f.base {
		f.units, f.tick = append(f.units[:0], base.Units...), base.Tick
		f.run++
	}
	f.base = base.Tick

	for f.tick < min(tick, base.Tick+f.limit) {
		f.tick++
		f.due = f.due[:0]
		for ; len(orders) > 0 && orders[0].Tick <= f.tick; orders = orders[1:] {
			if orders[0].Tick == f.tick && orders[0].Verdict == game.Accepted {
				f.due = append(f.due, orders[0].order)
			}
		}
		f.mover.Coast(f.tick, f.units, f.due)
	}
	if f.tick != tick {
		return f.units, 0
	}
	return f.units, f.run
}
