package render

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// sessions starts and ends connections in the background, so that neither holds up a frame.
type sessions struct {
	host    Host
	current *Session

	ctx     context.Context // ends whatever is still starting
	cancel  context.CancelFunc
	started chan started // nil unless one is starting
	closing errgroup.Group
}

type started struct {
	session *Session
	err     error
}

func newSessions(ctx context.Context, host Host, first *Session) *sessions {
	s := &sessions{host: host, current: first}
	s.ctx, s.cancel = context.WithCancel(ctx)
	return s
}

// start begins to start a match, unless one is starting already.
func (s *sessions) start(m Match) {
	if s.started != nil {
		return
	}
	done := make(chan started, 1)
	s.started = done
	go func() {
		session, err := s.host.Start(s.ctx, m)
		done <- started{session, err}
	}()
}

// poll makes a session that has started the current one, or returns why it failed to.
func (s *sessions) poll() error {
	select {
	case result := <-s.started:
		s.started, s.current = nil, result.session
		return result.err
	default:
		return nil
	}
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
	s.cancel()
	if s.started != nil {
		s.current = (<-s.started).session
		s.leave()
	}
	return s.closing.Wait()
}
