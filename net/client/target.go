package client

import (
	"errors"
	"fmt"
	"strings"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
)

// target is a host to join.
type target struct {
	address string
	pinned  *identity.Fingerprint // from a join string
}

// CheckAddress reports whether text could be a host's address or join string. No name is looked up.
func CheckAddress(text string) error {
	_, err := parseTarget(text)
	return err
}

func parseTarget(text string) (t target, err error) {
	if key, address, pinned := strings.Cut(text, "@"); pinned {
		fingerprint, err := identity.ParseFingerprint(strings.TrimSpace(key))
		if err != nil {
			return target{}, fmt.Errorf("the part of a join string before its @: %w", err)
		}
		text, t.pinned = address, &fingerprint
	}
	t.address, err = transport.NormalizeAddress(text)
	return t, err
}

// distrust is a host's having the wrong key. Dialling again would not help.
type distrust struct{ error }

func (d *distrust) Unwrap() error { return d.error }

// trust decides whether a host with the given key is the right one.
func (t target) trust(key identity.Fingerprint, knownHosts string) error {
	var err error
	switch {
	case t.pinned != nil && *t.pinned != key:
		err = fmt.Errorf("the host at %s has the key %s, not the %s of the join string: ask its owner for a new one", t.address, key, t.pinned)
	case t.pinned != nil:
	case knownHosts == "":
		err = errors.New("a client needs a join string or a known-hosts file to trust a host")
	default:
		err = identity.NewKnownHosts(knownHosts).Check(t.address, key)
	}
	if err != nil {
		return &distrust{err}
	}
	return nil
}
