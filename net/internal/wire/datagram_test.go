package wire

import (
	"math"
	"slices"
	"testing"
	"time"

	"example.com/headstart/net/replicate"
)

func TestASpanRoundsAndSaturates(t *testing.T) {
	for d, want := range map[time.Duration]time.Duration{
		1100 * time.Microsecond:  time.Millisecond,
		-1200 * time.Microsecond: -1250 * time.Microsecond,
		math.MaxInt64:            math.MaxInt32 * spanUnit,
		math.MinInt64:            math.MinInt32 * spanUnit,
	} {
		if got := SpanOf(d).Duration(); got != want {
			t.Errorf("%v becomes %v, want %v", d, got, want)
		}
	}
}

// Host and client fill datagrams by these bounds, and one that is too long is never sent.
func TestTheLongestHeadersFitTheRoomLeftForThem(t *testing.T) {
	block := make([]byte, 1200)
	size := func(m Message) int {
		if err := m.check(); err != nil {
			t.Fatal(err)
		}
		return len(new(Codec).Encode(m))
	}

	snapshot := &Snapshot{
		Match: math.MaxInt64, Seq: maxSeq, Tick: maxTick, Echo: maxSeq, Early: math.MinInt32,
		Late: math.MaxInt32, Budget: math.MaxUint16, Received: maxSeq, Block: block,
	}
	if got := size(snapshot) - len(block); got > SnapshotOverhead {
		t.Errorf("a snapshot adds %d bytes to its block, want at most %d", got, SnapshotOverhead)
	}

	input := &Input{Match: math.MaxInt64, Seq: maxSeq, Ack: replicate.Ack{Newest: maxSeq, Missed: 1<<32 - 1}, First: maxSeq}
	bare := size(input)
	order := Order{Tick: maxTick, Held: true, Data: block}
	input.Orders = []Order{order}
	each := size(input) - bare
	if each > order.MaxSize() {
		t.Errorf("an order takes %d bytes, but MaxSize says %d", each, order.MaxSize())
	}
	input.Orders = slices.Repeat(input.Orders, MaxWaitingOrders)
	if got := size(input) - MaxWaitingOrders*each; got > InputOverhead {
		t.Errorf("an input adds %d bytes to its orders, want at most %d", got, InputOverhead)
	}
}
