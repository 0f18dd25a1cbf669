package host

import (
	"context"
	"errors"
	"testing"

	"example.com/headstart/net/internal/transport"
)

func TestTheEndOfAConnectionIsExplainedByItsOwnCause(t *testing.T) {
	for want, err := range map[string]error{
		"the host is shutting down":        context.Canceled,
		"the player left":                  &transport.ClosedError{Reason: "the player left"},
		"the client closed the connection": &transport.ClosedError{},
		"malformed message":                errors.New("malformed message"),
	} {
		if got := explain(err); got != want {
			t.Errorf("explain(%v) = %q, want %q", err, got, want)
		}
	}
}
