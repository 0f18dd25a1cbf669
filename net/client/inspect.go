package client

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// Rewind is the account of one Rail: three places of the unit that it was aimed at.
type Rewind struct {
	At      time.Duration // the Elapsed of the view that first had it; zero for none
	Shooter game.Player
	From    predict.Vec
	Target  game.UnitID
	Hit     bool

	// Seen is where this client drew the target: on the key press if the shot was
	// its own and predicted, or else when the shot was heard of or shown.
	Seen predict.Vec
	// Rewound is where the host took the target to be, and Actual where it was then.
	Rewound, Actual predict.Vec
}

func (v *viewer) noteRewind(s *showing) {
	if s.Mark == 0 {
		return
	}
	r := Rewind{
		At: max(v.view.Elapsed, 1), Shooter: s.Player, From: tiles(s.From), Target: s.Mark, Hit: s.Hit != 0,
		Seen: tiles(s.Rewound), Rewound: tiles(s.Rewound), Actual: tiles(s.Actual),
	}
	if s.seen == s.Mark {
		r.Seen = s.seenAt
	} else if u := v.drawn(s.Mark); u != nil {
		r.Seen = u.Pos
	}
	v.view.Rewind = r
}

// maxInspected is how many units a [Rollback] follows: those that moved the most.
const maxInspected = 32

// Rollback is the record of one, tick by tick.
type Rollback struct {
	// Units are those that it moved, the most moved first, and Error is by how many
	// tiles it moved that one at the present.
	Units []game.UnitID
	Kinds []game.Kind
	Error float64
	// Steps run from the tick of the host's word to the present. In the first,
	// Replayed is what the host said.
	Steps []RollbackStep
}

// RollbackStep is one tick of a [Rollback]. Its places go with the rollback's units.
type RollbackStep struct {
	Tick      game.Tick
	Predicted []predict.Vec // before the rollback
	Replayed  []predict.Vec // after it
	Orders    []game.Order  // that were replayed in this step
}

// reconcile takes the newest army into the prediction.
func (p *play) reconcile() {
	tick, tuning := predict.Tick(p.decoder.Army().Tick), p.want.tuning
	present := max(predict.Tick(p.rules.TickRate.Ticks(p.times.drawn)), tick)
	if tuning.NoReplay {
		tick = present
	}
	inspecting := tuning.Inspect && p.main.view.Predicting
	var before []army
	if inspecting {
		for t := tick; t <= present; t++ {
			before = append(before, slices.Clone(*p.own.predictor.At(t)))
		}
	}
	_, horizon := p.own.predictor.Span()
	wrong := p.own.reconcile(tick)
	if wrong {
		p.main.view.Stats.Rollbacks++
	}
	// After an outage the host's word is past all that was predicted. No tick was wrong, yet the units move.
	if inspecting && (wrong || tick > horizon) {
		if r := p.inspect(tick, before); r != nil {
			p.main.view.Rollback = r
		}
	}
}

// inspect records the rollback to first, given what had been predicted from there
// on. It returns nil if no unit was moved.
func (p *play) inspect(first predict.Tick, before []army) *Rollback {
	last := len(before) - 1
	now := *p.own.predictor.At(first + predict.Tick(last))
	moved := func(u game.Unit) game.Fixed {
		if was := game.Find(before[last], u.ID); was != nil {
			return u.Pos.Sub(was.Pos).Len()
		}
		return 0
	}
	units := slices.DeleteFunc(slices.Clone(now), func(u game.Unit) bool { return moved(u) == 0 })
	if len(units) == 0 {
		return nil
	}
	slices.SortStableFunc(units, func(a, b game.Unit) int { return int(moved(b) - moved(a)) })
	units = units[:min(len(units), maxInspected)]

	r := &Rollback{}
	for _, u := range units {
		r.Units, r.Kinds = append(r.Units, u.ID), append(r.Kinds, u.Kind)
	}
	pending := p.own.predictor.Pending(0)
	for i, predicted := range before {
		tick := first + predict.Tick(i)
		step := RollbackStep{Tick: game.Tick(tick)}
		for _, id := range r.Units {
			step.Predicted = append(step.Predicted, tiles(game.Find(predicted, id).Pos))
			step.Replayed = append(step.Replayed, tiles(game.Find(*p.own.predictor.At(tick), id).Pos))
		}
		for ; i > 0 && len(pending) > 0 && pending[0].Tick <= tick; pending = pending[1:] {
			step.Orders = append(step.Orders, pending[0].Input.Order)
		}
		r.Steps, r.Error = append(r.Steps, step), step.Replayed[0].Sub(step.Predicted[0]).Len()
	}
	return r
}
