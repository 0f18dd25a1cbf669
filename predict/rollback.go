package predict

// Model is the part of a game that is predicted, over states S and inputs I.
type Model[S, I any] interface {
	// Step applies inputs, in order, and takes state from tick-1 to tick. It
	// runs again for every replay, so it must not sound, show or send anything.
	Step(state *S, tick Tick, inputs []I)
	// Copy makes dst equal to src, sharing nothing that Step changes. It may
	// reuse dst's memory.
	Copy(dst, src *S)
	// Equal reports whether stepping a and b would give the same future.
	Equal(a, b *S) bool
}

// Predictor runs a model ahead of the host, so that an input shows at once.
//
// It holds the newest state that the host has confirmed, the inputs which that
// state does not yet include, and a predicted state for each tick since. When
// the host's word on a tick arrives, it is compared with the prediction for that
// same tick, never with the present. If they agree, nothing happens. If not, the
// predictor takes the host's state and replays the later inputs on top of it.
//
// A right prediction therefore costs one step a tick, and a wrong one a step for
// each tick of the round trip. Steps are taken when [Predictor.At] needs them,
// so several rollbacks between two frames cost one replay.
type Predictor[S, I any] struct {
	model   Model[S, I]
	history History[I]

	states    []prediction[S] // a ring, by tick
	confirmed Tick
	newest    Tick // the ring is valid from confirmed to here
	inputs    []I
}

type prediction[S any] struct {
	state   S
	applied Seq // the last input that state includes
}

// NewPredictor starts from the host's state at tick. It will run at most horizon
// ticks past the host's last word, which bounds both its memory and a replay.
func NewPredictor[S, I any](model Model[S, I], tick Tick, state *S, horizon Tick) *Predictor[S, I] {
	p := &Predictor[S, I]{model: model, states: make([]prediction[S], max(horizon, 1)+1), confirmed: tick, newest: tick}
	model.Copy(&p.slot(tick).state, state)
	return p
}

func (p *Predictor[S, I]) slot(tick Tick) *prediction[S] {
	n := Tick(len(p.states))
	return &p.states[(tick%n+n)%n]
}

// Span returns the ticks that [Predictor.At] can give: from the confirmed one to the horizon.
func (p *Predictor[S, I]) Span() (confirmed, limit Tick) {
	return p.confirmed, p.confirmed + Tick(len(p.states)) - 1
}

// Add keeps an input for the step of the given tick. If that step has already
// been predicted, it will be taken again.
func (p *Predictor[S, I]) Add(tick Tick, input I) Entry[I] {
	entry := p.history.Add(tick, input)
	p.newest = max(min(p.newest, entry.Tick-1), p.confirmed)
	return entry
}

// Postpone moves the inputs after seq to the given tick, if they are for an earlier one. It is
// for inputs that cannot have reached the host yet, and so cannot have been applied when they were meant to be.
func (p *Predictor[S, I]) Postpone(seq Seq, tick Tick) {
	for i, entries := 0, p.history.After(seq); i < len(entries) && entries[i].Tick < tick; i++ {
		p.newest = max(min(p.newest, entries[i].Tick-1), p.confirmed)
		entries[i].Tick = tick
	}
}

// Pending lists the inputs after seq that the confirmed state does not include,
// oldest first. The slice is valid until the next Add or Reconcile.
func (p *Predictor[S, I]) Pending(seq Seq) []Entry[I] { return p.history.After(seq) }

// At returns the state at tick, or at the nearer end of the span. The caller
// must not change it. It is valid until the next Add or Reconcile.
func (p *Predictor[S, I]) At(tick Tick) *S {
	confirmed, limit := p.Span()
	tick = min(max(tick, confirmed), limit)
	for p.newest < tick {
		p.step()
	}
	return &p.slot(tick).state
}

func (p *Predictor[S, I]) step() {
	from, to := p.slot(p.newest), p.slot(p.newest+1)
	p.newest++
	to.applied, p.inputs = from.applied, p.inputs[:0]
	// An input whose tick has passed is late on the host as well, and the host
	// will apply it as soon as it can. The best guess at that is now.
	for _, entry := range p.history.After(from.applied) {
		if entry.Tick > p.newest {
			break
		}
		to.applied, p.inputs = entry.Seq, append(p.inputs, entry.Input)
	}
	p.model.Copy(&to.state, &from.state)
	p.model.Step(&to.state, p.newest, p.inputs)
}

// Reconcile takes the host's state at tick, which includes the inputs up to
// applied, and reports whether that proved a prediction wrong. A state no newer
// than the confirmed one is ignored.
func (p *Predictor[S, I]) Reconcile(tick Tick, state *S, applied Seq) (rolledBack bool) {
	if tick <= p.confirmed {
		return false
	}
	slot, predicted := p.slot(tick), tick <= p.newest
	right := predicted && slot.applied == applied && p.model.Equal(&slot.state, state)
	if !right {
		p.model.Copy(&slot.state, state)
		slot.applied, p.newest = applied, tick
	}
	p.confirmed = tick
	p.history.Acknowledge(applied)
	return predicted && !right
}
