package transport

import (
	"context"
	"slices"
	"sync"
)

// A datagramQueue holds the newest batch of datagrams until the network can take it.
//
// QUIC datagrams obey congestion control. When loss shrinks the window they
// wait in a first-in, first-out queue, and every snapshot arrives a second old.
// So we let only one batch into that queue at a time, and keep the next here,
// where a newer one can still replace it.
type datagramQueue struct {
	posted Signal

	mu      sync.Mutex
	waiting [][]byte // empty when there is no batch
	leaving [][]byte // the batch before, until it has all left; the two swap their memory
}

// post replaces the waiting batch with a copy of datagrams. It never blocks.
func (q *datagramQueue) post(datagrams [][]byte) {
	q.mu.Lock()
	q.waiting = slices.Grow(q.waiting[:0], len(datagrams))[:len(datagrams)]
	for i, datagram := range datagrams {
		q.waiting[i] = append(q.waiting[i][:0], datagram...)
	}
	q.mu.Unlock()
	q.posted.Raise()
}

func (q *datagramQueue) backlogged() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting)+len(q.leaving) > 0
}

// deliver sends batches, one at a time, until ctx ends or the session fails.
func (q *datagramQueue) deliver(ctx context.Context, s session) error {
	for {
		if batch := q.next(); len(batch) > 0 {
			if err := s.sendDatagrams(ctx, batch); err != nil {
				return err
			}
			continue
		}
		select {
		case <-q.posted:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// next notes that the batch before has left, and takes the waiting one, if any.
func (q *datagramQueue) next() [][]byte {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting, q.leaving = q.leaving[:0], q.waiting
	return q.leaving
}
