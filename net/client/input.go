package client

import (
	"bytes"
	"errors"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// The reasons for which an order is not given.
var (
	ErrTooManyOrders = errors.New("too many orders are waiting for the host")
	ErrOrderTooLarge = errors.New("the order does not fit a datagram")
	ErrOrderNotValid = errors.New("the game's Valid refuses the order")
)

// OrderOptions says how an order is given. The zero value predicts it, and claims nothing.
type OrderOptions struct {
	Aim Aim
	// Unpredicted is for an order that changes nothing which is predicted, and so has no reason to wait for its tick.
	Unpredicted bool
}

// Aim is how an order tells the host what its player was looking at, for lag compensation.
type Aim uint8

// The ways to aim. A client that is dead reckoning claims nothing in either: a guess at
// the present is nothing that the host could rebuild.
const (
	Unaimed Aim = iota
	// ByFrames names the two ticks that were being interpolated, and the progress between them.
	ByFrames
	// ByTime gives the client's own clock, and how far it takes the host's to be ahead.
	ByTime
)

// input is an order or a change of held input, as the host will decode it and as it is sent.
type input[H, O any] struct {
	order   O
	held    H
	options OrderOptions
	sent    wire.Order
}

// holding is the held input on its way to the host. Only its changes are sent,
// each as an order is, so both ends have the same value in every step.
type holding[H any] struct {
	given   []byte        // the last change; nil before the first
	value   H             // the same, decoded
	tick    predict.Tick  // that it was given in
	pressed time.Duration // when one was last given in the same tick as another
}

// orderTick returns the step that an order given now belongs to.
func (m *Match[S, H, O]) orderTick(now time.Duration) predict.Tick {
	m.times.advance(now, m.limits())
	return m.times.orderTick()
}

// give keeps, predicts and sends an order, all at once.
func (m *Match[S, H, O]) give(order *O, options OrderOptions, now time.Duration) (predict.Seq, error) {
	data, err := m.game.Orders.Encode(order)
	if err != nil {
		return 0, err
	}
	in := input[H, O]{options: options, sent: wire.Order{Data: data, Claim: m.claim(options.Aim)}}
	// It is predicted as the host will have it, rounded as its tags say.
	if in.order, err = m.game.Orders.Decode(data); err != nil {
		return 0, err
	} else if m.game.Valid != nil && !m.game.Valid(&in.order) {
		return 0, ErrOrderNotValid
	}
	if !m.catchUp(now) {
		return 0, ErrTooManyOrders
	}
	seq, err := m.keep(in, now)
	if err == nil {
		m.journal.add(in)
		m.given++
	}
	return seq, err
}

// hold gives a change of held input, if there is one. A mouse or a stick changes in every frame, and a
// step sees only one value, so a change in floats alone goes once a tick. A key does not wait for the next.
func (m *Match[S, H, O]) hold(data []byte, now time.Duration) {
	h := m.holding
	if bytes.Equal(data, h.given) || len(m.own.predictor.Pending(0)) >= wire.MaxWaitingOrders/2 {
		return // while the host is silent, room is left for orders
	}
	value, _ := m.game.Held.Decode(data) // the client has checked that it can be
	tick := m.orderTick(now)
	if tick == h.tick {
		if m.game.Held.SameButFloats(&value, &h.value) || now-h.pressed < resendInterval {
			return
		}
		h.pressed = now
	}
	if _, err := m.keep(input[H, O]{held: value, sent: wire.Order{Data: data, Held: true}}, now); err == nil {
		m.holding = holding[H]{data, value, tick, h.pressed}
	}
}

// keep enters an input in the history, sends it, and returns its number.
func (m *Match[S, H, O]) keep(in input[H, O], now time.Duration) (predict.Seq, error) {
	switch {
	case in.sent.MaxSize() > maxOrderBytes:
		return 0, ErrOrderTooLarge
	case len(m.own.predictor.Pending(0)) >= wire.MaxWaitingOrders:
		return 0, ErrTooManyOrders
	}
	tick := m.orderTick(now)
	if in.sent.Tick = tick; !m.predicting() || in.options.Unpredicted {
		tick, in.sent.Tick = m.decoder.State().Tick+1, wire.AtOnce
	}
	seq := m.own.predictor.Add(tick, in).Seq
	m.decoder.Given(ruleset.Input[O]{Order: in.order, Held: in.sent.Held})
	for _, v := range m.viewers {
		v.response.given(seq, in.sent.Tick, m.lastFrame, now, !in.options.Unpredicted)
	}
	m.outbox.lastOrder = now
	m.post(now)
	return seq, nil
}

// claim says what the player is looking at.
func (m *Match[S, H, O]) claim(aim Aim) *wire.Claim {
	viewed := m.main.frame.RemoteTick
	switch {
	case aim == Unaimed || m.main.frame.Tuning.Following == Reckon:
		return nil
	case aim == ByTime:
		return &wire.Claim{Stamp: m.rules.Rate.Time(viewed) - m.times.offset(), Offset: m.times.offset()}
	}
	var frames predict.Frames
	if from, to, share := m.others.buffer.Around(viewed); from != to {
		frames = predict.Frames{From: from.Tick, To: to.Tick, Share: share}
	} else {
		frames.From, frames.Share = viewed.Split()
		frames.To = frames.From + 1
	}
	claim := new(wire.Claim)
	claim.SetFrames(frames)
	return claim
}

// postpone keeps inputs that are stuck on a stalled uplink from being predicted for longer than a round trip. Each
// snapshot does as much, but if those stop too, entities would run on for seconds under orders that the host has never had.
func (m *Match[S, H, O]) postpone() {
	if m.outbox.stalled {
		present := m.rules.Rate.Ticks(m.times.drawn - m.times.host.RoundTrip() - uplinkStall/2)
		if present > m.decoder.State().Tick+1 {
			m.own.predictor.Postpone(m.outbox.received, present)
		}
	}
}
