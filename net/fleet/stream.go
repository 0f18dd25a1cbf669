package fleet

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	replicas = 3
	// retryPause is between tries while the stream is missing, or has no leader.
	retryPause = 100 * time.Millisecond
)

// The JetStream errors that are told apart here, from its errors.json.
const (
	codeAccountFull  jetstream.ErrorCode = 10002
	codeNoPeers      jetstream.ErrorCode = 10005
	codeNoLeader     jetstream.ErrorCode = 10008
	codeServerFull   jetstream.ErrorCode = 10023
	codeStorageFull  jetstream.ErrorCode = 10047
	codeNotClustered jetstream.ErrorCode = 10074
	codeStoreFailed  jetstream.ErrorCode = 10077
	codeOffline      jetstream.ErrorCode = 10118

	codeNoStream    = jetstream.JSErrCodeStreamNotFound
	codeWrongLast   = jetstream.JSErrCodeStreamWrongLastSequence
	codeWriteInHand = jetstream.JSErrCodeStreamWrongLastSequenceConstant // another write to the subject is not yet committed
)

func codeOf(err error) jetstream.ErrorCode {
	if api, ok := errors.AsType[*jetstream.APIError](err); ok {
		return api.ErrorCode
	}
	return 0
}

// stream keeps a game's JetStream stream in being.
type stream struct {
	conn   *conn
	scope  scope
	config jetstream.StreamConfig
	mend   func() error  // sees to an embedded server
	doubt  chan struct{} // asks for the stream to be looked for again
	close  func()

	mu        sync.Mutex
	handle    jetstream.Stream // nil until it is first found
	fault     error            // why it was last not found
	diskFault error            // what an embedded server's disk has done, until a write succeeds again
}

// newStream keeps each value for life, or for ever if that is zero.
func newStream(c *conn, name scope, life time.Duration, mend func() error) *stream {
	s := &stream{conn: c, scope: name, mend: mend, doubt: make(chan struct{}, 1), config: jetstream.StreamConfig{
		Name: name.stream(), Subjects: []string{name.key(">")}, Storage: jetstream.FileStorage,
		MaxMsgsPerSubject: 1, MaxAge: life,
		AllowDirect: false, // a direct read may be answered by a replica that is behind
	}}
	ctx, cancel := context.WithCancel(context.Background())
	var keeper sync.WaitGroup
	keeper.Go(func() { s.keep(ctx) })
	s.close = func() {
		cancel()
		keeper.Wait()
	}
	return s
}

// keep finds or creates the stream now, and again whenever a request has cast doubt on it.
func (s *stream) keep(ctx context.Context) {
	for {
		handle, err := s.open(ctx)
		s.mu.Lock()
		if s.fault = plain(err); err == nil {
			s.handle = handle
		}
		s.mu.Unlock()
		if !pause(ctx) {
			return
		}
		if err == nil {
			select {
			case <-s.doubt:
			case <-ctx.Done():
				return
			}
		}
	}
}

// open uses a stream that exists as it is, so that an operator can set its limits and replicas.
func (s *stream) open(ctx context.Context) (jetstream.Stream, error) {
	if err := s.mend(); err != nil {
		s.setDiskFault(err)
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return call(ctx, s.conn, func() (jetstream.Stream, error) {
		js, config := s.conn.jetStream, s.config
		handle, err := js.Stream(ctx, config.Name)
		if codeOf(err) == codeNoStream {
			config.Replicas = replicas
			handle, err = js.CreateStream(ctx, config)
		}
		if codeOf(err) == codeNotClustered {
			config.Replicas = 1
			handle, err = js.CreateStream(ctx, config)
		}
		return handle, err
	})
}

func (s *stream) setDiskFault(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.diskFault = err
}

// blame prefers a disk's fault to err, which then only tells of the server's being started again.
func (s *stream) blame(err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil || codeOf(err) != 0 || s.diskFault == nil {
		return plain(err)
	}
	return s.diskFault
}

func pause(ctx context.Context) bool {
	select {
	case <-time.After(retryPause):
		return true
	case <-ctx.Done():
		return false
	}
}

var errNoLeader = errors.New("NATS has no leader for the store: it is electing one, or too few of its nodes are up")

// use makes a request of the stream. While NATS says that it did nothing and
// may soon be able to, the request is made again, until ctx ends.
func use[T any](ctx context.Context, s *stream, request func(jetstream.Stream) (T, error)) (value T, err error) {
	for {
		s.mu.Lock()
		handle, fault := s.handle, s.fault
		s.mu.Unlock()
		value, err = call(ctx, s.conn, func() (none T, _ error) {
			if handle == nil {
				return none, jetstream.ErrStreamNotFound
			}
			return request(handle)
		})
		code := codeOf(err)
		absent := code == codeNoStream || code == codeNoLeader || code == codeOffline ||
			errors.Is(err, jetstream.ErrNoStreamResponse) || errors.Is(err, nats.ErrNoResponders)
		silent := errors.Is(err, context.DeadlineExceeded) // as a node is whose disk has filled
		if absent || silent || code == codeStoreFailed {
			select {
			case s.doubt <- struct{}{}:
			default:
			}
		}
		if silent && fault != nil {
			return value, s.blame(fmt.Errorf("%w (%w)", fault, context.DeadlineExceeded))
		}
		if !absent && code != codeWriteInHand {
			return value, s.blame(err)
		}
		if !pause(ctx) {
			if fault == nil {
				fault = errNoLeader
			}
			return value, s.blame(fmt.Errorf("%w (%w)", fault, ctx.Err()))
		}
	}
}

// plain puts JetStream's errors in plain words.
func plain(err error) error {
	switch codeOf(err) {
	case codeAccountFull, codeServerFull, codeStorageFull:
		return fmt.Errorf("NATS is full: %w", err)
	case codeStoreFailed:
		return fmt.Errorf("NATS is full, or its disk is failing: %w", err)
	case codeNoPeers:
		return fmt.Errorf("NATS does not have %d nodes up with room for the store: %w", replicas, err)
	case codeNoLeader, codeOffline:
		return errNoLeader
	default:
		if errors.Is(err, nats.ErrNoResponders) {
			return errors.New("JetStream is not running in NATS: it is starting, is turned off, or has stopped because its disk is full")
		}
		return err
	}
}
