package certs

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"time"
)

// renewalNotice is how long before a certificate expires the log begins to warn of it.
const renewalNotice = 7 * 24 * time.Hour

// validity is when browsers, and clients that go by name, accept a host's certificate.
type validity struct{ from, until time.Time }

// validityOf goes by the leaf and its issuer. Chains often go on to an expired
// cross-signature, which clients that know a newer root never look at.
func validityOf(certificate *tls.Certificate) validity {
	v := validity{certificate.Leaf.NotBefore, certificate.Leaf.NotAfter}
	if len(certificate.Certificate) > 1 {
		if issuer, err := x509.ParseCertificate(certificate.Certificate[1]); err == nil && issuer.NotAfter.Before(v.until) {
			v.until = issuer.NotAfter
		}
	}
	return v
}

// check says why the certificate is refused now, if it is.
func (v validity) check() error {
	switch now := time.Now(); {
	case now.Before(v.from):
		return fmt.Errorf("the certificate is not valid until %s: check this machine's clock", v.from.Format(time.RFC3339))
	case !now.Before(v.until):
		return fmt.Errorf("the certificate expired at %s: renew it", v.until.Format(time.RFC3339))
	}
	return nil
}

// warn logs what is wrong with the certificate, or soon will be.
func (v validity) warn(log *slog.Logger) {
	if err := v.check(); err != nil {
		log.Warn("browsers will refuse this host", "cause", err)
	} else if time.Until(v.until) < renewalNotice {
		log.Warn("the certificate expires soon: renew it", "expires", v.until)
	}
}

// keepWarning warns once a day, and when the certificate expires, until ctx ends.
func (v validity) keepWarning(ctx context.Context, log *slog.Logger) {
	for {
		wait := 24 * time.Hour
		if left := time.Until(v.until); left > 0 {
			wait = min(wait, left)
		}
		select {
		case <-time.After(wait):
			v.warn(log)
		case <-ctx.Done():
			return
		}
	}
}
