package endtoend

import (
	"cmp"
	"errors"
	"testing"

	"github.com/quic-go/webtransport-go"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/nettest/rig"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, name string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %+v, want %+v", name, got, want)
	}
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil || !rig.Mentions(worded(err), words...) {
		t.Errorf("error = %v, want one that mentions %q", err, words)
	}
}

// worded returns an error's text, with the close code of a bare connection or browser put into words.
func worded(err error) string {
	var code uint32
	var phrase string
	if closed, ok := errors.AsType[*transport.ClosedError](err); ok {
		code, phrase = uint32(closed.Code), closed.Reason
	} else if closed, ok := errors.AsType[*webtransport.SessionError](err); ok {
		code, phrase = uint32(closed.ErrorCode), closed.Message
	}
	if why, ok := wire.ParseClosing(code, phrase); ok {
		return why.String()
	}
	return err.Error()
}

func between[T cmp.Ordered](t *testing.T, name string, got, least, most T) {
	t.Helper()
	if cmp.Less(got, least) || cmp.Less(most, got) {
		t.Errorf("%s = %v, want %v to %v", name, got, least, most)
	}
}
