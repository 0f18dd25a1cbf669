package transport

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"syscall/js"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/webapi"
)

const (
	// pageQueue is how many datagrams may wait to be read, as in quic-go.
	pageQueue = 128
	// closeCauseWait is how long a failed stream waits to learn why the session ended.
	closeCauseWait = time.Second
	// hangUpWait is how long a page waits for the host to act on its close.
	hangUpWait = 3 * time.Second
)

// A pageSession is a session on a browser's WebTransport. The browser keeps QUIC
// to itself, so an artificial link lies above it, and carries the datagrams alone.
type pageSession struct {
	transport js.Value
	host      address
	socket    net.PacketConn // the datagrams, as seen through any link
	arrived   chan []byte
	reader    sync.WaitGroup
	messages  atomic.Pointer[pageStream] // once it is open
	onHide    js.Func
	closing   sync.Once

	ctx    context.Context // cancelled, with the cause, when the session ends
	cancel context.CancelCauseFunc

	sent, received atomic.Int64 // bytes
}

func newPageSession(transport js.Value, host address, wrap func(net.PacketConn) net.PacketConn) *pageSession {
	s := &pageSession{transport: transport, host: host, arrived: make(chan []byte, pageQueue)}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	if s.socket = newPageSocket(s); wrap != nil {
		s.socket = wrap(s.socket)
	}
	// Firefox keeps the session of a page that is gone until it collects its garbage.
	s.onHide = js.FuncOf(func(js.Value, []js.Value) any {
		s.cancel(fault.Errorf("transport.put_away", "%w (the page was put away)", ErrSilent)) // and so it dials again, should it be brought back
		s.hangUp(closeFrame{reason: "the page was closed"})
		return nil
	})
	js.Global().Call("addEventListener", "pagehide", s.onHide)
	s.reader.Go(s.readDatagrams)
	go s.awaitEnd()
	return s
}

func (s *pageSession) awaitEnd() {
	closed, err := webapi.Await(s.ctx, s.transport.Get("closed"))
	if err != nil {
		s.cancel(lostInBrowser(err))
		return
	}
	var why ClosedError
	if code := closed.Get("closeCode"); code.Truthy() {
		why.Code = CloseCode(code.Int())
	}
	if text := closed.Get("reason"); text.Truthy() {
		why.Reason = printable(text.String())
	}
	s.cancel(&why)
}

// lostInBrowser makes any accident a silence, and so worth dialling again: a
// browser does not tell a timeout from a reset.
func lostInBrowser(err error) error {
	return fmt.Errorf("%w (%s)", ErrSilent, printable(err.Error()))
}

// await is [webapi.Await] for the life of the session. Its streams may fail just
// before the host's reason for closing arrives, which is the better error.
func (s *pageSession) await(promise js.Value) (js.Value, error) {
	value, err := webapi.Await(s.ctx, promise)
	if err != nil {
		return value, s.closeCause(lostInBrowser(err))
	}
	return value, nil
}

func (s *pageSession) closeCause(otherwise error) error {
	select {
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	case <-time.After(closeCauseWait):
		return otherwise
	}
}

// read returns the next Uint8Array from a stream's reader.
func (s *pageSession) read(reader js.Value) (js.Value, error) {
	result, err := s.await(reader.Call("read"))
	if err != nil {
		return result, err
	}
	if result.Get("done").Bool() {
		return result, s.closeCause(io.EOF)
	}
	chunk := result.Get("value")
	s.received.Add(int64(chunk.Length()))
	return chunk, nil
}

// write blocks until a stream's writer has taken a copy of b.
func (s *pageSession) write(writer js.Value, b []byte) (int, error) {
	if _, err := s.await(writer.Call("write", webapi.Bytes(b))); err != nil {
		return 0, err
	}
	s.sent.Add(int64(len(b)))
	return len(b), nil
}

func (s *pageSession) readDatagrams() {
	buffer := make([]byte, MaxDatagram)
	for {
		n, _, err := s.socket.ReadFrom(buffer)
		if err != nil {
			s.cancel(err)
			return
		}
		select {
		case s.arrived <- bytes.Clone(buffer[:n]):
		default:
		}
	}
}

// sendDatagrams cannot tell when they have left. The browser drops any that go stale in its queue.
func (s *pageSession) sendDatagrams(_ context.Context, batch [][]byte) error {
	for _, datagram := range batch {
		if _, err := s.socket.WriteTo(datagram, s.remoteAddr()); err != nil {
			return err
		}
	}
	return nil
}

func (s *pageSession) receiveDatagram(ctx context.Context) ([]byte, error) {
	select {
	case datagram := <-s.arrived:
		return datagram, nil
	case <-s.ctx.Done():
		return nil, context.Cause(s.ctx)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (s *pageSession) stream(context.Context) (io.ReadWriter, error) {
	stream, err := s.await(s.transport.Call("createBidirectionalStream"))
	if err != nil {
		return nil, err
	}
	messages := &pageStream{session: s, reader: stream.Get("readable").Call("getReader"), writer: stream.Get("writable").Call("getWriter")}
	s.messages.Store(messages)
	return messages, nil
}

// path counts payload alone, and knows nothing of congestion control.
func (s *pageSession) path() Path { return Path{Sent: s.sent.Load(), Received: s.received.Load()} }

// close writes its code and reason on the stream, and gives the host time to hang up first.
// Firefox discards all that is unsent when a page hangs up, the reason included.
func (s *pageSession) close(frame closeFrame) {
	s.closing.Do(func() {
		s.cancel(net.ErrClosed)
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), hangUpWait)
			defer cancel()
			if messages := s.messages.Load(); messages != nil { // these fail if the session has ended, which is as good
				_, _ = webapi.Await(ctx, messages.writer.Call("write", webapi.Bytes(closingFrames(frame))))
				_, _ = webapi.Await(ctx, s.transport.Get("closed"))
			}
			s.hangUp(frame)
			js.Global().Call("removeEventListener", "pagehide", s.onHide)
			s.onHide.Release()
		}()
	})
}

func (s *pageSession) hangUp(frame closeFrame) {
	_ = webapi.Try(func() {
		s.transport.Call("close", map[string]any{"closeCode": int(frame.code), "reason": frame.reason})
	}) // it may have ended already
}

// release frees what an ended session holds.
func (s *pageSession) release() {
	s.close(closeFrame{})
	_ = s.socket.Close() // nobody is left to act on an error
	s.reader.Wait()
}

func (s *pageSession) remoteAddr() net.Addr      { return pageAddr(s.host.String()) }
func (s *pageSession) lifetime() context.Context { return s.ctx }
func (s *pageSession) explain(err error) error   { return err } // they are made in this package's terms
