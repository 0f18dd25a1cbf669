package host

import (
	"errors"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/lobby"
)

// ErrKeyNotSaved matches the error of a [Listen] that could not create [Options.KeyFile].
var ErrKeyNotSaved = identity.ErrKeyNotSaved

// Cause is the kind of a refusal, as [Stats] counts them.
type Cause string

// The causes.
const (
	causeFull       Cause = "full"
	causeAddress    Cause = "address"
	causeHandshakes Cause = "handshakes"
	causeRooms      Cause = "rooms"
	causeDraining   Cause = "draining"
	causeOrigin     Cause = "origin"
	causePassword   Cause = "password"
	causeInvite     Cause = "invite"
	causeToken      Cause = "token"
	causeProtocol   Cause = "protocol"
	causeMalformed  Cause = "malformed"
	causeRate       Cause = "rate"
	causeUnread     Cause = "unread"
	causeRequest    Cause = "request"
	causeStore      Cause = "store"
)

var causes = [...]Cause{
	causeFull, causeAddress, causeHandshakes, causeRooms, causeDraining, causeOrigin, causePassword,
	causeInvite, causeToken, causeProtocol, causeMalformed, causeRate, causeUnread, causeRequest, causeStore,
}

// refusal is the host saying no.
type refusal struct {
	cause  Cause
	reason lobby.Reason
}

func (r *refusal) Error() string { return r.reason.String() }

func refuse(cause Cause, code lobby.Code, numbers ...int) *refusal {
	return &refusal{cause, code.With(numbers...)}
}

func malformed(err error) error { return &refusal{causeMalformed, lobby.BadMessage.About(err.Error())} }

// causeOf returns the kind of refusal that ended a connection, if one did.
func causeOf(err error) (cause Cause, refused bool) {
	switch r, ok := errors.AsType[*refusal](err); {
	case ok:
		return r.cause, true
	case errors.Is(err, transport.ErrTooLong):
		return causeMalformed, true
	case errors.Is(err, transport.ErrForeignPage):
		return causeOrigin, true
	case errors.Is(err, transport.ErrNotPlaying):
		return causeProtocol, true
	case errors.Is(err, transport.ErrNotReading):
		return causeUnread, true
	}
	return "", false
}
