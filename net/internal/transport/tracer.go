package transport

import (
	"context"
	"sync/atomic"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"
)

// A tracer reads one connection's qlog events for two facts that quic-go tells
// in no other way: when our datagrams have left its queue, and whether a host
// that is still shaking hands has been heard from at all.
type tracer struct {
	queued  atomic.Int64 // datagrams given to quic-go and not yet in a packet
	emptied Signal
	heard   atomic.Bool
}

func newTracer() *tracer { return &tracer{emptied: NewSignal()} }

func traceConnection(context.Context, bool, quic.ConnectionID) qlogwriter.Trace { return newTracer() }

// send gives each of a batch to queue, and blocks until all have left or ctx ends.
func (t *tracer) send(ctx context.Context, batch [][]byte, queue func([]byte) error) error {
	t.queued.Add(int64(len(batch))) // first, as they may leave at once
	for _, datagram := range batch {
		if err := queue(datagram); err != nil {
			return err
		}
	}
	for t.queued.Load() > 0 {
		select {
		case <-t.emptied:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// RecordEvent runs on quic-go's connection goroutine, so it must not block.
func (t *tracer) RecordEvent(event qlogwriter.Event) {
	switch event := event.(type) {
	case qlog.PacketSent:
		for _, frame := range event.Frames {
			if _, ok := frame.Frame.(*qlog.DatagramFrame); ok {
				t.departed()
			}
		}
	case qlog.DatagramDropped:
		if event.Direction == qlog.DirectionSending {
			t.departed()
		}
	case qlog.PacketReceived:
		t.heard.Store(true)
	}
}

func (t *tracer) departed() {
	if t.queued.Add(-1) == 0 {
		t.emptied.Raise()
	}
}

func (t *tracer) AddProducer() qlogwriter.Recorder { return t }
func (t *tracer) Close() error                     { return nil }
