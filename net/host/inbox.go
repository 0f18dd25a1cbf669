package host

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// load is an amount of inputs, and of IDs named in them. The host holds only so much for one
// client; the rest stay unacknowledged, so the client sends them again and none is lost.
type load struct{ inputs, members int }

const maxWaitingMembers = 80_000

func (l load) full() bool { return l.inputs >= wire.MaxWaitingOrders || l.members >= maxWaitingMembers }

func (l load) with(members, n int) load { return load{l.inputs + n, l.members + n*members} }

// inbox carries what a client says from its reader to the match. It turns
// datagrams that are lost, repeated and shuffled into orders that come once and in order.
type inbox[H, O any] struct {
	mu      sync.Mutex
	match   wire.MatchID
	waiting []timedInput[H, O]
	load    load      // of waiting
	last    time.Time // when it was opened, or an input last came
	latest  heard
}

// timedInput is an order or a change of held input.
type timedInput[H, O any] struct {
	ruleset.Input[O]
	held    H
	members int // of the order's sets
	tick    predict.Tick
	claim   *wire.Claim
	arrived time.Time
}

// heard is what a snapshot is built on, and reports back.
type heard struct {
	ack      replicate.Ack
	acked    time.Time // when ack came
	received predict.Seq
	// echo is the first input since the last snapshot. Of inputs that arrive in a
	// bunch it is the one delayed longest, which is what the client must allow for.
	echo    wire.InputSeq
	arrived time.Time
	echoed  bool // it has gone out, and the next input may replace it

	// These are only for the replay; see [arrivals].
	inputs int64
	newest wire.InputSeq
	drawn  *wire.Drawn
}

// open empties the inbox for a new match.
func (b *inbox[H, O]) open(match wire.MatchID, now time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.match, b.waiting, b.load, b.latest = match, nil, load{}, heard{}
	b.last = now
}

// lastHeard returns when the client was.
func (b *inbox[H, O]) lastHeard() time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.last
}

// file takes in one input, unless it is from an earlier match. It reports whether
// orders were left for the client to send again, because they come faster than pace allows.
func (b *inbox[H, O]) file(
	in *wire.Input, decode func(*wire.Order) (timedInput[H, O], error), arrived time.Time, pace *rate.Limiter,
) (tooFast bool, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if in.Match != b.match {
		return false, nil
	}
	if b.last = arrived; in.Seq > b.latest.newest {
		b.latest.inputs, b.latest.newest = b.latest.inputs+1, in.Seq
	}
	if b.latest.echoed || b.latest.echo == 0 {
		b.latest.echo, b.latest.arrived, b.latest.echoed = in.Seq, arrived, false
	}
	if in.Ack.Newest > b.latest.ack.Newest {
		b.latest.ack, b.latest.acked = in.Ack, arrived
	}
	for i := range in.Orders {
		if in.First+predict.Seq(i) != b.latest.received+1 || b.load.full() {
			continue
		}
		// Held input changes as often as a mouse moves, and costs a step nothing.
		paced := !in.Orders[i].Held
		if paced && pace.TokensAt(arrived) < 1 {
			return true, nil
		}
		input, err := decode(&in.Orders[i])
		if err != nil {
			return false, err
		}
		if paced {
			pace.ReserveN(arrived, min(1+input.members/membersPerOrder, pace.Burst())) // a debt holds up the next order
		}
		input.arrived = arrived
		b.waiting, b.load = append(b.waiting, input), b.load.with(input.members, 1)
		b.latest.received++
	}
	return false, nil
}

// take appends the orders that are due by tick: a late one applies now, and is
// never dropped. held is what the match still keeps of earlier orders. Those past
// the step's ration wait for the next.
func (b *inbox[H, O]) take(tick predict.Tick, cost func(*O) time.Duration, held load, orders []timedInput[H, O]) []timedInput[H, O] {
	b.mu.Lock()
	defer b.mu.Unlock()
	var spent time.Duration
	n := 0
	for ; n < len(b.waiting) && b.waiting[n].tick <= tick && !held.full() && spent < sim.Ration; n++ {
		in := &b.waiting[n]
		if cost != nil && !in.Held {
			spent += cost(&in.Order)
		}
		orders, b.load, held = append(orders, *in), b.load.with(in.members, -1), held.with(in.members, 1)
	}
	b.waiting = slices.Delete(b.waiting, 0, n)
	return orders
}

// heard returns the latest from the client, if it has said anything yet.
func (b *inbox[H, O]) heard() (heard, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	latest := b.latest
	b.latest.echoed = true
	return latest, latest.echo != 0
}
