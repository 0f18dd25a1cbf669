package host

import "fmt"

// Cause is the kind of a refusal, as [Stats] counts them.
type Cause string

// The causes.
const (
	causeFull      Cause = "full"
	causeAddress   Cause = "address"
	causeRooms     Cause = "rooms"
	causeDraining  Cause = "draining"
	causePassword  Cause = "password"
	causeToken     Cause = "token"
	causeProtocol  Cause = "protocol"
	causeMalformed Cause = "malformed"
	causeRate      Cause = "rate"
	causeRequest   Cause = "request"
)

var causes = [...]Cause{
	causeFull, causeAddress, causeRooms, causeDraining, causePassword, causeToken, causeProtocol, causeMalformed, causeRate, causeRequest,
}

// refusal is the host saying no, in words for the player.
type refusal struct {
	cause Cause
	text  string
}

func (r *refusal) Error() string { return r.text }

func refuse(cause Cause, text string) *refusal { return &refusal{cause, text} }

// refuseAt is refuse, for a text that names one limit.
func refuseAt(cause Cause, format string, limit int) *refusal {
	return refuse(cause, fmt.Sprintf(format, limit))
}

func malformed(err error) error { return refuse(causeMalformed, err.Error()) }
