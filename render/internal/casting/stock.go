package casting

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/selection"
)

// Stock is how ready the selected units are to use one ability.
type Stock struct {
	Kind         game.Kind // whose ability it is: the Core's is Recall
	Units, Ready int
	// Verdict is what a press would get, as far as this client can tell. If that is
	// OnCooldown, Wait is the time until the first is ready.
	Verdict game.Verdict
	Wait    time.Duration
}

// count adds a unit. With none ready, the stock speaks for the one that will be soonest.
func (s *Stock) count(verdict game.Verdict, wait time.Duration) {
	switch s.Units++; {
	case verdict == game.Accepted:
		s.Ready, s.Verdict, s.Wait = s.Ready+1, verdict, 0
	case s.Ready == 0 && (s.Units == 1 || wait < s.Wait):
		s.Verdict, s.Wait = verdict, wait
	}
}

func (r *Roster) stocks(v *online.View, s *selection.Selection) (stocks [game.MaxKinds]Stock) {
	for i := range v.Units {
		if u := &v.Units[i]; v.Rules.Kinds.Casts(u.Kind) && s.Has(u.ID) {
			stocks[u.Kind].Kind = u.Kind
			stocks[u.Kind].count(r.verdict(v, u), r.wait(v, u))
		}
	}
	return stocks
}

// Recall returns the stock of the selected units for a recall, and the Core if there is one.
func (r *Roster) Recall(v *online.View, s *selection.Selection) (stock Stock, core *online.Unit) {
	stock = Stock{Kind: game.Core, Verdict: game.NoCaster}
	for i := range v.Units {
		switch u := &v.Units[i]; {
		case u.Player != v.Player:
		case u.Kind != game.Core && s.Has(u.ID):
			stock.count(hindrance(u), 0)
		case u.Kind == game.Core && core == nil:
			core = u
		}
	}
	if core == nil {
		stock.Ready, stock.Verdict = 0, game.NoCore
	} else if wait := r.wait(v, core); wait > 0 {
		stock.Ready, stock.Verdict, stock.Wait = 0, game.OnCooldown, wait
	}
	return stock, core
}

func (r *Roster) verdict(v *online.View, u *online.Unit) game.Verdict {
	if r.wait(v, u) > 0 {
		return game.OnCooldown
	}
	return hindrance(u)
}

func (r *Roster) wait(v *online.View, u *online.Unit) time.Duration {
	if slices.ContainsFunc(r.spent, func(s spent) bool { return s.unit == u.ID }) {
		return v.Rules.Kinds.Ability(u.Kind).Cooldown
	}
	return u.Cooldown
}

func hindrance(u *online.Unit) game.Verdict {
	switch u.Doing {
	case game.Stunned:
		return game.IsStunned
	case game.Leaping:
		return game.IsBusy
	default:
		return game.Accepted
	}
}
