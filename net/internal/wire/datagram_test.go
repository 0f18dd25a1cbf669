package wire

import (
	"errors"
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

func TestADatagramWithNoNewsHasAShortHeader(t *testing.T) {
	const minute = 1800
	for most, m := range map[int]Message{
		5: &Snapshot{Match: 9, Seq: minute - 4, Tick: minute, Late: SpanOf(3 * time.Millisecond)},
		7: &Input{Match: 9, Seq: minute, Ack: replicate.Ack{Newest: minute}},
	} {
		if got := len(new(Codec).Encode(m)); got > most {
			t.Errorf("%T takes %d bytes, want at most %d", m, got, most)
		}
	}
}

func TestDatagramsAreCodedWithoutAllocating(t *testing.T) {
	var codec Codec
	for sent, got := range map[Message]Message{
		&Snapshot{Seq: 300, Tick: 400, Echo: 500, Block: []byte{1}}:           new(Snapshot),
		&Input{Seq: 300, First: 1, Orders: []Order{{Data: []byte{1, 2}}, {}}}: new(Input),
	} {
		var err error
		if n := testing.AllocsPerRun(10, func() { err = codec.Decode(codec.Encode(sent), got) }); n > 0 || err != nil {
			t.Errorf("%T: %v allocations, and error %v", sent, n, err)
		}
	}
}

func TestAMalformedInputIsRefusedWithItsCause(t *testing.T) {
	header := []byte{1, 1, 0, 0, 1}
	for _, c := range []struct {
		data []byte
		want error
	}{
		{nil, errTruncated},
		{header[:4], errTruncated},
		{slices.Concat(header, []byte{0, 2 << 2, 7}), errTruncated},
		{slices.Concat(header, []byte{0, 1}), errTruncated},
		{appendUint(slices.Concat(header, []byte{0}), int64(-4)), errTruncated},
		{slices.Repeat([]byte{0xff}, 11), errTooLarge},
		{slices.Concat(header, make([]byte, 2*MaxWaitingOrders+2)), errTooMany},
	} {
		if err := new(Codec).Decode(c.data, new(Input)); !errors.Is(err, c.want) {
			t.Errorf("% .20x gives %v, want %v", c.data, err, c.want)
		}
	}
}
