package client

import (
	"iter"

	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// These are what a match knows beyond its frame. The caller must not change what they return,
// nor keep it past the client's next input or frame.

// Viewer returns the client's place in the match.
func (m *Match[S, H, O]) Viewer() sim.Viewer { return m.viewer }

// Confirmed returns the newest exact parts that the host has sent.
func (m *Match[S, H, O]) Confirmed() *replicate.State[S] { return m.decoder.State() }

// Predicted returns the exact parts as they are predicted for a tick, or for the nearest that can be.
func (m *Match[S, H, O]) Predicted(tick predict.Tick) *S { return &m.own.predictor.At(tick).state }

// Newest returns the tick of the newest snapshot, and the tracked lists as they were then.
func (m *Match[S, H, O]) Newest() (predict.Tick, *S) {
	return m.decoder.Tick(), &m.others.buffer.Newest().State.state
}

// Sampled returns own and other entities as the host had them at a tick that is being drawn, going by the
// first snapshot from then on. Either is nil if the host has not spoken of that tick.
func (m *Match[S, H, O]) Sampled(tick predict.Tick) (own, others *S) {
	return m.ownPast.at(tick), m.others.at(tick)
}

// Came returns why an entity of a tracked list that is newly drawn has appeared.
func (m *Match[S, H, O]) Came(list replicate.Part[S], id replicate.ID) replicate.Cause {
	newest := cursor(m.others.buffer.Newest().State.lists[m.rules.Schema.Index(list)])
	if p := newest.seek(id); p != nil {
		return p.origin.Cause
	}
	return 0
}

// Left returns why one that is no longer drawn has gone.
func (m *Match[S, H, O]) Left(list replicate.Part[S], id replicate.ID) replicate.Cause {
	if gone := m.others.departure(m.rules.Schema.Index(list), id); gone != nil {
		return gone.Cause
	}
	return 0
}

// Happened returns the events that the newest snapshot was the first to tell of, for a [Presenter.OnSnapshot]
// that cannot wait for [Frame.Events].
func Happened[S, H, O, E any](m *Match[S, H, O], events *replicate.Events[S, E]) []replicate.Event[E] {
	return replicate.Happened(m.decoder, events)
}

// Pending yields the orders that the confirmed state does not include, oldest first.
func (m *Match[S, H, O]) Pending() iter.Seq[*O] {
	return func(yield func(*O) bool) {
		pending := m.own.predictor.Pending(0)
		for i := range pending {
			if in := &pending[i].Input; !in.sent.Held && !yield(&in.order) {
				return
			}
		}
	}
}

// Answer is what the host did with an order.
type Answer struct {
	Seq predict.Seq // as [Client.Give] returned it
	replicate.Outcome
}

// Answers returns those that arrived for the last frame.
func (m *Match[S, H, O]) Answers() []Answer { return m.answers }

// Rollback returns the record of the last one that moved an entity while [Tuning.Inspect] was
// on, or nil. A record is never changed, so it may be kept.
func (m *Match[S, H, O]) Rollback() *Rollback[O] { return m.rollback }
