package host

import (
	"sync"
	"time"

	"example.com/headstart/net/internal/wire"
)

// errands are what other goroutines want of a match. It runs them between ticks,
// in order, and nobody waits for that: a slow match holds up only its own players.
type errands struct {
	added chan struct{} // holds one signal

	mu      sync.Mutex
	waiting []func()
}

// do has f run on the match's goroutine, unless the match ends first. It never blocks.
func (m *match) do(f func()) {
	e := &m.errands
	e.mu.Lock()
	defer e.mu.Unlock()
	e.waiting = append(e.waiting, f)
	select {
	case e.added <- struct{}{}:
	default:
	}
}

func (e *errands) take() (waiting []func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	waiting, e.waiting = e.waiting, nil
	return waiting
}

// notify sends a seat's client word from the match, unless it has left. The match
// may not have heard of that yet, and its word must not follow the lobby's.
func (s *seat) notify(n *wire.Notice) {
	notice := new(wire.Codec).Encode(n)
	s.member.leaving.Lock()
	defer s.member.leaving.Unlock()
	if s.member.seat.Load() == s {
		s.member.send(notice)
	}
}

// take makes s the member's seat at once, though the match has yet to hear of it.
func (m *member) take(s *seat) *seat {
	s.member, s.inbox.last = m, time.Now()
	m.seat.Store(s)
	return s
}

// unseat takes away m's seat, and returns it. m hears no more from that match.
func (m *member) unseat() *seat {
	m.leaving.Lock()
	defer m.leaving.Unlock()
	return m.seat.Swap(nil)
}
