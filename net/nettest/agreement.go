package nettest

import (
	"sync"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// truth sees the host's steps. The test reads it only while the host is at rest.
type truth[S, H, O any] struct {
	mu     sync.Mutex // held for each step
	state  *S
	rules  *sim.Game[S, H, O] // as they are in the state's match
	tick   predict.Tick
	onStep func()
}

// yield lets the host have what the test has read or changed. Virtual time
// already keeps the two apart, but the race detector does not know that.
func (w *truth[S, H, O]) yield() {
	w.mu.Lock()
	defer w.mu.Unlock()
}

// watch returns the same game, but for reporting its steps.
func (w *truth[S, H, O]) watch(game *sim.Game[S, H, O]) *sim.Game[S, H, O] {
	watched := *game
	if game.Step != nil {
		watched.Step = func(s *S, step *sim.Step[H, O]) {
			w.mu.Lock()
			defer w.mu.Unlock()
			game.Step(s, step)
			if w.state, w.rules, w.tick = s, game, step.Tick; w.onStep != nil {
				w.onStep()
			}
		}
	}
	if game.Share != nil {
		watched.Share = func(s *S) ([]byte, *sim.Game[S, H, O], error) {
			info, match, err := game.Share(s)
			if err != nil {
				return nil, nil, err
			}
			return info, w.watch(match), nil
		}
	}
	return &watched
}

// WantAgreement fails the test unless what a player now predicts comes true, bit for bit. It plays
// on until the host has got that far, and names the first field that differs. Fields that are
// tagged as confirmed do not count. Call it when nobody else is about to disturb that player.
func (n *Net[S, H, O]) WantAgreement(p *Player[S, H, O]) {
	n.T.Helper()
	if difference := n.Disagreement(p); difference != "" {
		n.T.Errorf("player %d's prediction and the host disagree: %s", p.Last.Player, difference)
	}
}

// Disagreement is [Net.WantAgreement], but returns the difference, or "" if there is none.
func (n *Net[S, H, O]) Disagreement(p *Player[S, H, O]) string {
	n.T.Helper()
	if p.Tuning().NoPrediction || p.Last != nil && p.Last.Watching {
		n.T.Fatal("this player predicts nothing: it has prediction off, or is a spectator")
	}
	n.await("the client to predict a tick that the host has yet to take", func() bool {
		return p.Last != nil && p.Last.Predicting && predict.Tick(p.Last.OwnTick) > n.truth.tick
	})
	rules, viewer, tick := n.truth.rules, p.Match().Viewer(), predict.Tick(p.Last.OwnTick)
	schema, err := replicate.NewSchema(sim.DefaultTickRate, rules.Parts...) // no difference depends on the rate
	if err != nil {
		n.T.Fatal(err)
	}
	var predicted, actual S
	schema.TakeExact(&predicted, p.Match().Predicted(tick), ruleset.Owner(viewer))
	n.truth.onStep = func() {
		if n.truth.tick == tick {
			schema.TakeExact(&actual, ruleset.Look(rules, n.truth.state, viewer, new(S)), ruleset.Owner(viewer))
		}
	}
	n.await("the host to take that tick", func() bool { return n.truth.tick >= tick })
	n.truth.onStep = nil
	return schema.Difference(&predicted, &actual)
}

// await makes frames until one is as wanted.
func (n *Net[S, H, O]) await(what string, done func() bool) {
	n.T.Helper()
	for range 10 * time.Second / FrameTime {
		if n.Frame(); done() {
			return
		}
	}
	n.T.Fatalf("waited in vain for %s", what)
}
