package endtoend

import (
	"cmp"
	"testing"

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

func atMost[T cmp.Ordered](t *testing.T, name string, got, most T) {
	t.Helper()
	if cmp.Less(most, got) {
		t.Errorf("%s = %v, want at most %v", name, got, most)
	}
}

func atLeast[T cmp.Ordered](t *testing.T, name string, got, least T) {
	t.Helper()
	if cmp.Less(got, least) {
		t.Errorf("%s = %v, want at least %v", name, got, least)
	}
}

func between[T cmp.Ordered](t *testing.T, name string, got, least, most T) {
	t.Helper()
	atLeast(t, name, got, least)
	atMost(t, name, got, most)
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	if err == nil || !rig.Mentions(err.Error(), words...) {
		t.Errorf("error = %v, want one that mentions %q", err, words)
	}
}
