package client

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// response follows orders from the click until the host's answer could be drawn.
type response struct {
	orders []pendingOrder // oldest first
}

type pendingOrder struct {
	seq     wire.OrderSeq
	stamp   game.Tick // the step that it was predicted in, or wire.AtOnce
	applied game.Tick // the step that the host applied it in, or 0 while unknown
	timed   bool
	drawn   bool

	// A click is seen only when a frame polls for it, so it is timed from the
	// frame before: the earliest that it can have happened.
	clicked, posted, answered time.Duration
	frames                    int
	journey                   Journey
}

// given starts to follow an order. Its response is measured only if it is timed.
func (r *response) given(seq wire.OrderSeq, stamp game.Tick, lastFrame, now time.Duration, timed bool) {
	r.orders = append(r.orders, pendingOrder{seq: seq, stamp: stamp, clicked: lastFrame, posted: now, timed: timed})
}

// applied notes what the host did with orders, as told by a snapshot that arrived
// at the given time. It returns how many more of them were late.
func (r *response) applied(orders []snapshot.Applied, s *wire.Snapshot, arrived time.Duration, t *times) (late int) {
	sent := t.rate.Duration(s.Tick) + s.Late.Duration()
	for _, a := range orders {
		if len(r.orders) == 0 || wire.OrderSeq(a.Seq) < r.orders[0].seq || r.orders[wire.OrderSeq(a.Seq)-r.orders[0].seq].applied != 0 {
			continue
		}
		o, due := &r.orders[wire.OrderSeq(a.Seq)-r.orders[0].seq], t.rate.Duration(game.Tick(a.Tick))
		o.applied, o.answered = game.Tick(a.Tick), arrived
		if o.stamp != wire.AtOnce && game.Tick(a.Tick) > o.stamp {
			late++
		}
		// How the time on the link divides is only as good as the clock offset. The sum is exact.
		onLink := max(arrived-o.posted-a.Waited-(sent-due), 0)
		down := min(max(arrived+t.offset()-sent, 0), onLink)
		o.journey = Journey{Click: o.posted - o.clicked, Uplink: onLink - down, Wait: a.Waited, Tick: sent - due, Downlink: down}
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
		if o.timed && !o.drawn && step != 0 && view.OwnTick > float64(step-1) {
			o.drawn = true
			view.Stats.Response, view.Stats.ResponseFrames = now-o.clicked, o.frames
		}

		past := timeOf(predict.Moment(view.RemoteTick-float64(o.applied-1)), view.Rules.TickRate)
		if o.applied == 0 || past <= 0 || done < i {
			continue
		}
		if done++; o.timed {
			o.journey.Whole, o.journey.Frame = now-o.clicked, min(past, now-o.answered)
			o.journey.Buffer = now - o.answered - o.journey.Frame
			view.Stats.Journey = o.journey
		}
	}
	r.orders = slices.Delete(r.orders, 0, done)
}
