package client

import (
	"errors"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// ErrPassword matches the error of a Dial that had no password or the wrong one.
var ErrPassword = fault.Errorf("client.password", "password")

// ErrClosed is the [Client.Err] of a client that its own program has closed.
var ErrClosed = errors.New("the client has been closed")

// ClosedError is a host's reason for refusing or closing a connection. The errors
// of [Dial] and [Client.Err] wrap one, if the host gave any.
type ClosedError struct{ Reason lobby.Reason }

func (e *ClosedError) Error() string { return e.Reason.String() }

// Is makes a refusal over a password match [ErrPassword].
func (e *ClosedError) Is(target error) bool {
	code := e.Reason.Code
	return target == ErrPassword && (code == lobby.PasswordNeeded || code == lobby.WrongPassword || code == lobby.TooManyGuesses)
}

// cause says why a connection ended, in words for a player.
func cause(err error) error {
	closed, ok := errors.AsType[*transport.ClosedError](err)
	if !ok || closed.Reason == "" {
		return err
	}
	if why, ok := wire.ParseClosing(uint32(closed.Code), closed.Reason); ok {
		return &ClosedError{why}
	}
	return errors.New(closed.Reason) // from the transport, or a host of another protocol
}
