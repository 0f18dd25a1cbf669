package client

import (
	"fmt"
	"strings"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/lobby"
)

// target is a host to join.
type target struct {
	address string
	pinned  *identity.Fingerprint // from a join string

	met      *identity.Fingerprint // the key that it has been trusted under
	stranger bool                  // that key was not in the known hosts, so it is shown no remembered seat

	alias    string              // the address that its fleet knows it by, if it has one
	referral *transport.Referral // for a browser, unless it served the page
}

// CheckAddress reports whether text could be a host's address or join string. No name is looked up.
func CheckAddress(text string) error {
	text, _ = lobby.CutInvite(text)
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
