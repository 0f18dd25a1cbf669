package lab

import (
	"cmp"
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
)

// Series is a run of matches between bots.
type Series struct {
	Setups  []game.Setup // played in turn
	Seats   []Seat       // one for each player
	Seed    uint64       // of the first match; each later one adds 1
	Matches int
}

// Outcome is how one match of a series went.
type Outcome struct {
	Winner  game.Team    `json:"winner"` // zero for a draw
	Seconds float64      `json:"seconds"`
	Ending  string       `json:"ending"`
	Map     string       `json:"map"`
	Seed    uint64       `json:"seed"`
	Scores  []game.Score `json:"scores"` // of each player's team, from player 1 on
	Orders  []int        `json:"orders"` // given by each player
}

var endingNames = [...]string{game.OnPoints: "points", game.LastCore: "core", game.OnTime: "time"}

// Play plays the matches on every core, and reports each in the order of the series.
func (s *Series) Play(ctx context.Context, report func(Outcome) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // one more, since a finished match may be waiting its turn
	previous := make(chan struct{})
	close(previous)
	for i := range s.Matches {
		if ctx.Err() != nil {
			return cmp.Or(group.Wait(), ctx.Err())
		}
		turn, done := previous, make(chan struct{})
		previous = done
		group.Go(func() error {
			outcome, err := s.match(ctx, i)
			if err != nil {
				return err
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-turn:
			}
			if err := report(outcome); err != nil {
				return err
			}
			close(done)
			return nil
		})
	}
	return group.Wait()
}

// match plays the match at an index of the series.
func (s *Series) match(ctx context.Context, index int) (Outcome, error) {
	setup := s.Setups[index%len(s.Setups)]
	world, err := game.NewMatch(setup)
	if err != nil {
		return Outcome{}, err
	}
	out := Outcome{Map: setup.Map.Name, Seed: s.Seed + uint64(index), Orders: make([]int, len(s.Seats))}
	bots := make([]*bot.Bot, len(s.Seats))
	for i, seat := range s.Seats {
		bots[i] = bot.New(&world.Rules, game.Player(i+1), seat.Level, out.Seed)
		if seat.Only != nil {
			bots[i].Restrict(*seat.Only)
		}
	}

	var seen game.Observation
	var orders []game.Order
	for !world.Result().Over() {
		if err := ctx.Err(); err != nil {
			return Outcome{}, err
		}
		orders = orders[:0]
		for i, b := range bots {
			if b.Due(world.Tick) {
				world.Observe(game.Player(i+1), &seen)
				given := b.Think(&seen)
				orders = append(orders, given...)
				out.Orders[i] += len(given)
			}
		}
		world.Step(orders)
	}

	result, scores := world.Result(), world.Status(1).Scores
	out.Winner, out.Ending = result.Winner, endingNames[result.Ending]
	out.Seconds = float64(world.Rules.TickRate.Duration(result.Tick).Milliseconds()) / 1000
	for _, team := range setup.Teams {
		out.Scores = append(out.Scores, scores[team])
	}
	return out, nil
}
