package client

import (
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

const (
	// inputInterval is how often an input goes out, with or without orders: it
	// also acknowledges snapshots and measures the round trip. It is a little
	// under two frames at 60 a second, so that it does not slip to three.
	inputInterval = 30 * time.Millisecond
	// While a new order can still be on time, it is repeated this often.
	resendInterval = 14 * time.Millisecond
	// uplinkStall is for how long the host must have heard nothing for the uplink to count as stalled.
	uplinkStall = 250 * time.Millisecond

	maxOrderBytes = transport.MaxDatagram - wire.InputOverhead
	// maxInputs is how many datagrams a burst of orders may take at once.
	maxInputs = 4
)

// outbox is what a client has sent.
type outbox struct {
	seq       wire.InputSeq
	sent      [256]time.Duration // by seq
	lastOrder time.Duration      // when it was given
	received  predict.Seq        // by the host
	stalled   bool               // the newest snapshot showed that nothing was getting through

	codec     wire.Codec
	message   wire.Input
	datagrams [maxInputs][]byte
}

// sentAt returns when an input was sent, if that is still known.
func (o *outbox) sentAt(seq wire.InputSeq) (time.Duration, bool) {
	n := wire.InputSeq(len(o.sent))
	return o.sent[seq%n], seq > 0 && seq <= o.seq && o.seq-seq < n
}

// send posts an input if one is due.
func (m *Match[S, H, O]) send(now time.Duration) {
	o, interval := &m.outbox, inputInterval
	if o.lastOrder != 0 && now-o.lastOrder < orderMargin {
		interval = resendInterval
	}
	if last, ok := o.sentAt(o.seq); !ok || now-last >= interval {
		m.post(now)
	}
}

// post sends every order that the host is not known to have, oldest first. An
// order rides in every datagram until then, so a loss costs no round trip.
func (m *Match[S, H, O]) post(now time.Duration) {
	o := &m.outbox
	pending := m.own.predictor.Pending(o.received)
	n := 0
	for ; n == 0 || n < maxInputs && len(pending) > 0; n++ {
		o.seq++
		o.sent[o.seq%wire.InputSeq(len(o.sent))] = now
		o.message = wire.Input{Match: m.id, Seq: o.seq, Ack: m.decoder.Ack(), Orders: o.message.Orders[:0]}
		if len(pending) > 0 {
			o.message.First = pending[0].Seq
		}
		for room := maxOrderBytes; len(pending) > 0; pending = pending[1:] {
			if room -= pending[0].Input.sent.MaxSize(); room < 0 {
				break
			}
			o.message.Orders = append(o.message.Orders, pending[0].Input.sent)
		}
		o.datagrams[n] = append(o.datagrams[n][:0], o.codec.Encode(&o.message)...)
	}
	m.conn.Post(o.datagrams[:n]...)
}
