package host

import (
	"sync"

	"example.com/headstart/net/internal/transport"
)

// mailbox holds what other goroutines want of a match. It runs that between ticks,
// in order, and nobody waits for that: a slow match holds up only its own players.
type mailbox struct {
	added transport.Signal

	mu      sync.Mutex
	waiting []func()
}

// do has f run on the match's goroutine, unless the match ends first. It never blocks.
func (m *match[S, H, O]) do(f func()) {
	b := &m.mailbox
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = append(b.waiting, f)
	b.added.Raise()
}

func (b *mailbox) take() (waiting []func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	waiting, b.waiting = b.waiting, nil
	return waiting
}
