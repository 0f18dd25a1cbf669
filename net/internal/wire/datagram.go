package wire

import (
	"errors"
	"math"
	"time"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// InputSeq numbers a client's datagrams, from 1.
type InputSeq int64

const maxSeq = 1 << 46

// The most bytes that each datagram takes besides its orders, or its block and any pause.
const (
	InputOverhead    = 36
	SnapshotOverhead = 50
)

// MaxWaitingOrders is how many orders may be on their way at once.
const MaxWaitingOrders = 512

// Input is what a client sends: at once on a click, and otherwise every few snapshots.
type Input struct {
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

func (in *Input) pack(to []byte) []byte {
	to = appendUint(to, in.Match)
	to = appendUint(to, in.Seq)
	to = appendUint(to, in.Ack.Newest)
	to = appendUint(to, in.Ack.Missed)
	to = appendUint(to, in.First)
	for i := range in.Orders {
		to = in.Orders[i].pack(to)
	}
	return to
}

func (in *Input) unpack(data []byte) error {
	from := unpacker{rest: data}
	in.Match, in.Seq = MatchID(from.uint()), InputSeq(from.uint())
	in.Ack = replicate.Ack{Newest: replicate.Seq(from.uint()), Missed: from.uint()}
	in.First = predict.Seq(from.uint())
	for len(from.rest) > 0 {
		if in.Orders = append(in.Orders, unpackOrder(&from)); len(in.Orders) > MaxWaitingOrders {
			from.fail(errTooMany)
		}
	}
	return from.err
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
	Match MatchID
	Seq   replicate.Seq
	Tick  predict.Tick
	// Late is how long after Tick was due this was sent.
	Late Span

	// The next four reply to an input. They are zero, and take no room, if none has come since the last snapshot.

	// Echo is that input, and Early how long before Tick was due it arrived.
	// With the client's own two readings, they make a round trip.
	Echo  InputSeq
	Early Span
	// Budget is what the host may send this client, in kB a second.
	Budget int64
	// Received is the last order that the host has, applied or not.
	Received predict.Seq

	// Pause is the latest, until it is over and the client has acknowledged word of its true length. While the match
	// stands still, its last snapshot is sent over and over as a heartbeat, with no block once that is acknowledged.
	Pause Pause

	Block []byte
}

// Span is a duration in quarters of a millisecond, so that a short one fits one byte.
type Span int64

const spanUnit = time.Millisecond / 4

// SpanOf rounds d to a Span.
func SpanOf(d time.Duration) Span {
	return Span(min(max(d.Round(spanUnit)/spanUnit, math.MinInt32), math.MaxInt32))
}

// Duration returns s as a duration.
func (s Span) Duration() time.Duration { return time.Duration(s) * spanUnit }

func (s *Snapshot) reset() { *s = Snapshot{} }

func (s *Snapshot) pack(to []byte) []byte {
	replies := s.Echo != 0 || s.Early != 0 || s.Budget != 0 || s.Received != 0
	paused := s.Pause != Pause{}
	to = appendUint(to, s.Match)
	to = appendUint(to, s.Tick)
	to = appendInt(to, int64(s.Seq)-int64(s.Tick)) // the two mostly keep pace
	to = appendUint(to, withFlag(withFlag(int64(s.Late), replies), paused))
	if replies {
		to = appendUint(to, s.Echo)
		to = appendInt(to, s.Early)
		to = appendUint(to, s.Budget)
		to = appendUint(to, s.Received)
	}
	if paused {
		to = s.Pause.pack(to)
	}
	return append(to, s.Block...)
}

func (s *Snapshot) unpack(data []byte) error {
	from := unpacker{rest: data}
	s.Match, s.Tick = MatchID(from.uint()), predict.Tick(from.uint())
	s.Seq = replicate.Seq(int64(s.Tick) + from.int())
	late, paused := splitFlag(from.uint())
	late, replies := splitFlag(late)
	if s.Late = Span(late); replies {
		s.Echo, s.Early = InputSeq(from.uint()), Span(from.int())
		s.Budget, s.Received = from.uint(), predict.Seq(from.uint())
	}
	if paused {
		s.Pause = unpackPause(&from)
	}
	s.Block = from.bytes(int64(len(from.rest)))
	return from.err
}

func (s *Snapshot) check() error {
	return errors.Join(
		within("snapshot number", s.Seq, 1, maxSeq),
		within("tick", s.Tick, 0, maxTick),
		within("echo", s.Echo, 0, maxSeq),
		within("earliness", s.Early, math.MinInt32, math.MaxInt32),
		within("lateness", s.Late, 0, math.MaxInt32),
		within("budget", s.Budget, 0, math.MaxUint16),
		within("order number", s.Received, 0, maxSeq),
		s.Pause.check(),
	)
}

// maxTick is four years at 60 ticks a second. It keeps all arithmetic on ticks,
// durations included, clear of overflow.
const maxTick predict.Tick = 1 << 33
