package render

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// sessions starts and ends connections in the background, so that neither holds up a frame.
type sessions struct {
	ctx      context.Context
	host     Host
	current  *Session
	parked   *Session           // the player's shared host, while they play a lesson
	starting chan opening       // nil unless one is
	cancel   context.CancelFunc // of that one
	closing  errgroup.Group
}

// opening is how the start of a session went.
type opening struct {
	session *Session
	err     error
}

func (s *sessions) start(m Match) {
	s.begin(func(ctx context.Context) (*Session, error) { return s.host.Start(ctx, m) })
}

// begin starts a session, unless one is starting already.
func (s *sessions) begin(open func(context.Context) (*Session, error)) {
	if s.starting != nil {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	done := make(chan opening, 1)
	s.starting, s.cancel = done, cancel
	go func() {
		defer cancel()
		session, err := open(ctx)
		done <- opening{session, err}
	}()
}

// poll returns a session that has started, now the current one, or why it failed to.
// Either way, the one before it is over.
func (s *sessions) poll() (*Session, error) {
	select {
	case o := <-s.starting:
		s.leave()
		s.starting, s.current = nil, o.session
		return o.session, o.err
	default:
		return nil, nil
	}
}

// abort gives up the session that is starting. One that gets through even so is closed.
func (s *sessions) abort() {
	done := s.starting
	if done == nil {
		return
	}
	s.starting = nil
	s.cancel()
	s.closing.Go(func() error {
		if o := <-done; o.session != nil {
			return o.session.Close()
		}
		return nil
	})
}

func (s *sessions) leave() {
	if s.current != nil {
		s.closing.Go(s.current.Close)
		s.current = nil
	}
}

// park sets the current session aside if others may be on its host, so that the next one does not end it.
func (s *sessions) park() {
	if s.current != nil && len(s.current.Invitations) > 0 {
		s.parked, s.current = s.current, nil
	}
}

// unpark makes the parked session the current one, which must have ended. It reports whether there was one.
func (s *sessions) unpark() bool {
	s.current, s.parked = s.parked, nil
	return s.current != nil
}

// close ends every session, and waits until they are gone.
func (s *sessions) close() error {
	s.leave()
	s.unpark()
	s.leave()
	s.abort()
	return s.closing.Wait()
}
