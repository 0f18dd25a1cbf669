package replicate

import (
	"fmt"
	"slices"

	"example.com/headstart/predict"
)

const (
	// maxCandidates is how many states may await acknowledgement. With that many
	// out, the client is not listening, and no more are sent until it is.
	maxCandidates = 64
	// fewParts is the most parts in which a state is sent once and forgotten, as
	// a newer one will do better than a repeat. With more, some part of each would
	// be lost too often, so the host repeats lost parts until the state is whole.
	fewParts = 3

	// A state that takes more than stateRate waits before it is sent again, up to
	// maxStateWait. Each state repeats most of what the last one said, since both
	// are against a baseline a round trip old, and prediction carries it meanwhile.
	// What is not predicted, such as damage, is that much later, so the wait stays short.
	stateRate    = 1700 // bytes a second
	maxStateWait = 0.1  // seconds
)

// stateSender chooses which state to send, and against which baseline.
type stateSender[V, O any] struct {
	client   Owner
	forecast forecast[V, O]
	coder    stateCoder[V]
	free     []*State[V]

	baseline   *State[V]      // the newest that the client is known to have
	candidates []candidate[V] // later ones on their way, oldest first
	orders     []Applied[O]   // since the baseline
	outgoing   outgoing       // the newest candidate, coded

	// The next state waits for this tick, unless it has more orders to answer than were sent.
	next predict.Tick
	sent predict.Seq
}

// candidate becomes the baseline once all its chunks are acknowledged.
type candidate[V any] struct {
	state   *State[V]
	missing int
}

func (s *stateSender[V, O]) lastApplied() predict.Seq {
	return s.baseline.Applied + predict.Seq(len(s.orders))
}

func (s *stateSender[V, O]) applied(order O, outcome Outcome) {
	s.orders = append(s.orders, Applied[O]{Seq: s.lastApplied() + 1, Order: order, Outcome: outcome})
}

// due reports whether a state is to be sent at a tick: not while an earlier one is still
// going out, or has only just gone.
func (s *stateSender[V, O]) due(tick predict.Tick) bool {
	// When acknowledgements stop, the last half of the candidates is spread out, to last for some seconds.
	n := len(s.candidates)
	if (tick < s.next || tick < s.outgoing.tick+predict.Tick(n-maxCandidates/2)/4) && s.lastApplied() == s.sent {
		return false
	}
	return n == 0 || s.candidates[n-1].state.Tick != s.outgoing.tick ||
		n < maxCandidates && s.outgoing.parts <= fewParts && s.outgoing.next(0).count == 0
}

// prepare codes the exact parts of a view.
func (s *stateSender[V, O]) prepare(tick predict.Tick, view *V) error {
	schema, state := s.forecast.schema, reuse(&s.free)
	state.Tick = tick
	for _, part := range schema.exact {
		if err := part.check(view); err != nil {
			return err
		}
		part.take(&state.View, view, s.client)
	}
	s.coder.Write(nil)
	s.coder.baseTick(tick, s.baseline.Tick)
	s.forecast.code(&s.coder, s.baseline, state, s.orders)
	s.outgoing.coded = s.coder.Finish()
	size := len(s.outgoing.coded)
	if size > maxStateBytes {
		return fmt.Errorf("replicate: the exact parts of a view take %d bytes, and the limit is %d", size, maxStateBytes)
	}
	s.outgoing.seal(tick)
	s.next, s.sent = tick+min(schema.ticks(float64(size)/stateRate)+1, schema.ticks(maxStateWait)), state.Applied
	s.candidates = append(s.candidates, candidate[V]{state, len(s.outgoing.owed)})
	return nil
}

// resolve records what became of a part of the state of the given tick.
func (s *stateSender[V, O]) resolve(tick predict.Tick, part span, arrived bool) {
	i := slices.IndexFunc(s.candidates, func(c candidate[V]) bool { return c.state.Tick == tick })
	if i < 0 {
		return
	}
	switch c := &s.candidates[i]; {
	case arrived:
		if c.missing -= part.count; c.missing == 0 {
			s.promote(i)
		}
	case tick == s.outgoing.tick && (s.outgoing.parts > fewParts || s.outgoing.next(0).count > 0):
		s.outgoing.owe(part, true)
	default:
		s.free = append(s.free, c.state)
		s.candidates = slices.Delete(s.candidates, i, i+1)
	}
}

func (s *stateSender[V, O]) promote(i int) {
	state := s.candidates[i].state
	s.orders = slices.Delete(s.orders, 0, int(state.Applied-s.baseline.Applied))
	s.free = append(s.free, s.baseline)
	for _, c := range s.candidates[:i] {
		s.free = append(s.free, c.state)
	}
	s.baseline, s.candidates = state, slices.Delete(s.candidates, 0, i+1)
}
