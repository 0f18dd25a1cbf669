package transport

import (
	"bytes"
	"errors"
	"net"
	"syscall/js"
	"time"
)

// staleAfter is how long a datagram may wait in the browser for congestion
// control. By then a newer input says all that it did.
const staleAfter = 100 * time.Millisecond

// A pageStream is the reliable stream of a [pageSession].
type pageStream struct {
	session        *pageSession
	reader, writer js.Value
	unread         bytes.Reader // the rest of the last chunk
}

func (p *pageStream) Read(b []byte) (int, error) {
	for p.unread.Len() == 0 {
		chunk, err := p.session.read(p.reader)
		if err != nil {
			return 0, err
		}
		data := make([]byte, chunk.Length())
		js.CopyBytesToGo(data, chunk)
		p.unread.Reset(data)
	}
	return p.unread.Read(b)
}

func (p *pageStream) Write(b []byte) (int, error) { return p.session.write(p.writer, b) }

// A pageSocket is the datagrams of a [pageSession] in the shape of a socket with
// one peer, so that a link can wrap them as it wraps UDP.
type pageSocket struct {
	session        *pageSession
	reader, writer js.Value
}

func newPageSocket(s *pageSession) pageSocket {
	datagrams := s.transport.Get("datagrams")
	datagrams.Set("outgoingMaxAge", staleAfter.Milliseconds())
	// Both queues hold one by default, and a frame's worth come and go at once.
	datagrams.Set("incomingHighWaterMark", pageQueue)
	datagrams.Set("outgoingHighWaterMark", pageQueue)
	writable := datagrams.Get("writable")
	if !writable.Truthy() { // the standard's later form
		writable = datagrams.Call("createWritable")
	}
	return pageSocket{session: s, reader: datagrams.Get("readable").Call("getReader"), writer: writable.Call("getWriter")}
}

func (p pageSocket) ReadFrom(b []byte) (int, net.Addr, error) {
	datagram, err := p.session.read(p.reader)
	if err != nil {
		return 0, nil, err
	}
	return js.CopyBytesToGo(b, datagram), p.session.remoteAddr(), nil
}

func (p pageSocket) WriteTo(b []byte, _ net.Addr) (int, error) { return p.session.write(p.writer, b) }

func (p pageSocket) Close() error {
	p.session.cancel(net.ErrClosed)
	return nil
}

func (pageSocket) LocalAddr() net.Addr              { return pageAddr("page") }
func (pageSocket) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (pageSocket) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (pageSocket) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }

// A pageAddr is an address by name: a page is never told an IP address.
type pageAddr string

func (pageAddr) Network() string  { return "webtransport" }
func (a pageAddr) String() string { return string(a) }
