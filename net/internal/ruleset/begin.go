package ruleset

import (
	"fmt"

	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Begun is a match that is ready for its next step.
type Begun[S, H, O any] struct {
	State *S
	Tick  predict.Tick
	Info  []byte // what its clients must be told of it
	Rules *Match[S, H, O]
}

// Begin returns a new match.
func (g *Game[S, H, O]) Begin(setup lobby.Setup, rate Rate) (b Begun[S, H, O], err error) {
	if b.State, err = g.newState(setup, rate); err != nil {
		return b, err
	}
	if g.FirstTick != nil {
		b.Tick = g.FirstTick(b.State)
	}
	return g.share(b, rate)
}

// Resume returns a match as it is at the last tick of a replay.
func (g *Game[S, H, O]) Resume(setup lobby.Setup, file *record.File) (b Begun[S, H, O], err error) {
	rules, rate, frame := g.Game, Rate(file.TickRate), new(record.Frame[S])
	if g.Join != nil {
		if rules, err = g.Join(file.Info, sim.Viewer{Player: setup.Players[0].Player, Watching: true}); err != nil {
			return b, err
		}
	}
	if g.Restore == nil {
		state, err := g.newState(setup, rate)
		if err != nil {
			return b, err
		}
		frame.State = *state
	}
	reader, err := record.NewReader(file, rules.StoredParts()...)
	if err != nil {
		return b, err
	}
	_, last := file.Span()
	if err = reader.Read(last, frame); err == nil && g.Restore != nil {
		err = g.Restore(&frame.State, file.Info, sim.Setup{Setup: setup, TickRate: int(rate), Tick: last})
	}
	if err != nil {
		return b, err
	}
	return g.share(Begun[S, H, O]{State: &frame.State, Tick: last}, rate)
}

func (g *Game[S, H, O]) newState(setup lobby.Setup, rate Rate) (*S, error) {
	if g.New == nil {
		return new(S), nil
	}
	state, err := g.New(sim.Setup{Setup: setup, TickRate: int(rate)})
	if state == nil && err == nil {
		err = fmt.Errorf("the New of the game %s returned no state", g.Name)
	}
	return state, err
}

// share fills in the rest of a match that has its state.
func (g *Game[S, H, O]) share(b Begun[S, H, O], rate Rate) (_ Begun[S, H, O], err error) {
	rules := g.Game
	if g.Share != nil {
		if b.Info, rules, err = g.Share(b.State); err != nil {
			return b, err
		}
	}
	b.Rules, err = g.Match(rules, rate)
	return b, err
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
	b, err := g.Begin(setup, rate)
	if err != nil {
		return err
	}
	for _, seat := range setup.Players {
		viewer := sim.Viewer{Player: seat.Player}
		_, block, err := replicate.NewEncoder(b.Rules.Schema, b.Rules.Forecast, Owner(viewer), 0, Look(b.Rules.Game, b.State, viewer, new(S)))
		if size := len(b.Info) + len(block); err == nil && size > limit {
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
