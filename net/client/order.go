package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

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

// order keeps, predicts and sends an order, all at once.
func (p *play) order(o game.Order, now time.Duration) error {
	if !o.Verb.Valid() {
		return fmt.Errorf("no verb has the number %d", o.Verb)
	}
	army := p.decoder.Army()
	o.Player = p.main.view.Player
	o.Units = slices.DeleteFunc(sortedSet(slices.Clone(o.Units)), func(id game.UnitID) bool {
		return !o.Verb.ForUnits() || game.Find(army.Units, id) == nil
	})
	if o.Verb.ForUnits() && len(o.Units) == 0 || army.Status.Result.Over() {
		return nil
	}
	if len(p.own.predictor.Pending(0)) >= wire.MaxWaitingOrders {
		return errTooManyOrders
	}

	p.times.advance(now, p.limits())
	tick := p.times.orderTick()
	switch o.Verb {
	case game.Cast:
		o = p.cast(o, tick)
	case game.Recall:
		p.main.casts.press(p.keep(o, tick, nil), o.Units[0], game.Core)
	default:
		p.keep(o, tick, nil)
	}
	p.ordered = append(p.ordered, o.Units...)
	p.outbox.lastOrder = now
	p.post(now)
	return nil
}

// keep enters an order in the history, for the step of the given tick, and returns its number.
func (p *play) keep(o game.Order, tick game.Tick, claim *wire.Claim) wire.OrderSeq {
	// What is not predicted has no reason to wait for a tick.
	stamp := tick
	if !p.want.predicting || !o.Verb.ForUnits() {
		tick, stamp = p.decoder.Army().Tick+1, wire.AtOnce
	}
	sent := wire.NewOrder(stamp, o)
	sent.Claim = claim
	if sent.MaxSize() > maxOrderBytes && o.Verb == game.Recall {
		// A second recall would only be refused, so as many come home as one order can name.
		o.Units = o.Units[:len(o.Units)*9/10]
		return p.keep(o, tick, claim)
	} else if sent.MaxSize() > maxOrderBytes {
		// Thousands of units, picked at random: too many runs for one datagram.
		rest, half := o, len(o.Units)/2
		o.Units, rest.Units = o.Units[:half], o.Units[half:]
		p.keep(o, tick, claim)
		return p.keep(rest, tick, claim)
	}
	entry := p.own.predictor.Add(predict.Tick(tick), order{o, sent})
	p.decoder.Given(o)
	for _, v := range p.viewers {
		v.response.given(wire.OrderSeq(entry.Seq), stamp, p.lastFrame, p.times.advanced, o.Verb.ForUnits())
	}
	return wire.OrderSeq(entry.Seq)
}

// sortedSet sorts ids in place and drops repeats.
func sortedSet(ids []game.UnitID) []game.UnitID {
	slices.Sort(ids)
	return slices.Compact(ids)
}
