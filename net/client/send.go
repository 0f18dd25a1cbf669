package client

import (
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

const (
	// An input also acknowledges snapshots and measures the round trip, so one goes out with or
	// without orders. While anything is amiss, that is every busyInterval, which is a little
	// under two frames at 60 a second, so that it does not slip to three.
	busyInterval = 30 * time.Millisecond
	// Otherwise it follows the first snapshot to come after calmInterval, or after restInterval
	// if none has had news. At 30 snapshots a second, those are every third and every sixth.
	calmInterval = 70 * time.Millisecond
	restInterval = 170 * time.Millisecond
	// longestInterval is for when snapshots are rare.
	longestInterval = 250 * time.Millisecond
	// restBytes is the most that a block with no news takes.
	restBytes = 4
	// maxUnacknowledged is how many datagrams with news may come before an input is due. An
	// acknowledgement covers only 33, and several inputs running may be lost.
	maxUnacknowledged = 4
	// warmUp is how many inputs go out at the busy rate to begin with, to set the clock by.
	warmUp = 30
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
	echoed    wire.InputSeq      // the newest that the host has replied to
	stalled   bool               // the newest snapshot showed that nothing was getting through
	news      int                // datagrams with news that have come since the last input

	codec     wire.Codec
	message   wire.Input
	datagrams [maxInputs][]byte
}

// sentAt returns when an input was sent, if that is still known.
func (o *outbox) sentAt(seq wire.InputSeq) (time.Duration, bool) {
	n := wire.InputSeq(len(o.sent))
	return o.sent[seq%n], seq > 0 && seq <= o.seq && o.seq-seq < n
}

// hear takes in what a snapshot says of the client's inputs.
func (o *outbox) hear(s *wire.Snapshot, arrived, roundTrip time.Duration) {
	o.received, o.echoed = max(o.received, s.Received), max(o.echoed, s.Echo)
	if len(s.Block) > restBytes {
		o.news++
	}
	unanswered, known := o.sentAt(o.echoed + 1)
	o.stalled = o.echoed != 0 && o.echoed < o.seq && (!known || arrived-unanswered > roundTrip+uplinkStall)
}

// send posts an input if one is due.
func (m *Match[S, H, O]) send(now time.Duration) {
	if last, ok := m.outbox.sentAt(m.outbox.seq); !ok || m.inputDue(now, last) {
		m.post(now)
	}
}

// inputDue reports whether to send an input now, given when the last was sent.
//
// QUIC acknowledges each snapshot within 25 ms, in a packet of its own if no other is leaving.
// So an input that can wait is timed by a snapshot's arrival, and then costs no packet.
func (m *Match[S, H, O]) inputDue(now, last time.Duration) bool {
	o, heard := &m.outbox, m.times.heard
	switch {
	case o.lastOrder != 0 && now-o.lastOrder < orderMargin:
		return now-last >= resendInterval
	case m.busy(now):
		return now-last >= busyInterval
	case m.times.interval >= calmInterval: // the host times snapshots by their acknowledgements, so none may wait
		return heard > last || now-last >= longestInterval
	default:
		return o.news > 0 && heard-last >= calmInterval || heard-last >= restInterval || now-last >= longestInterval
	}
}

// busy reports whether the host needs to hear from the client often: it lacks
// an order, the link is in trouble, or there is much to acknowledge.
func (m *Match[S, H, O]) busy(now time.Duration) bool {
	o := &m.outbox
	troubled := o.stalled || m.decoder.Ack().Missed != 0 || now-m.times.heard > m.times.interval+calmInterval || !m.times.host.Settled()
	return troubled || o.seq < warmUp || o.news >= maxUnacknowledged || len(m.own.predictor.Pending(o.received)) > 0
}

// post sends every order that the host is not known to have, oldest first. An
// order rides in every datagram until then, so a loss costs no round trip.
func (m *Match[S, H, O]) post(now time.Duration) {
	o := &m.outbox
	pending := m.own.predictor.Pending(o.received)
	o.news = 0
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
