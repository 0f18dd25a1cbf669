// Package certs keeps a host's certificate current, whether an authority issues it by [ACME]
// or another program renews its [Files]. Give the [Keeper] to package webpage or, for a host with no page:
//
//	options.Certificate = keeper.Current()
//	h, err := host.Listen(game, options)
//	go keeper.Keep(ctx, logger, h.SetCertificate)
package certs

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// A source is where certificates come from.
type source interface {
	// renew returns a certificate to follow current, which may be nil. With none to give,
	// it returns nil, and why if one is due. It is to be called again after wait.
	renew(ctx context.Context, log *slog.Logger, current *tls.Certificate) (next *tls.Certificate, wait time.Duration, err error)
}

// A Keeper holds one certificate at a time. It is safe for concurrent use.
type Keeper struct {
	source     source      // nil if the certificate is never renewed
	challenges *challenges // nil unless it comes by ACME

	mu      sync.Mutex
	current *tls.Certificate
	failure error // of the last try at a renewal
}

// Fixed returns a Keeper of a certificate that is never renewed. Its Leaf must be set.
func Fixed(certificate *tls.Certificate) *Keeper { return &Keeper{current: certificate} }

// Current returns the certificate to show. It is nil until an authority has issued the first.
func (k *Keeper) Current() *tls.Certificate {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.current
}

// Domain returns the name for which an authority is asked, or is empty if none is.
func (k *Keeper) Domain() string {
	if k.challenges == nil {
		return ""
	}
	return k.challenges.domain
}

var errNotIssued = errors.New("the host has no certificate yet")

// Check says why browsers would refuse the certificate now, if they would.
func (k *Keeper) Check() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	fault := errNotIssued
	if k.current != nil {
		fault = validityOf(k.current).check()
	}
	if fault != nil && k.failure != nil {
		return fmt.Errorf("%w (%w)", fault, k.failure)
	}
	return fault
}

// Keep renews the certificate until ctx ends, and hands each new one to renewed. It logs what goes wrong. Call it once.
func (k *Keeper) Keep(ctx context.Context, log *slog.Logger, renewed func(*tls.Certificate)) {
	for next := k.awaitNext(ctx, log); next != nil; next = k.awaitNext(ctx, log) {
		k.mu.Lock()
		k.current = next
		k.mu.Unlock()
		renewed(next)
		log.Info("new certificate", "names", next.Leaf.DNSNames, "expires", next.Leaf.NotAfter)
	}
}

// awaitNext blocks until there is a new certificate, or ctx ends. Meanwhile it warns of the present one's end.
func (k *Keeper) awaitNext(ctx context.Context, log *slog.Logger) *tls.Certificate {
	var warning sync.WaitGroup
	defer warning.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	current := k.Current()
	if current != nil && k.challenges == nil { // with ACME, each failure is logged and the owner has nothing to renew
		valid := validityOf(current)
		valid.warn(log)
		warning.Go(func() { valid.keepWarning(ctx, log) })
	}
	for k.source != nil {
		next, wait, err := k.source.renew(ctx, log, current)
		k.mu.Lock()
		k.failure = err
		k.mu.Unlock()
		if next != nil {
			return next
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil
		}
	}
	<-ctx.Done()
	return nil
}

// TLSConfig returns the settings of an HTTPS server, which also answers an authority's challenge.
func (k *Keeper) TLSConfig() *tls.Config {
	return &tls.Config{
		GetConfigForClient: k.challenges.configFor,
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
			if current := k.Current(); current != nil {
				return current, nil
			}
			return nil, errNotIssued
		},
	}
}
