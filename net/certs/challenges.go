package certs

import (
	"context"
	"crypto/tls"
	"io"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/mholt/acmez/v3"
	"github.com/mholt/acmez/v3/acme"
)

// challenges answers the authority when it checks that a name leads to this host. An order has one challenge at a time.
type challenges struct {
	domain   string
	overHTTP atomic.Bool // whether anything serves [Keeper.Challenges]
	pending  atomic.Pointer[acme.Challenge]
}

func (c *challenges) solvers() map[string]acmez.Solver {
	solvers := map[string]acmez.Solver{acme.ChallengeTypeTLSALPN01: c}
	if c.overHTTP.Load() {
		solvers[acme.ChallengeTypeHTTP01] = c
	}
	return solvers
}

func (c *challenges) Present(_ context.Context, challenge acme.Challenge) error {
	c.pending.Store(&challenge)
	return nil
}

func (c *challenges) CleanUp(context.Context, acme.Challenge) error {
	c.pending.Store(nil)
	return nil
}

// configFor returns the settings for an authority's handshake (RFC 8737), and nil for anyone else's.
func (c *challenges) configFor(hello *tls.ClientHelloInfo) (*tls.Config, error) {
	if c == nil || !slices.Contains(hello.SupportedProtos, acmez.ACMETLS1Protocol) {
		return nil, nil
	}
	pending := c.pending.Load()
	if pending == nil {
		return nil, nil
	}
	proof, err := acmez.TLSALPN01ChallengeCert(*pending)
	if err != nil {
		return nil, err
	}
	return &tls.Config{Certificates: []tls.Certificate{*proof}, NextProtos: []string{acmez.ACMETLS1Protocol}}, nil
}

// Challenges returns a handler for port 80, which answers an authority's challenge and leaves the rest to next.
func (k *Keeper) Challenges(next http.Handler) http.Handler {
	c := k.challenges
	if c == nil {
		return next
	}
	c.overHTTP.Store(true)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pending := c.pending.Load(); pending != nil && r.URL.Path == pending.HTTP01ResourcePath() {
			_, _ = io.WriteString(w, pending.KeyAuthorization) // the authority says if it did not arrive
		} else {
			next.ServeHTTP(w, r)
		}
	})
}
