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
	// A node that leaves three pings unanswered is left, 2.1 to 2.8 s after it froze.
	pingInterval, pingsOut = 700 * time.Millisecond, 3
	// patience is for one dial, handshake or write.
	patience = 1500 * time.Millisecond
	// redialPause follows each round of the nodes.
	redialPause = 200 * time.Millisecond
	// maxWaiting is how many jobs may wait for a socket that is stuck.
	maxWaiting = 4096
)

var (
	errClosed = errors.New("the connection to NATS is closed")
	errLost   = errors.New("the connection to NATS was lost")
	errStuck  = errors.New("NATS is not taking what is sent to it")
)

// conn is a connection to NATS that never makes its callers wait for a socket.
//
// A nats.Conn holds one lock while it writes or dials, so any of its methods can
// block for as long as a node is frozen. Here one goroutine starts every job, in order.
type conn struct {
	nats      *nats.Conn
	jetStream jetstream.JetStream
	wake      chan struct{}
	done      chan struct{}

	mu      sync.Mutex
	jobs    []func()
	down    error         // why there is no connection, if there is none
	lost    chan struct{} // closed and replaced whenever down is set
	refusal error         // what NATS last forbade on this connection
}

// connect returns at once if no node answers, and goes on dialling.
func connect(urls string, options ...nats.Option) (*conn, error) {
	c := &conn{wake: make(chan struct{}, 1), done: make(chan struct{}), lost: make(chan struct{})}
	up := func(*nats.Conn) { c.setDown(nil) }
	down := func(_ *nats.Conn, err error) { c.setDown(unreachable(err)) }
	var err error
	c.nats, err = nats.Connect(urls, append(options,
		nats.NoEcho(), nats.Timeout(patience), nats.PingInterval(pingInterval), nats.MaxPingsOutstanding(pingsOut),
		nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(redialPause), nats.ReconnectJitter(redialPause/2, redialPause/2),
		nats.ReconnectBufSize(-1), // what is sent in an outage would be stale by its end
		nats.ConnectHandler(up), nats.ReconnectHandler(up), nats.DisconnectErrHandler(down), nats.ReconnectErrHandler(down),
		nats.ErrorHandler(c.noteRefusal),
	)...)
	if err != nil {
		return nil, err
	}
	if c.jetStream, err = jetstream.New(c.nats); err != nil {
		c.nats.Close()
		return nil, err
	}
	go c.work()
	return c, nil
}

func unreachable(cause error) error {
	switch {
	case cause == nil:
		return errors.New("NATS cannot be reached")
	case errors.Is(cause, nats.ErrStaleConnection):
		return errors.New("NATS cannot be reached: its node has stopped answering")
	}
	return fmt.Errorf("NATS cannot be reached: %w", cause)
}

func (c *conn) setDown(cause error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !errors.Is(c.down, errClosed) {
		c.down, c.refusal = cause, nil
	}
	if cause != nil {
		close(c.lost)
		c.lost = make(chan struct{})
	}
}

// noteRefusal keeps the reason for a request that will get no answer.
func (c *conn) noteRefusal(_ *nats.Conn, _ *nats.Subscription, err error) {
	if errors.Is(err, nats.ErrPermissionViolation) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.refusal = err
	}
}

// queue has job run after those before it, even in an outage.
func (c *conn) queue(job func()) {
	c.mu.Lock()
	c.jobs = append(c.jobs, job)
	c.mu.Unlock()
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// offer queues a job that is of use only now, or says why it cannot be done now.
func (c *conn) offer(job func()) error {
	c.mu.Lock()
	down, waiting := c.down, len(c.jobs)
	c.mu.Unlock()
	switch {
	case down != nil:
		return down
	case waiting >= maxWaiting:
		return errStuck
	}
	c.queue(job)
	return nil
}

func (c *conn) work() {
	defer close(c.done)
	for range c.wake {
		c.mu.Lock()
		jobs := c.jobs
		c.jobs = nil
		c.mu.Unlock()
		for _, job := range jobs {
			if job == nil {
				return
			}
			job()
		}
	}
}

// close sends what is queued, unless the node is frozen, and hangs up.
func (c *conn) close() {
	c.setDown(errClosed)
	c.queue(nil)
	<-c.done
	c.nats.Close()
}

// call makes a request, and returns once ctx ends or the node is left, even if the request has not.
func call[T any](ctx context.Context, c *conn, request func() (T, error)) (none T, err error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	c.mu.Lock()
	lost := c.lost
	c.mu.Unlock()
	if err := c.offer(func() {
		go func() {
			value, err := request()
			done <- result{value, err}
		}()
	}); err != nil {
		return none, err
	}
	select {
	case r := <-done:
		return r.value, c.explain(r.err)
	case <-lost:
		return none, errLost
	case <-ctx.Done():
		return none, c.explain(ctx.Err())
	}
}

// explain puts the connection's own errors in plain words.
func (c *conn) explain(err error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch late := errors.Is(err, context.DeadlineExceeded); {
	case errors.Is(err, nats.ErrReconnectBufExceeded), errors.Is(err, nats.ErrHeadersNotSupported): // the second, before any node has answered
		return unreachable(nil)
	case late && c.refusal != nil:
		return fmt.Errorf("NATS did not answer, and has refused this user something: %w: %w", c.refusal, err)
	case late:
		return fmt.Errorf("NATS did not answer in time: %w", err)
	}
	return err
}
