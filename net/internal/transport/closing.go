package transport

import (
	"errors"
	"net"

	"example.com/headstart/net/fault"
)

// A CloseCode tells the peer's program why a connection was closed. A host adds
// codes of its own to these, from 65,536 up.
type CloseCode uint32

// The codes.
const (
	// Other is any close that the peer need not tell from the rest.
	Other CloseCode = iota
	// Farewell is from a client that means to leave. After any other end, its seat is kept.
	Farewell
	// Incompatible is from a host of another protocol. Its reason is in words, since the codes of the two may differ.
	Incompatible
)

// A ClosedError means that the peer closed the connection on purpose.
type ClosedError struct {
	Code CloseCode
	// Reason is the peer's own text, cut to one short printable line.
	// It may be empty.
	Reason string
}

func (e *ClosedError) Error() string { return e.Unwrap().Error() }

// Unwrap returns the same words, with a name.
func (e *ClosedError) Unwrap() error {
	if e.Reason == "" {
		return fault.Errorf("transport.closed", "the other end closed the connection")
	}
	return fault.Errorf("transport.closed_for", "the other end closed the connection: %s", e.Reason)
}

// ClosedWith reports whether err is the peer's closing the connection with a code.
func ClosedWith(err error, code CloseCode) bool {
	closed, ok := errors.AsType[*ClosedError](err)
	return ok && closed.Code == code
}

// A closeFrame is what this end tells the peer as it closes the connection.
type closeFrame struct {
	code   CloseCode
	reason string
}

func (closeFrame) Error() string { return net.ErrClosed.Error() }
func (closeFrame) Unwrap() error { return net.ErrClosed }

// closeFrameFor returns what to tell the peer when cause ends the connection.
func closeFrameFor(cause error) closeFrame {
	frame, ok := errors.AsType[closeFrame](cause)
	if !ok {
		frame.reason = cause.Error()
	}
	return closeFrame{frame.code, printable(frame.reason)}
}
