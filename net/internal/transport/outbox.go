package transport

import (
	"context"
	"io"
	"sync"
	"time"
)

// An outbox queues messages for the stream, whose writes block for as long as
// the peer does not read. Unlike the mailbox it may drop nothing, so when it is
// full the connection has to end.
type outbox struct {
	queued Signal

	mu      sync.Mutex
	frames  []byte
	writing int // bytes taken from frames that the stream has yet to accept
	largest int // bytes in any message so far
}

// add queues a copy of message, or reports that there is no room. It never blocks.
func (o *outbox) add(message []byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.largest = max(o.largest, len(message))
	if o.writing+len(o.frames)+frameHeader+len(message) > maxUnsent+2*o.largest {
		return false
	}
	o.frames = appendFrame(o.frames, message)
	o.queued.Raise()
	return true
}

func (o *outbox) unsent() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.writing + len(o.frames)
}

// deliver writes frames in the order that they were added, until ctx ends or
// the stream fails.
func (o *outbox) deliver(ctx context.Context, stream io.Writer, pads bool) error {
	var pad <-chan time.Time
	if pads {
		pad = time.Tick(keepAlivePeriod)
	}
	for {
		frames := o.next()
		if frames == nil {
			select {
			case <-o.queued:
				continue
			case <-pad:
				frames = padding[:]
			case <-ctx.Done():
				return context.Cause(ctx)
			}
		}
		if _, err := stream.Write(frames); err != nil {
			return err
		}
	}
}

// next notes that the write before has finished, and takes all that is queued.
func (o *outbox) next() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	frames := o.frames
	o.frames, o.writing = nil, len(frames)
	return frames
}
