package online

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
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
type RollbackStep = client.RollbackStep[game.Order]

// inspect gives the view the match's last rollback, if that is new.
func (p *play) inspect() {
	r := p.Rollback()
	if r == p.rollback {
		return
	}
	p.rollback, p.main.view.Rollback = r, &Rollback{Error: r.Error, Steps: r.Steps}
	for _, id := range r.IDs {
		var kind game.Kind
		if u := p.main.drawn(game.UnitID(id)); u != nil {
			kind = u.Kind
		}
		shown := p.main.view.Rollback
		shown.Units, shown.Kinds = append(shown.Units, game.UnitID(id)), append(shown.Kinds, kind)
	}
}
