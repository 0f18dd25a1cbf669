package client

import (
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

const (
	// Horizon is how far prediction runs past the host's last word.
	Horizon = 2 * time.Second
	// othersHorizon is how far another player's entity is assumed to carry on as it was going.
	othersHorizon = 600 * time.Millisecond
)

// predicted is the state that is predicted: the exact parts, and what the player holds.
type predicted[S, H any] struct {
	state S
	held  H
}

// prediction runs the player's own entities ahead of the host. It is the game's step, as a [predict.Model].
type prediction[S, H, O any] struct {
	rules     *ruleset.Match[S, H, O]
	decoder   *replicate.Decoder[S, ruleset.Input[O]]
	owner     replicate.Owner
	predictor *predict.Predictor[predicted[S, H], input[H, O]]
	confirmed predicted[S, H] // its state shares the decoder's memory

	step  sim.Step[H, O]
	state *S
	run   func() // takes step on state
	poses [3][]replicate.Pose
}

func newPrediction[S, H, O any](rules *ruleset.Match[S, H, O], d *replicate.Decoder[S, ruleset.Input[O]], viewer sim.Viewer) *prediction[S, H, O] {
	p := &prediction[S, H, O]{rules: rules, decoder: d, owner: ruleset.Owner(viewer), confirmed: predicted[S, H]{state: d.State().View}}
	p.step = sim.Step[H, O]{Seconds: 1 / float64(rules.Rate), Seats: make([]sim.Seat[H], 1), Predicting: true}
	p.step.Seats[0].Player, p.step.Seats[0].Taken = viewer.Player, true
	p.run = func() { rules.Guess(p.state, &p.step) }
	p.predictor = predict.NewPredictor(p, d.State().Tick, &p.confirmed, rules.Rate.Ticks(Horizon))
	return p
}

// Step moves own entities among other players', which are taken to keep their
// course. When they do not, the prediction is wrong, and that is what rollback is for.
func (p *prediction[S, H, O]) Step(s *predicted[S, H], tick predict.Tick, inputs []input[H, O]) {
	seat := &p.step.Seats[0]
	p.step.Tick, p.step.Orders, p.state = tick, p.step.Orders[:0], &s.state
	for i := range inputs {
		if in := &inputs[i]; in.sent.Held {
			s.held = in.held
		} else {
			p.step.Orders = append(p.step.Orders, sim.Order[O]{Player: seat.Player, Order: in.order})
		}
	}
	seat.Held = s.held
	p.decoder.WithOthers(&s.state, min(tick-1, p.decoder.Tick()+p.rules.Rate.Ticks(othersHorizon)), p.owner, p.run)
}

// Copy implements [predict.Model].
func (p *prediction[S, H, O]) Copy(dst, src *predicted[S, H]) {
	dst.held = src.held
	p.rules.Schema.CopyExact(&dst.state, &src.state)
}

// Equal implements [predict.Model]. What is held follows from the inputs, which the predictor compares.
func (p *prediction[S, H, O]) Equal(a, b *predicted[S, H]) bool {
	return p.rules.Schema.Agree(&a.state, &b.state)
}

// reconcile holds the prediction against the newest state, and reports whether it was wrong.
// That state is taken to be of the given tick, which is its own unless replay is off.
func (p *prediction[S, H, O]) reconcile(tick predict.Tick) bool {
	state := p.decoder.State()
	for _, entry := range p.predictor.Pending(0) {
		if entry.Seq <= state.Applied && entry.Input.sent.Held {
			p.confirmed.held = entry.Input.held
		}
	}
	p.confirmed.state = state.View
	return p.predictor.Reconcile(tick, &p.confirmed, state.Applied)
}

// place appends a list's own entities as they are at m, between the last whole tick and a
// provisional next one, and returns the states that they are in. One that the provisional
// step spawns is drawn at once, and one that it removes until that step is whole.
func (p *prediction[S, H, O]) place(list int, m predict.Moment, figures []Figure) ([]Figure, [2]*S) {
	tick, share := m.Split()
	states := [...]*S{&p.predictor.At(tick).state, &p.predictor.At(tick + 1).state, &p.decoder.State().View}
	for i, state := range states {
		p.poses[i] = p.rules.Schema.Poses(list, state, tick, p.poses[i][:0])
	}
	from, to, confirmed := p.poses[0], p.poses[1], p.poses[2]
	for i, j := 0, 0; i < len(from) || j < len(to); {
		var a, b *replicate.Pose
		if j == len(to) || i < len(from) && from[i].ID <= to[j].ID {
			a, i = &from[i], i+1
		}
		f := Figure{Own: true, index: i - 1}
		if j < len(to) && (a == nil || a.ID == to[j].ID) {
			b, j = &to[j], j+1
			f.state, f.index = 1, j-1
		}
		if b == nil {
			b = a
		} else if a == nil || a.Jumps != b.Jumps {
			a = b
		}
		for len(confirmed) > 0 && confirmed[0].ID < a.ID {
			confirmed = confirmed[1:]
		}
		host := a
		if len(confirmed) > 0 && confirmed[0].ID == a.ID {
			host = &confirmed[0]
		}
		f.ID, f.jumps, f.Host, f.HostAngle = a.ID, b.Jumps, host.Pos, host.Angle
		f.Pos, f.Angle = predict.Lerp(a.Pos, b.Pos, share), predict.LerpAngle(a.Angle, b.Angle, share)
		figures = append(figures, f)
	}
	return figures, [2]*S{states[0], states[1]}
}
