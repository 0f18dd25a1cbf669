package transport

import (
	"sync/atomic"

	"github.com/quic-go/quic-go/qlog"
	"github.com/quic-go/quic-go/qlogwriter"
)

// A tracer reads a client's qlog events for a fact that quic-go tells in no other
// way: whether a host that is still shaking hands has been heard from at all.
type tracer struct{ heard atomic.Bool }

// RecordEvent runs on quic-go's connection goroutine, so it must not block.
func (t *tracer) RecordEvent(event qlogwriter.Event) {
	if _, ok := event.(qlog.PacketReceived); ok {
		t.heard.Store(true)
	}
}

func (t *tracer) AddProducer() qlogwriter.Recorder { return t }
func (t *tracer) Close() error                     { return nil }
