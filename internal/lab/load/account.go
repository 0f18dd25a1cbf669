package load

import (
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// lastMoments is how long before the end of a match, besides a round trip, an order may be given and come too late.
const lastMoments = time.Second

// account is what one client did and saw in one match.
type account struct {
	client int
	player game.Player
	orders []order
	// results has the first that it saw, and then each change, if there is any.
	results []game.Result
	// heard is [progress.heard] when the first came.
	heard, roundTrip time.Duration

	applied int // orders that the replay has
	faults  []string
}

// order is one that a client gave, and [progress.heard] as it did.
type order struct {
	online.Given
	heard time.Duration
}

// replay is the part of an [online.Replay] that an account is held against.
type replay interface {
	Ticks() (first, last game.Tick)
	At(game.Tick) (*online.Recorded, error)
}

// see takes in the result that a frame shows, which may be none yet.
func (a *account) see(result game.Result) {
	if n := len(a.results); n == 0 && result.Over() || n > 0 && result != a.results[n-1] {
		a.results = append(a.results, result)
	}
}

// check holds the account against the match's replay, and notes the first thing in which they differ.
func (a *account) check(r replay) {
	if err := a.compare(r); err != nil {
		a.faults = append(a.faults, err.Error())
	}
	a.orders = nil
}

func (a *account) compare(r replay) error {
	first, last := r.Ticks()
	if first > 1 {
		return fmt.Errorf("the replay begins at tick %d", first)
	}
	var result game.Result
	for tick := first; tick <= last; tick++ {
		step, err := r.At(tick)
		if err != nil {
			return fmt.Errorf("the replay's tick %d: %w", tick, err)
		} else if step.Tick != tick {
			return fmt.Errorf("the replay has a gap at tick %d", tick)
		}
		if err := a.follow(step); err != nil {
			return err
		}
		result = step.Status(a.player).Result
	}
	if result != a.results[0] {
		return fmt.Errorf("the client saw %s, but the replay has %s", describe(a.results[0]), describe(result))
	}
	if a.applied < len(a.orders) {
		if missing := a.orders[a.applied]; a.heard-missing.heard > lastMoments+a.roundTrip {
			return fmt.Errorf("order %d was lost, though given %v before the end", a.applied+1, (a.heard - missing.heard).Round(time.Millisecond))
		}
	}
	return nil
}

// follow checks that the orders which a step took from the player are the next that the client gave.
func (a *account) follow(step *online.Recorded) error {
	if seat, _ := step.Seat(a.player); seat.Bot {
		return nil
	}
	for _, o := range step.Orders {
		if o.Player != a.player {
			continue
		}
		switch o.Behind, o.Verdict = 0, 0; {
		case a.applied == len(a.orders):
			return fmt.Errorf("tick %d applied %+v, after all %d orders that the client gave", step.Tick, o, len(a.orders))
		case o != a.orders[a.applied].Given:
			return fmt.Errorf("tick %d applied %+v, but order %d was %+v", step.Tick, o, a.applied+1, a.orders[a.applied].Given)
		}
		a.applied++
	}
	return nil
}

func describe(r game.Result) string {
	switch {
	case !r.Over():
		return "no result"
	case r.Winner == 0:
		return fmt.Sprintf("a draw at tick %d", r.Tick)
	}
	return fmt.Sprintf("a win for team %d at tick %d", r.Winner, r.Tick)
}
