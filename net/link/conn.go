package link

import (
	"cmp"
	"net"
	"os"
	"sync/atomic"
	"time"
)

const (
	// linger is the longest that Close holds back a packet on its way out.
	linger = 500 * time.Millisecond
	// writeGrace is how much longer Close waits for a socket that blocks.
	writeGrace = 100 * time.Millisecond

	// maxDatagram fits anything UDP can carry. On Windows, reading a datagram into
	// too small a buffer is an error.
	maxDatagram = 1 << 16
)

// conn is a socket behind a link.
//
// It embeds the socket only as an interface. quic-go looks for the batching methods of
// *net.UDPConn and, on finding them, would go round ReadFrom and WriteTo.
type conn struct {
	net.PacketConn
	in, out *pipe

	writeDeadline atomic.Pointer[time.Time]
	closed        atomic.Bool

	readerDone, writerDone chan struct{}
}

func newConn(socket net.PacketConn, in, out *pipe) *conn {
	c := &conn{
		PacketConn: socket, in: in, out: out,
		readerDone: make(chan struct{}), writerDone: make(chan struct{}),
	}
	go c.readSocket()
	go c.writeSocket()
	return c
}

// readSocket reads whether or not anyone is in ReadFrom, so that a packet's delay
// counts from when it really came.
func (c *conn) readSocket() {
	defer close(c.readerDone)
	buffer := make([]byte, maxDatagram)
	for {
		n, peer, err := c.PacketConn.ReadFrom(buffer)
		if err != nil && c.in.stream && !c.closed.Load() { // its end comes after its bytes
			c.in.queue.drain(time.Now().Add(maxRTT), err)
			return
		} else if err != nil {
			c.in.queue.abort(err)
			return
		}
		c.in.send(buffer[:n], peer)
	}
}

func (c *conn) writeSocket() {
	defer close(c.writerDone)
	for {
		p, err := c.out.receive()
		if err != nil {
			return
		}
		// WriteTo returned long ago, so a failure here is one more lost packet.
		_, _ = c.PacketConn.WriteTo(p.data, p.peer)
		p.release()
	}
}

func (c *conn) ReadFrom(b []byte) (int, net.Addr, error) {
	p, err := c.in.receive()
	if err != nil {
		return 0, nil, err
	}
	defer p.release()
	return copy(b, p.data), p.peer, nil
}

func (c *conn) WriteTo(b []byte, peer net.Addr) (int, error) {
	switch deadline := c.writeDeadline.Load(); {
	case c.closed.Load():
		return 0, net.ErrClosed
	case deadline != nil && expired(*deadline, time.Now()):
		return 0, os.ErrDeadlineExceeded
	case peer == nil:
		return 0, &net.AddrError{Err: "missing address"}
	}
	c.out.send(b, peer)
	return len(b), nil
}

// Close delivers what is on its way out before it closes the socket. A real
// network would, and the last packet is usually the goodbye that spares the peer
// a timeout.
func (c *conn) Close() error {
	if c.closed.Swap(true) {
		return net.ErrClosed
	}
	c.in.queue.abort(net.ErrClosed)
	c.out.queue.drain(time.Now().Add(linger), net.ErrClosed)
	select {
	case <-c.writerDone:
	case <-time.After(linger + writeGrace):
	}
	c.out.queue.abort(net.ErrClosed)

	err := c.PacketConn.Close()
	<-c.readerDone
	<-c.writerDone
	return err
}

func (c *conn) SetDeadline(t time.Time) error {
	return cmp.Or(c.SetReadDeadline(t), c.SetWriteDeadline(t))
}

// SetReadDeadline also interrupts a ReadFrom in progress, which is how quic-go
// stops its reader.
func (c *conn) SetReadDeadline(t time.Time) error {
	if c.closed.Load() {
		return net.ErrClosed
	}
	c.in.queue.setDeadline(t)
	return nil
}

func (c *conn) SetWriteDeadline(t time.Time) error {
	if c.closed.Load() {
		return net.ErrClosed
	}
	c.writeDeadline.Store(&t)
	return nil
}

// SetReadBuffer lets quic-go enlarge the socket's buffer, if it has one.
func (c *conn) SetReadBuffer(bytes int) error {
	if s, ok := c.PacketConn.(interface{ SetReadBuffer(int) error }); ok {
		return s.SetReadBuffer(bytes)
	}
	return nil
}

// SetWriteBuffer is like SetReadBuffer.
func (c *conn) SetWriteBuffer(bytes int) error {
	if s, ok := c.PacketConn.(interface{ SetWriteBuffer(int) error }); ok {
		return s.SetWriteBuffer(bytes)
	}
	return nil
}
