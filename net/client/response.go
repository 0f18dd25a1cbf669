package client

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/wire"
)

// response follows orders from the click until they have been both drawn and applied.
type response struct {
	orders []pendingOrder // oldest first
}

type pendingOrder struct {
	seq     wire.OrderSeq
	stamp   game.Tick // the step that it was predicted in, or wire.AtOnce
	applied game.Tick // the step that the host applied it in, or 0 while unknown
	drawn   bool

	// A click is seen only when a frame polls for it, so it is timed from the
	// frame before: the earliest that it can have happened.
	since  time.Duration
	frames int
}

// given starts to follow an order. Its response is measured only if it is timed.
func (r *response) given(seq wire.OrderSeq, stamp game.Tick, lastFrame time.Duration, timed bool) {
	r.orders = append(r.orders, pendingOrder{seq: seq, stamp: stamp, since: lastFrame, drawn: !timed})
}

// applied notes when the host applied orders, and returns how many more were late.
func (r *response) applied(orders []snapshot.Applied) (late int) {
	for _, a := range orders {
		if len(r.orders) == 0 || a.Seq < r.orders[0].seq {
			continue
		}
		if o := &r.orders[a.Seq-r.orders[0].seq]; o.applied == 0 {
			o.applied = a.Tick
			if o.stamp != wire.AtOnce && a.Tick > o.stamp {
				late++
			}
		}
	}
	return late
}

// frame records the response of any order that view is the first to show.
func (r *response) frame(now time.Duration, view *View) {
	done := 0
	for i := range r.orders {
		o := &r.orders[i]
		step := o.applied
		if view.Predicting && o.stamp != wire.AtOnce {
			step = o.stamp
		}
		o.frames++
		if !o.drawn && step != 0 && view.OwnTick > float64(step-1) {
			o.drawn = true
			view.Stats.Response, view.Stats.ResponseFrames = now-o.since, o.frames
		}
		if o.drawn && o.applied != 0 && done == i {
			done++
		}
	}
	r.orders = slices.Delete(r.orders, 0, done)
}
