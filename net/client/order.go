package client

import (
	"errors"
	"fmt"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

var errTooManyOrders = errors.New("too many orders are waiting for the host")

// order is an order in both its forms.
type order struct {
	game.Order
	sent wire.Order
}

// Order gives an order to this client's units: it is kept, predicted and sent,
// all at once. The client fills in the player, and keeps no reference to o.Units.
func (c *Client) Order(o game.Order) error {
	if !o.Verb.Valid() {
		return fmt.Errorf("no verb has the number %d", o.Verb)
	}
	o.Player = c.player
	o.Units = slices.DeleteFunc(sortedSet(slices.Clone(o.Units)), func(id game.UnitID) bool {
		return game.Find(c.decoder.Army().Units, id) == nil
	})
	if len(o.Units) == 0 {
		return nil
	}
	if len(c.own.predictor.Pending(0)) >= wire.MaxWaitingOrders {
		return errTooManyOrders
	}

	now := c.now()
	c.times.advance(now, c.limits())
	c.keep(o, c.times.orderTick())
	c.ordered = append(c.ordered, o.Units...)
	c.outbox.lastOrder = now
	c.post(now)
	return nil
}

// keep enters an order in the history, for the step of the given tick.
func (c *Client) keep(o game.Order, tick game.Tick) {
	stamp := tick
	if !c.wantPrediction {
		tick, stamp = c.decoder.Army().Tick+1, wire.AtOnce
	}
	sent := wire.NewOrder(stamp, o)
	if sent.MaxSize() > maxOrderBytes {
		// Thousands of units, picked at random: too many runs for one datagram.
		rest, half := o, len(o.Units)/2
		o.Units, rest.Units = o.Units[:half], o.Units[half:]
		c.keep(o, tick)
		c.keep(rest, tick)
		return
	}
	entry := c.own.predictor.Add(predict.Tick(tick), order{o, sent})
	c.decoder.Given(o)
	c.response.given(wire.OrderSeq(entry.Seq), stamp, c.lastFrame)
}

// sortedSet sorts ids in place and drops repeats.
func sortedSet(ids []game.UnitID) []game.UnitID {
	slices.Sort(ids)
	return slices.Compact(ids)
}
