package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
)

// A Conn joins one client to a host. It is safe for concurrent use.
//
// Once it has ended, every call that returns an error returns the first cause:
// a [*ClosedError], [ErrSilent], [ErrRestarted], [net.ErrClosed] after Close,
// or a description of the fault.
type Conn struct {
	session   session
	role      role
	datagrams *datagramQueue
	outgoing  *messageQueue
	incoming  chan []byte // unbuffered, so a slow reader holds the peer back by flow control

	ctx     context.Context // cancelled, with the cause, when the connection ends
	cancel  context.CancelCauseFunc
	workers sync.WaitGroup
	done    chan struct{} // closed when nothing is left running
}

// newConn starts a connection that lasts no longer than parent. It calls
// release once it has ended and the peer has been told.
func newConn(parent context.Context, s session, r role, release func()) *Conn {
	c := &Conn{
		session:   s,
		role:      r,
		datagrams: &datagramQueue{posted: NewSignal()},
		outgoing:  &messageQueue{queued: NewSignal()},
		incoming:  make(chan []byte),
		done:      make(chan struct{}),
	}
	c.ctx, c.cancel = context.WithCancelCause(parent)
	go c.run(release)
	return c
}

// Post sends copies of datagrams, unreliably, and never blocks. They replace
// those of an earlier Post that are still waiting for the network. A datagram
// over [MaxDatagram] is the caller's bug, and ends the connection.
func (c *Conn) Post(datagrams ...[]byte) {
	for _, datagram := range datagrams {
		if len(datagram) > MaxDatagram {
			c.cancel(fmt.Errorf("a datagram of %d bytes is over the limit of %d", len(datagram), MaxDatagram))
			return
		}
	}
	if len(datagrams) > 0 {
		c.datagrams.post(datagrams)
	}
}

// Backlogged reports whether something posted earlier has yet to leave in a
// packet. If so, a new snapshot would only wait, and need not be coded.
func (c *Conn) Backlogged() bool { return c.datagrams.backlogged() }

// ReceiveDatagram blocks until a datagram arrives, or ctx or the connection
// ends. Keep calling it: once 128 are unread, it is the newest that are lost.
func (c *Conn) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	if err := context.Cause(c.ctx); err != nil {
		return nil, err
	}
	datagram, err := c.session.receiveDatagram(ctx)
	switch {
	case err == nil:
		return datagram, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	default:
		return nil, c.fail(err)
	}
}

// Send queues a copy of message, to arrive once and in order, and never blocks.
// A message that is empty or too long is refused and the connection goes on.
// A peer that has let the queue fill is disconnected.
func (c *Conn) Send(message []byte) error {
	if err := context.Cause(c.ctx); err != nil {
		return err
	}
	if len(message) == 0 || len(message) > c.role.maxSend {
		return fmt.Errorf("cannot send a message of %d bytes: the range is 1 to %d", len(message), c.role.maxSend)
	}
	if !c.outgoing.add(message) {
		return c.fail(ErrNotReading)
	}
	return nil
}

// Unsent returns the bytes of earlier messages that are waiting for the peer to take them.
func (c *Conn) Unsent() int { return c.outgoing.unsent() }

// Receive blocks until the next message arrives, or ctx or the connection ends.
// Giving up loses nothing: a later call still gets that message.
func (c *Conn) Receive(ctx context.Context) ([]byte, error) {
	if err := context.Cause(c.ctx); err != nil {
		return nil, err
	}
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.ctx.Done():
		return nil, context.Cause(c.ctx)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Path returns the latest estimate of the way to the peer.
func (c *Conn) Path() Path { return c.session.path() }

// Done is closed once the connection has ended.
func (c *Conn) Done() <-chan struct{} { return c.ctx.Done() }

// WebSocket reports whether it runs on one, and so on TCP.
func (c *Conn) WebSocket() bool {
	_, is := c.session.(*tunnel)
	return is
}

// RemoteAddr returns the peer's address, which changes if its NAT rebinds.
func (c *Conn) RemoteAddr() net.Addr { return c.session.remoteAddr() }

// Close ends the connection, tells the peer the reason, and waits for the
// Conn's goroutines, but not for the peer. Messages that the peer has yet to
// receive are dropped, so last words belong in reason. Only the first call counts.
func (c *Conn) Close(reason string) { c.CloseWith(Other, reason) }

// CloseWith is Close with a code for the peer to act on.
func (c *Conn) CloseWith(code CloseCode, reason string) {
	c.cancel(closeFrame{code, reason})
	<-c.done
}

// fail ends the connection without blocking, and returns the first cause.
func (c *Conn) fail(err error) error {
	c.cancel(c.session.explain(err))
	return context.Cause(c.ctx)
}

// run is the life of the connection: whichever end or worker stops first, the
// rest are stopped here, in order.
func (c *Conn) run(release func()) {
	c.start(func() error { return c.datagrams.deliver(c.ctx, c.session) })
	c.start(c.serveStream)

	lifetime := c.session.lifetime()
	select {
	case <-c.ctx.Done():
		c.session.close(closeFrameFor(context.Cause(c.ctx)))
	case <-lifetime.Done():
		c.cancel(c.session.explain(context.Cause(lifetime)))
	}
	c.workers.Wait()
	release()
	close(c.done)
}

// start runs a worker, whose return ends the connection.
func (c *Conn) start(work func() error) {
	c.workers.Go(func() { c.cancel(c.session.explain(work())) })
}

// serveStream waits for the stream here, rather than in Accept, so that a
// client which never opens it delays nobody else. It then reads ahead by one
// message, which is why Receive can give up without tearing a frame.
func (c *Conn) serveStream() error {
	stream, err := c.session.stream(c.ctx)
	if err != nil {
		return err
	}
	c.start(func() error { return c.outgoing.deliver(c.ctx, stream, c.role.pads) })
	for {
		message, err := readFrame(stream, c.role.maxReceive)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return errStreamEnded
		}
		if err != nil {
			return err
		}
		select {
		case c.incoming <- message:
		case <-c.ctx.Done():
			return context.Cause(c.ctx)
		}
	}
}
