// Package ruleset checks a game's description, and makes from it what both ends run on.
package ruleset

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Rate is a number of steps a second.
type Rate int

// Ticks returns the number of whole ticks in d.
func (r Rate) Ticks(d time.Duration) predict.Tick {
	return predict.Tick(d/time.Second)*predict.Tick(r) + predict.Tick(d%time.Second)*predict.Tick(r)/predict.Tick(time.Second)
}

// Duration returns how long n ticks take, rounded up so that Ticks undoes it.
func (r Rate) Duration(n predict.Tick) time.Duration {
	seconds, rest := int64(n)/int64(r), int64(n)%int64(r)
	return time.Duration(seconds)*time.Second + (time.Duration(rest)*time.Second+time.Duration(r)-1)/time.Duration(r)
}

// Time returns a moment as time into the match.
func (r Rate) Time(m predict.Moment) time.Duration {
	return time.Duration(float64(m) / float64(r) * float64(time.Second))
}

// Moment undoes Time.
func (r Rate) Moment(d time.Duration) predict.Moment { return predict.Moment(d.Seconds() * float64(r)) }

// Game is a game that has been checked.
type Game[S, H, O any] struct {
	*sim.Game[S, H, O]
	Rate   Rate
	Held   *replicate.Codec[H]
	Orders *replicate.Codec[O]
	// Protocol differs between any two games that cannot play together.
	Protocol int64
}

// Check reports what is wrong with a game, so that no mistake waits for a match to show.
func Check[S, H, O any](game *sim.Game[S, H, O]) (*Game[S, H, O], error) {
	g := &Game[S, H, O]{Game: game, Rate: Rate(cmp.Or(game.TickRate, sim.DefaultTickRate))}
	var heldErr, ordersErr error
	g.Held, heldErr = replicate.NewCodec[H]()
	g.Orders, ordersErr = replicate.NewCodec[O]()
	switch {
	case game.Name == "":
		return nil, errors.New("a game needs a Name")
	case g.Rate < 1 || g.Rate > wire.MaxTickRate:
		return nil, fmt.Errorf("the game %s has a TickRate of %d: it must be from 1 to %d", game.Name, g.Rate, wire.MaxTickRate)
	case (game.Share == nil) != (game.Join == nil):
		return nil, fmt.Errorf("the game %s needs both Share and Join, or neither", game.Name)
	case heldErr != nil || ordersErr != nil:
		return nil, fmt.Errorf("the inputs of the game %s: %w", game.Name, errors.Join(heldErr, ordersErr))
	case g.Held.HasSets():
		return nil, fmt.Errorf("the held input of the game %s has a set, which only an order can", game.Name)
	}
	var parts string
	if game.Share == nil {
		m, err := g.Match(game, g.Rate)
		if err != nil {
			return nil, err
		}
		parts = m.Schema.String()
	}
	g.Protocol = digest(wire.Revision, game.Name, game.Version, g.Held.String(), g.Orders.String(), parts)
	return g, nil
}

// digest returns a positive hash.
func digest(texts ...string) int64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", texts))
	return int64(binary.BigEndian.Uint32(sum[:])) + 1
}

// Input is what a client has given, as a forecast is told of it: an order, or a change of held input.
type Input[O any] struct {
	Order O
	Held  bool
}

// Match is a game as it is in one match. It is for one goroutine.
type Match[S, H, O any] struct {
	*sim.Game[S, H, O]
	Rate     Rate
	Schema   *replicate.Schema[S]
	Forecast replicate.Forecast[S, Input[O]] // nil if the game has none
	// Layout differs between any two whose parts are sent differently.
	Layout int64
}

// Guess takes a step of a prediction.
func (m *Match[S, H, O]) Guess(state *S, step *sim.Step[H, O]) {
	if m.Predict != nil {
		m.Predict(state, step)
	} else {
		m.Step(state, step)
	}
}

// Match checks the game as it is in one match.
func (g *Game[S, H, O]) Match(match *sim.Game[S, H, O], rate Rate) (*Match[S, H, O], error) {
	if match.Step == nil || len(match.Parts) == 0 {
		return nil, fmt.Errorf("the game %s needs a Step and some Parts", g.Name)
	}
	schema, err := replicate.NewSchema(int(rate), match.Parts...)
	if err == nil && match.Stored != nil {
		_, err = replicate.Tables(match.Stored...)
	}
	if err != nil {
		return nil, fmt.Errorf("the parts of the game %s: %w", g.Name, err)
	}
	if match.Rewind != nil && !schema.HasList(match.Rewind) {
		return nil, fmt.Errorf("the Rewind of the game %s must be a list that is in its Parts", g.Name)
	}
	m := &Match[S, H, O]{Game: match, Rate: rate, Schema: schema, Layout: digest(schema.String())}
	if match.Forecast != nil {
		var orders []O
		m.Forecast = func(view *S, tick predict.Tick, inputs []Input[O]) {
			orders = orders[:0]
			for i := range inputs {
				if !inputs[i].Held {
					orders = append(orders, inputs[i].Order)
				}
			}
			match.Forecast(view, tick, orders)
		}
	}
	return m, nil
}
