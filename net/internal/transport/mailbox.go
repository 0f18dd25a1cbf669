package transport

import (
	"context"
	"slices"
	"sync"
)

// A mailbox holds the newest batch of datagrams until the network can take it.
//
// QUIC datagrams obey congestion control. When loss shrinks the window they
// wait in a first-in, first-out queue, and every snapshot arrives a second old.
// So we let only one batch into that queue at a time, and keep the next here,
// where a newer one can still replace it.
type mailbox struct {
	posted Signal

	mu      sync.Mutex
	waiting [][]byte // empty when there is no batch
	leaving [][]byte // the batch before, until it has all left; the two swap their memory
}

// post replaces the waiting batch with a copy of datagrams. It never blocks.
func (m *mailbox) post(datagrams [][]byte) {
	m.mu.Lock()
	m.waiting = slices.Grow(m.waiting[:0], len(datagrams))[:len(datagrams)]
	for i, datagram := range datagrams {
		m.waiting[i] = append(m.waiting[i][:0], datagram...)
	}
	m.mu.Unlock()
	m.posted.Raise()
}

func (m *mailbox) backlogged() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.waiting)+len(m.leaving) > 0
}

// deliver sends batches, one at a time, until ctx ends or the session fails.
func (m *mailbox) deliver(ctx context.Context, s session) error {
	for {
		if batch := m.next(); len(batch) > 0 {
			if err := s.sendDatagrams(ctx, batch); err != nil {
				return err
			}
			continue
		}
		select {
		case <-m.posted:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// next notes that the batch before has left, and takes the waiting one, if any.
func (m *mailbox) next() [][]byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.waiting, m.leaving = m.leaving[:0], m.waiting
	return m.leaving
}
