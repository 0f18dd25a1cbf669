package wire

import (
	"errors"
	"fmt"
	"math"

	"example.com/headstart/game"
)

// AtOnce is the tick of an order that is not predicted, and so has no reason to wait.
const AtOnce game.Tick = 0

// Order is a [game.Order] and the tick that it is meant for. It names no player:
// the host knows whose connection it came by.
type Order struct {
	_msgpack struct{} `msgpack:",as_array"` //nolint:unused // read by msgpack

	Tick  game.Tick
	Verb  int64
	Units Selection
	X, Y  int64
	// Object is the unit that an attack is on, or the kind to build or cancel.
	Object int64
	Queued bool
	Claim  *Claim // for a cast that is to be lag-compensated, or nil
}

// orderOverhead is the most that an order takes besides its selection.
const orderOverhead = 32

// NewOrder returns o as it is sent. Its units must be ascending, without repeats.
func NewOrder(tick game.Tick, o game.Order) Order {
	sent := Order{
		Tick: tick, Verb: int64(o.Verb), Units: Select(o.Units),
		X: int64(o.To.X), Y: int64(o.To.Y), Object: int64(o.Target), Queued: o.Queued,
	}
	if !o.Verb.ForUnits() {
		sent.Object = int64(o.Kind)
	}
	return sent
}

// MaxSize returns a bound on the bytes that o adds to an [Input].
func (o *Order) MaxSize() int {
	if o.Claim != nil {
		return orderOverhead + claimBytes + len(o.Units)
	}
	return orderOverhead + len(o.Units)
}

// For returns o as an order from player. How far its claim reaches back is left for the host to decide.
func (o *Order) For(player game.Player) (game.Order, error) {
	units, err := o.Units.IDs()
	if err != nil {
		return game.Order{}, fmt.Errorf("an order's units: %w", err)
	}
	to := game.Vec{X: game.Fixed(o.X), Y: game.Fixed(o.Y)}
	order := game.Order{Player: player, Verb: game.Verb(o.Verb), Units: units, To: to, Queued: o.Queued}
	if order.Verb.ForUnits() {
		order.Target = game.UnitID(o.Object)
	} else {
		order.Kind = game.Kind(min(o.Object, math.MaxUint8))
	}
	if c := o.Claim; c != nil {
		order.Claim = game.Claim{Origin: game.Vec{X: game.Fixed(c.X), Y: game.Fixed(c.Y)}, Hit: game.UnitID(c.Hit)}
	}
	return order, nil
}

func (o *Order) check() error {
	if verb := game.Verb(o.Verb); int64(verb) != o.Verb || !verb.Valid() {
		return fmt.Errorf("no verb has the number %d", o.Verb)
	}
	return errors.Join(
		o.Claim.check(),
		within("order's tick", o.Tick, 0, maxTick),
		within("order's object", o.Object, 0, math.MaxUint32),
		within("x", o.X, math.MinInt32, math.MaxInt32),
		within("y", o.Y, math.MinInt32, math.MaxInt32),
	)
}
