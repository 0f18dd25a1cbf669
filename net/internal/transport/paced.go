package transport

import (
	"context"
	"time"

	"example.com/headstart/net/pace"
)

// maxHeld is how many datagrams may wait for a clock: some seconds of them. Past it the newest are lost.
const maxHeld = 1024

// Pacing has a connection's datagrams keep to a clock that both ends share. The zero value leaves them in real time.
type Pacing struct {
	Clock *pace.Clock
	// Cut, if set, reports whether the link is cut. QUIC would not outlast an outage
	// in slow motion, so the link then carries its packets, and the datagrams are dropped here.
	Cut func() bool
}

// A pacedSession holds each datagram that arrives until it is due by the clock. As on
// a real link, none overtakes another. The stream is not held.
type pacedSession struct {
	session
	Pacing
	held chan heldDatagram // is closed when the session ends
	err  error             // why it did
	next *heldDatagram     // taken from held by a call that then gave up
}

type heldDatagram struct {
	data []byte
	due  time.Time
}

// around returns s as it is to be used.
func (p Pacing) around(s session) session {
	if p.Clock == nil {
		return s
	}
	paced := &pacedSession{session: s, Pacing: p, held: make(chan heldDatagram, maxHeld)}
	go paced.read()
	return paced
}

func (s *pacedSession) cut() bool { return s.Cut != nil && s.Cut() }

// read goes on while a datagram is being held, so that each is timed by when it really came.
func (s *pacedSession) read() {
	defer close(s.held)
	for {
		var data []byte
		if data, s.err = s.session.receiveDatagram(context.Background()); s.err != nil {
			return
		}
		select {
		case s.held <- heldDatagram{data, s.Clock.Arrival(data)}:
		default:
		}
	}
}

func (s *pacedSession) sendDatagrams(ctx context.Context, batch [][]byte) error {
	if s.Clock.Running() < 0 && s.cut() {
		return nil
	}
	for _, datagram := range batch {
		s.Clock.Depart(datagram)
	}
	return s.session.sendDatagrams(ctx, batch)
}

// receiveDatagram is called by one goroutine at a time.
func (s *pacedSession) receiveDatagram(ctx context.Context) ([]byte, error) {
	for {
		if s.next == nil {
			select {
			case d, open := <-s.held:
				if !open {
					return nil, s.err
				}
				s.next = &d
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		if err := s.await(ctx, s.next.due); err != nil {
			return nil, err
		}
		data := s.next.data
		if s.next = nil; !s.cut() {
			return data, nil
		}
	}
}

// await blocks until the clock reads due, or ctx or the session ends.
func (s *pacedSession) await(ctx context.Context, due time.Time) error {
	for s.Clock.Now().Before(due) {
		wait, changed := s.Clock.Until(due)
		select {
		case <-time.After(wait):
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		case <-s.lifetime().Done():
			return context.Cause(s.lifetime())
		}
	}
	return nil
}
