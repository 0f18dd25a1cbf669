package transport

import (
	"context"
	"io"
	"sync"
	"time"
)

// A messageQueue holds messages for the stream, whose writes block for as long as
// the peer does not read. Unlike the datagramQueue it may drop nothing, so when it is
// full the connection has to end.
type messageQueue struct {
	queued Signal

	mu      sync.Mutex
	frames  []byte
	writing int // bytes taken from frames that the stream has yet to accept
	largest int // bytes in any message so far
}

// add queues a copy of message, or reports that there is no room. It never blocks.
func (q *messageQueue) add(message []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.largest = max(q.largest, len(message))
	if q.writing+len(q.frames)+frameHeader+len(message) > maxUnsent+2*q.largest {
		return false
	}
	q.frames = appendFrame(q.frames, message)
	q.queued.Raise()
	return true
}

func (q *messageQueue) unsent() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.writing + len(q.frames)
}

// deliver writes frames in the order that they were added, until ctx ends or
// the stream fails.
func (q *messageQueue) deliver(ctx context.Context, stream io.Writer, pads bool) error {
	var pad <-chan time.Time
	if pads {
		pad = time.Tick(keepAlivePeriod)
	}
	for {
		frames := q.next()
		if frames == nil {
			select {
			case <-q.queued:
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
func (q *messageQueue) next() []byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	frames := q.frames
	q.frames, q.writing = nil, len(frames)
	return frames
}
