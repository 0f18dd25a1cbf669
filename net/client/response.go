package client

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// response follows orders from the click until the host's answer could be drawn.
type response struct {
	orders []pendingOrder // oldest first
}

type pendingOrder struct {
	seq     predict.Seq
	stamp   predict.Tick // the step that it was predicted in, or wire.AtOnce
	applied predict.Tick // the step that the host applied it in, or 0 while unknown
	timed   bool
	drawn   bool

	// A click is seen only when a frame polls for it, so it is timed from the
	// frame before: the earliest that it can have happened.
	clicked, posted, answered time.Duration
	frames                    int
	journey                   Journey
}

// given starts to follow an order. Its response is measured only if it is timed.
func (r *response) given(seq predict.Seq, stamp predict.Tick, lastFrame, now time.Duration, timed bool) {
	r.orders = append(r.orders, pendingOrder{seq: seq, stamp: stamp, clicked: lastFrame, posted: now, timed: timed})
}

// applied notes what the host did with an order, as told by a snapshot that arrived
// at the given time. It reports whether the order was late.
func (r *response) applied(seq predict.Seq, a replicate.Outcome, s *wire.Snapshot, arrived time.Duration, t *times) (late bool) {
	if len(r.orders) == 0 || seq < r.orders[0].seq {
		return false // it was given before this viewer began
	}
	o, due, sent := &r.orders[seq-r.orders[0].seq], t.table.Due(a.Tick), t.table.Due(s.Tick)+s.Late.Duration()
	o.applied, o.answered = a.Tick, arrived
	// How the time on the link divides is only as good as the clock offset. The sum is exact.
	onLink := max(arrived-o.posted-a.Waited-(sent-due), 0)
	down := min(max(arrived+t.offset()-sent, 0), onLink)
	o.journey = Journey{Click: o.posted - o.clicked, Uplink: onLink - down, Wait: a.Waited, Tick: sent - due, Downlink: down}
	return o.stamp != wire.AtOnce && a.Tick > o.stamp
}

// excuse leaves the orders that are on their way unmeasured, since a pause is holding them up.
func (r *response) excuse() {
	for i := range r.orders {
		r.orders[i].timed = false
	}
}

// drawn is the times that a frame shows.
type drawn struct {
	predicting  bool
	own, remote predict.Moment
	rate        ruleset.Rate
}

// frame records the response of any order that a frame is the first to show.
func (r *response) frame(now time.Duration, frame drawn, stats *Stats) {
	done := 0
	for i := range r.orders {
		o := &r.orders[i]
		step := o.applied
		if frame.predicting && o.stamp != wire.AtOnce {
			step = o.stamp
		}
		o.frames++
		if o.timed && !o.drawn && step != 0 && frame.own > predict.Moment(step-1) {
			o.drawn = true
			stats.Response, stats.ResponseFrames = now-o.clicked, o.frames
		}

		past := frame.rate.Time(frame.remote - predict.Moment(o.applied-1))
		if o.applied == 0 || past <= 0 || done < i {
			continue
		}
		if done++; o.timed {
			o.journey.Whole, o.journey.Frame = now-o.clicked, min(past, now-o.answered)
			o.journey.Buffer = now - o.answered - o.journey.Frame
			stats.Journey = o.journey
		}
	}
	r.orders = slices.Delete(r.orders, 0, done)
}
