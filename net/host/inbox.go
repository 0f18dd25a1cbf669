package host

import (
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
)

// load is an amount of orders. The host holds only so much for one client; the
// rest stay unacknowledged, so the client sends them again and none is lost.
type load struct{ orders, units int }

func (l load) full() bool { return l.orders >= wire.MaxWaitingOrders || l.units >= 4*game.MaxUnits }

func (l *load) add(o *game.Order, n int) {
	l.orders += n
	l.units += n * len(o.Units)
}

// inbox carries what a client says from its reader to the match. It turns
// datagrams that are lost, repeated and shuffled into orders that come once and in order.
type inbox struct {
	mu      sync.Mutex
	match   wire.MatchID
	waiting []timedOrder
	load    load      // of waiting
	last    time.Time // when it was opened, or an input last came
	latest  heard
	echoed  bool // latest.echo has gone out, and the next input may replace it
}

type timedOrder struct {
	tick    game.Tick
	order   game.Order
	claim   *wire.Claim
	arrived time.Time
}

// heard is what a snapshot is built on, and reports back.
type heard struct {
	ack      replicate.Ack
	acked    time.Time // when ack came
	received wire.OrderSeq
	// echo is the first input since the last snapshot. Of inputs that arrive in a
	// bunch it is the one delayed longest, which is what the client must allow for.
	echo    wire.InputSeq
	arrived time.Time
}

// open empties the inbox for a new match.
func (b *inbox) open(match wire.MatchID) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.match, b.waiting, b.load, b.latest = match, nil, load{}, heard{}
	b.last = time.Now()
}

// quiet returns how long it is since the client was heard from.
func (b *inbox) quiet() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Since(b.last)
}

// file takes in one input, unless it is from an earlier match. It reports whether
// orders were left for the client to send again, because they come faster than pace allows.
func (b *inbox) file(in *wire.Input, player game.Player, arrived time.Time, pace *rate.Limiter) (tooFast bool, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if in.Match != b.match {
		return false, nil
	}
	b.last = arrived
	if b.echoed || b.latest.echo == 0 {
		b.latest.echo, b.latest.arrived, b.echoed = in.Seq, arrived, false
	}
	if in.Ack.Newest > b.latest.ack.Newest {
		b.latest.ack, b.latest.acked = in.Ack, arrived
	}
	for i := range in.Orders {
		if in.First+wire.OrderSeq(i) != b.latest.received+1 || b.load.full() {
			continue
		}
		if pace.TokensAt(arrived) < 1 {
			return true, nil
		}
		order, err := in.Orders[i].For(player)
		if err != nil {
			return false, err
		}
		pace.ReserveN(arrived, 1+len(order.Units)/unitsPerOrder) // a debt holds up the next order
		b.waiting = append(b.waiting, timedOrder{in.Orders[i].Tick, order, in.Orders[i].Claim, arrived})
		b.load.add(&order, 1)
		b.latest.received++
	}
	return false, nil
}

// take appends the orders that are due by tick: a late one applies now, and is
// never dropped. held is what the match still keeps of earlier orders. Those past
// the step's ration wait for the next.
func (b *inbox) take(tick game.Tick, terrain *game.Terrain, held load, orders []timedOrder) []timedOrder {
	b.mu.Lock()
	defer b.mu.Unlock()
	var ration game.Ration
	n := 0
	for ; n < len(b.waiting) && b.waiting[n].tick <= tick && !held.full() && ration.Take(terrain, &b.waiting[n].order); n++ {
		order := &b.waiting[n].order
		orders = append(orders, b.waiting[n])
		b.load.add(order, -1)
		held.add(order, 1)
	}
	b.waiting = slices.Delete(b.waiting, 0, n)
	return orders
}

// heard returns the latest from the client, if it has said anything yet.
func (b *inbox) heard() (heard, bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.echoed = true
	return b.latest, b.latest.echo != 0
}
