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
	starting *attempt // nil unless one is
	closing  errgroup.Group
}

// attempt is a session that is starting. Its result may be read once done is closed.
type attempt struct {
	cancel  context.CancelFunc
	done    chan struct{}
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
	a := &attempt{cancel: cancel, done: make(chan struct{})}
	s.starting = a
	go func() {
		defer close(a.done)
		defer cancel()
		a.session, a.err = open(ctx)
	}()
}

// poll returns a session that has started, now the current one, or why it failed to.
// Either way, the one before it is over.
func (s *sessions) poll() (*Session, error) {
	a := s.starting
	if a == nil {
		return nil, nil
	}
	select {
	case <-a.done:
		s.leave()
		s.starting, s.current = nil, a.session
		return a.session, a.err
	default:
		return nil, nil
	}
}

// abort gives up the session that is starting. One that gets through even so is closed.
func (s *sessions) abort() {
	a := s.starting
	if a == nil {
		return
	}
	s.starting = nil
	a.cancel()
	s.closing.Go(func() error {
		if <-a.done; a.session == nil {
			return nil
		}
		return a.session.Close()
	})
}

func (s *sessions) leave() {
	if s.current != nil {
		s.closing.Go(s.current.Close)
		s.current = nil
	}
}

// close ends every session, and waits until they are gone.
func (s *sessions) close() error {
	s.leave()
	s.abort()
	return s.closing.Wait()
}
