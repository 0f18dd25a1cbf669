package ruleset

import (
	"fmt"

	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

// Begin returns a match's state at tick 0, what its clients must be told of it, and the game as it is in it.
func (g *Game[S, H, O]) Begin(setup lobby.Setup, rate Rate) (state *S, info []byte, match *Match[S, H, O], err error) {
	rules := g.Game
	if state = new(S); rules.New != nil {
		if state, err = rules.New(sim.Setup{Setup: setup, TickRate: int(rate)}); err != nil {
			return nil, nil, nil, err
		} else if state == nil {
			return nil, nil, nil, fmt.Errorf("the New of the game %s returned no state", g.Name)
		}
	}
	if rules.Share != nil {
		if info, rules, err = rules.Share(state); err != nil {
			return nil, nil, nil, err
		}
	}
	match, err = g.Match(rules, rate)
	return state, info, match, err
}

// FullSetup returns that of a new room once all its open slots are taken.
func (g *Game[S, H, O]) FullSetup() lobby.Setup {
	rules := &g.Lobby
	setup := lobby.Setup{Choices: make([]int, len(rules.Settings))}
	for slot := range rules.Seats(setup.Choices) {
		seat := lobby.Seat{Player: lobby.Player(slot + 1), Team: lobby.Team(slot + 1), Bot: lobby.NoBot}
		if rules.Layout != nil && (slot >= len(rules.Layout) || rules.Layout[slot] == 0) {
			continue
		} else if rules.Layout != nil {
			seat.Team = rules.Layout[slot]
		}
		if len(rules.Bots) > 0 {
			seat.Bot = rules.DefaultBot
		}
		setup.Players = append(setup.Players, seat)
	}
	return setup
}

// Rehearse begins a match that nobody plays, and reports why a client could not be sent it in so many bytes.
func (g *Game[S, H, O]) Rehearse(rate Rate, limit int) error {
	setup := g.FullSetup()
	if g.Lobby.Check != nil && g.Lobby.Check(setup).Code != 0 {
		return nil // a room must be changed before it can start
	}
	state, info, match, err := g.Begin(setup, rate)
	if err != nil {
		return err
	}
	for _, seat := range setup.Players {
		viewer := sim.Viewer{Player: seat.Player}
		_, block, err := replicate.NewEncoder(match.Schema, match.Forecast, Owner(viewer), 0, Look(match.Game, state, viewer, new(S)))
		if size := len(info) + len(block); err == nil && size > limit {
			err = fmt.Errorf("it takes %d bytes, and the limit is %d", size, limit)
		}
		if err != nil {
			return fmt.Errorf("the game %s cannot send its first state to player %d: %w", g.Name, seat.Player, err)
		}
	}
	return nil
}

// Look returns what a viewer may know of a state: the state itself, or else view, filled in.
func Look[S, H, O any](match *sim.Game[S, H, O], state *S, viewer sim.Viewer, view *S) *S {
	if match.View == nil {
		return state
	}
	match.View(state, viewer, view)
	return view
}

// Owner returns a viewer as the entities that it predicts name it.
func Owner(viewer sim.Viewer) replicate.Owner {
	if viewer.Watching {
		return 0
	}
	return replicate.Owner(viewer.Player)
}
