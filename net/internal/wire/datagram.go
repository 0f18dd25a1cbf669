package wire

import (
	"errors"
	"math"
	"time"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Datagrams are msgpack arrays, since field names would cost more than the fields.

// InputSeq numbers a client's datagrams, from 1.
type InputSeq int64

const maxSeq = 1 << 46

// The most bytes that each datagram takes besides its orders or its block.
const (
	InputOverhead    = 50
	SnapshotOverhead = 64
)

// BlockOverhead is the most that a block adds, besides itself, to a snapshot that has none.
const BlockOverhead = 2

// MaxWaitingOrders is how many orders may be on their way at once.
const MaxWaitingOrders = 512

// Input is what a client sends: once a tick, and at once on a click.
type Input struct {
	_msgpack struct{} `msgpack:",as_array"` //nolint:unused // read by msgpack

	Match MatchID
	Seq   InputSeq
	Ack   replicate.Ack
	// Orders are those that the host is not known to have, numbered from First.
	First  predict.Seq
	Orders []Order
}

func (in *Input) reset() {
	clear(in.Orders[:cap(in.Orders)])
	*in = Input{Orders: in.Orders[:0]}
}

func (in *Input) check() error {
	err := errors.Join(
		within("input number", in.Seq, 1, maxSeq),
		within("acknowledgement", in.Ack.Newest, 0, maxSeq),
		within("order number", in.First, 0, maxSeq),
	)
	for i := 0; i < len(in.Orders) && err == nil; i++ {
		err = in.Orders[i].check()
	}
	return err
}

// Snapshot is what a host sends after a step. A large one takes several
// datagrams, each of which is a Snapshot that stands by itself.
type Snapshot struct {
	_msgpack struct{} `msgpack:",as_array"` //nolint:unused // read by msgpack

	Match MatchID
	Seq   replicate.Seq
	Tick  predict.Tick
	// Echo is a recent input, and Early how long before Tick was due it arrived.
	// With the client's own two readings, they make a round trip.
	Echo  InputSeq
	Early Span
	// Late is how long after Tick was due this was sent.
	Late Span
	// Budget is what the host may send this client, in kB a second.
	Budget int64
	// Received is the last order that the host has, applied or not.
	Received predict.Seq
	Block    []byte
}

// Span is a duration in quarters of a millisecond, so that a tick fits one byte.
type Span int64

const spanUnit = time.Millisecond / 4

// SpanOf rounds d to a Span.
func SpanOf(d time.Duration) Span {
	return Span(min(max(d.Round(spanUnit)/spanUnit, math.MinInt32), math.MaxInt32))
}

// Duration returns s as a duration.
func (s Span) Duration() time.Duration { return time.Duration(s) * spanUnit }

func (s *Snapshot) reset() { *s = Snapshot{Block: s.Block[:0]} }

func (s *Snapshot) check() error {
	return errors.Join(
		within("snapshot number", s.Seq, 1, maxSeq),
		within("tick", s.Tick, 0, maxTick),
		within("echo", s.Echo, 0, maxSeq),
		within("earliness", s.Early, math.MinInt32, math.MaxInt32),
		within("lateness", s.Late, 0, math.MaxInt32),
		within("budget", s.Budget, 0, math.MaxUint16),
		within("order number", s.Received, 0, maxSeq),
	)
}

// maxTick is four years at 60 ticks a second. It keeps all arithmetic on ticks,
// durations included, clear of overflow.
const maxTick predict.Tick = 1 << 33
