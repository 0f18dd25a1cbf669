package host

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// arrivals is what a replay keeps of all that has come from a client.
type arrivals struct {
	inputs int64 // datagrams that came, and overtook none
	newest wire.InputSeq
	ack    replicate.Ack
	drawn  *wire.Drawn // its last report, or nil
}

func (b *inbox[H, O]) arrived() arrivals {
	b.mu.Lock()
	defer b.mu.Unlock()
	return arrivals{b.latest.inputs, b.latest.newest, b.latest.ack, b.latest.drawn}
}

func (s *seat[S, H, O]) fileReport(d *wire.Drawn) {
	b := &s.inbox
	b.mu.Lock()
	defer b.mu.Unlock()
	if d != nil && d.Match == b.match {
		b.latest.drawn = d
	}
}

// traffic is what has been recorded of one seat's link, as of the last tick.
type traffic struct {
	seat     record.Seat
	arrivals arrivals
	sent     replicate.Seq
	sentIn   [256]predict.Tick // by seq
}

// describe fills in how a seat's link is, and what has passed over it in this tick.
func (s *seat[S, H, O]) describe(now *record.Seat) {
	m, t, heard := s.in, s.traffic, s.inbox.arrived()
	// The link is looked at twice a second, which keeps it cheap to measure and to store.
	if now.RoundTrip = t.seat.RoundTrip; !t.seat.Connected || m.tick%max(m.rules.Rate.Ticks(rosterInterval), 1) == 0 {
		now.RoundTrip = record.Round(s.path().RTT)
	}
	if d := heard.drawn; d == nil {
		const usualMargin = 40 * time.Millisecond
		now.Lead, now.Delay = now.RoundTrip/2+record.Round(usualMargin), now.RoundTrip/2+record.Round(m.sync.snapshotInterval()*4/3)
	} else {
		now.Reported, now.Lead, now.Delay = true, record.Round(d.Lead), record.Round(d.Delay)
		if c := d.Correction; c != nil && d != t.arrivals.drawn {
			now.Correction = record.Correction{Entity: c.ID(), Tick: c.Tick, Hard: c.Hard, From: c.From, To: c.To}
		}
	}
	for i := range slices.Backward(s.due) {
		if in := &s.due[i]; !in.Held {
			now.Orders, now.Waited = now.Orders+1, record.Round(m.waited(in.arrived))
			now.Late = now.Late || in.tick != wire.AtOnce && in.tick < m.tick
		}
	}

	count := func(n int64) uint8 { return uint8(min(max(n, 0), math.MaxUint8)) }
	came := heard.inputs - t.arrivals.inputs
	now.Inputs, now.InputsLost = count(came), count(int64(heard.newest-t.arrivals.newest)-came)

	kept := replicate.Seq(len(t.sentIn))
	for now.Sent = count(int64(s.lastSeq - t.sent)); t.sent < s.lastSeq; t.sent++ {
		t.sentIn[(t.sent+1)%kept] = m.tick
	}
	for seq := max(t.arrivals.ack.Newest, t.sent-kept) + 1; seq < min(heard.ack.Newest, t.sent); seq++ {
		if ago := m.tick - t.sentIn[seq%kept]; ago < record.LossSpan && !heard.ack.Has(seq) {
			now.Lost |= 1 << ago
		}
	}
	t.seat, t.arrivals = *now, heard
}
