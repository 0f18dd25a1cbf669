package client

import (
	"cmp"
	"slices"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// maxInspected is how many entities a [Rollback] follows: those that moved the most.
const maxInspected = 32

// Rollback is the record of one, tick by tick.
type Rollback[O any] struct {
	// List is the first of the game's lists in which it moved anything, counted from 0 among them.
	List int
	// IDs are of those that it moved, the most moved first, and Error is how far it moved that one at the present.
	IDs   []replicate.ID
	Error float64
	// Steps run from the tick of the host's word to the present. In the first,
	// Replayed is what the host said.
	Steps []RollbackStep[O]
}

// RollbackStep is one tick of a [Rollback]. Its places go with the rollback's IDs.
type RollbackStep[O any] struct {
	Tick      predict.Tick
	Predicted []predict.Vec // before the rollback
	Replayed  []predict.Vec // after it
	Orders    []O           // that were replayed in this step
}

// history is the poses of one list, tick by tick.
type history [][]replicate.Pose

// reconcile takes the newest state into the prediction.
func (m *Match[S, H, O]) reconcile() {
	tick := m.decoder.State().Tick
	present := max(m.rules.Rate.Ticks(m.times.drawn), tick)
	if m.tuning.NoReplay {
		tick = present
	}
	var before []history // by list
	for list := 0; m.tuning.Inspect && m.main.frame.Predicting && list < m.rules.Schema.Lists(); list++ {
		before = append(before, m.history(list, tick, present))
	}
	_, horizon := m.own.predictor.Span()
	wrong := m.own.reconcile(tick)
	if wrong {
		m.main.frame.Stats.Rollbacks++
	}
	// After an outage the host's word is past all that was predicted. No tick was wrong, yet things move.
	for list := 0; list < len(before) && (wrong || tick > horizon); list++ {
		if r := m.inspect(list, tick, before[list], m.history(list, tick, present)); r != nil {
			m.rollback = r
			break
		}
	}
}

func (m *Match[S, H, O]) history(list int, first, last predict.Tick) (f history) {
	for tick := first; tick <= last; tick++ {
		f = append(f, m.rules.Schema.Poses(list, m.Predicted(tick), tick, nil))
	}
	return f
}

// place returns where an entity is in a step of the history or, if it has yet to spawn, where it first is.
func (f history) place(step int, id replicate.ID) (predict.Vec, bool) {
	for _, poses := range f[step:] {
		if i, ok := slices.BinarySearchFunc(poses, id, func(p replicate.Pose, id replicate.ID) int { return cmp.Compare(p.ID, id) }); ok {
			return poses[i].Pos, true
		}
	}
	return predict.Vec{}, false
}

// inspect records the rollback to first, given a list before it and after. It returns nil if nothing was moved.
func (m *Match[S, H, O]) inspect(list int, first predict.Tick, before, after history) *Rollback[O] {
	last := len(before) - 1
	moved := func(p replicate.Pose) float64 {
		if was, ok := before.place(last, p.ID); ok {
			return p.Pos.Sub(was).Len()
		}
		return 0
	}
	poses := slices.DeleteFunc(slices.Clone(after[last]), func(p replicate.Pose) bool { return moved(p) == 0 })
	if len(poses) == 0 {
		return nil
	}
	slices.SortStableFunc(poses, func(a, b replicate.Pose) int { return cmp.Compare(moved(b), moved(a)) })
	r := &Rollback[O]{List: list, Error: moved(poses[0])}
	for _, p := range poses[:min(len(poses), maxInspected)] {
		r.IDs = append(r.IDs, p.ID)
	}
	pending := m.own.predictor.Pending(0)
	for i := range before {
		step := RollbackStep[O]{Tick: first + predict.Tick(i)}
		for _, id := range r.IDs {
			predicted, _ := before.place(i, id)
			replayed, _ := after.place(i, id)
			step.Predicted, step.Replayed = append(step.Predicted, predicted), append(step.Replayed, replayed)
		}
		for ; i > 0 && len(pending) > 0 && pending[0].Tick <= step.Tick; pending = pending[1:] {
			if in := &pending[0].Input; !in.sent.Held {
				step.Orders = append(step.Orders, in.order)
			}
		}
		r.Steps = append(r.Steps, step)
	}
	return r
}
