package screen

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// verdictDelay lets the last blow be seen, and the player's last clicks land on the field.
const verdictDelay = 1500 * time.Millisecond

// Outcome is how a match has gone for the player.
type Outcome uint8

// The outcomes.
const (
	Undecided Outcome = iota
	Victory
	Draw
	Defeat
	Watched // to its end, by a spectator
)

func outcomeOf(v *online.View) Outcome {
	switch result := v.Status.Result; {
	case v.Watching && result.Over():
		return Watched
	case v.Watching:
	case result.Over() && result.Winner == v.Rules.Team(v.Player):
		return Victory
	// Those whose last Cores fell together have drawn, though all are out.
	case result.Over() && result.Winner == 0 && !outplayed(v):
		return Draw
	case result.Over() || v.Status.Out[v.Player]:
		return Defeat
	}
	return Undecided
}

// outplayed reports whether a team that is still standing has beaten the player's.
func outplayed(v *online.View) bool {
	s := &v.Status
	return slices.ContainsFunc(players(v), func(p game.Player) bool {
		return !s.Out[p] && (s.Out[v.Player] || s.Scores[v.Rules.Team(p)] > s.Scores[v.Rules.Team(v.Player)])
	})
}

// verdict is what the player has been told of a match's end.
type verdict struct {
	outcome  Outcome
	since    time.Time
	knockout bool
	result   *result
}

// Follow watches a match, and puts up the news when the player is out or it is
// over. It returns the outcome, only in the frame that decides it. Call it with
// every view, before [Screens.Update].
func (s *Screens) Follow(v *online.View, now time.Time) (news Outcome) {
	s.view = v
	told := &s.verdict
	if told.outcome == Undecided {
		told.outcome, told.since = outcomeOf(v), now
		return told.outcome
	}
	switch {
	case now.Sub(told.since) < verdictDelay || told.result != nil:
	case v.Status.Result.Over():
		told.result = &result{outcome: told.outcome}
		s.only(told.result)
	case !told.knockout:
		told.knockout = true
		s.only(knockout{})
	}
	return Undecided
}
