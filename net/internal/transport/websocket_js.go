package transport

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"syscall/js"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/webapi"
)

// webSocket is a browser's WebSocket, as a stream of bytes. It has no deadlines, and its writes never block.
type webSocket struct {
	socket   js.Value
	at       pageAddr
	handlers map[string]js.Func
	opened   chan struct{}
	arrived  Signal
	ended    chan struct{}
	end      func()

	mu     sync.Mutex
	unread bytes.Buffer
}

var errSocketFailed = fault.Errorf("transport.socket_failed", "the WebSocket did not open") // a browser keeps the cause from a page

func openSocket(ctx context.Context, at string) (net.Conn, error) {
	s := &webSocket{at: pageAddr(at), opened: make(chan struct{}), arrived: NewSignal(), ended: make(chan struct{})}
	s.end = sync.OnceFunc(func() { close(s.ended) })
	if err := webapi.Try(func() { s.socket = js.Global().Get("WebSocket").New(at) }); err != nil {
		return nil, err
	}
	s.socket.Set("binaryType", "arraybuffer")
	s.handlers = map[string]js.Func{
		"onopen":    js.FuncOf(func(js.Value, []js.Value) any { close(s.opened); return nil }),
		"onclose":   js.FuncOf(func(js.Value, []js.Value) any { s.end(); return nil }),
		"onmessage": js.FuncOf(func(_ js.Value, event []js.Value) any { s.take(event[0].Get("data")); return nil }),
	}
	for name, handler := range s.handlers {
		s.socket.Set(name, handler)
	}
	select {
	case <-s.opened:
		return s, nil
	case <-s.ended:
	case <-ctx.Done():
	}
	return nil, errors.Join(errSocketFailed, s.Close())
}

func (s *webSocket) take(data js.Value) {
	if data.Type() != js.TypeObject {
		return
	}
	array := js.Global().Get("Uint8Array").New(data)
	b := make([]byte, array.Length())
	js.CopyBytesToGo(b, array)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unread.Write(b)
	s.arrived.Raise()
}

func (s *webSocket) Read(b []byte) (int, error) {
	for ended := false; ; {
		s.mu.Lock()
		n, _ := s.unread.Read(b)
		s.mu.Unlock()
		if n > 0 {
			return n, nil
		} else if ended {
			return 0, io.EOF
		}
		select {
		case <-s.arrived:
		case <-s.ended:
			ended = true
		}
	}
}

func (s *webSocket) Write(b []byte) (int, error) {
	select {
	case <-s.ended:
		return 0, net.ErrClosed
	default:
		return len(b), webapi.Try(func() { s.socket.Call("send", webapi.Bytes(b)) })
	}
}

// Close lets the browser send what it still holds.
func (s *webSocket) Close() error {
	s.end()
	for name, handler := range s.handlers {
		s.socket.Set(name, js.Null())
		handler.Release()
	}
	s.handlers = nil
	return webapi.Try(func() { s.socket.Call("close") })
}

func (s *webSocket) LocalAddr() net.Addr              { return pageAddr("") }
func (s *webSocket) RemoteAddr() net.Addr             { return s.at }
func (s *webSocket) SetDeadline(time.Time) error      { return nil }
func (s *webSocket) SetReadDeadline(time.Time) error  { return nil }
func (s *webSocket) SetWriteDeadline(time.Time) error { return nil }
