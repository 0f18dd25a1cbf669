package identity

import (
	"crypto/sha256"
	"crypto/tls"
	"sync"
	"time"
)

const (
	// rotationPeriod is how long one certificate is shown to browsers.
	rotationPeriod = 6 * 24 * time.Hour
	// rotationMargin is how long it is valid before its period and after it, and so
	// how far wrong a browser's clock may be.
	rotationMargin = (certificateLife - rotationPeriod) / 2
)

// A CertificateHash is the SHA-256 of a whole certificate, by which a browser knows it.
type CertificateHash = [sha256.Size]byte

// A Rotation is the run of short-lived certificates that a host shows to browsers.
// Each is announced a whole period before it is shown, so hashes that a page
// fetched just before a change still hold after it. It is safe for concurrent use.
//
// It goes by the calendar whenever it is asked, and not by a timer, which would
// stand still while the machine sleeps.
type Rotation struct {
	key *Key

	mu            sync.Mutex
	period        time.Time // when that of present began
	present, next tls.Certificate
}

// NewRotation returns a rotation with a key of its own: browsers pin nothing for long.
func NewRotation() (*Rotation, error) {
	key, err := NewKey()
	return &Rotation{key: key}, err
}

// Certificate returns the certificate to show now.
func (r *Rotation) Certificate() (*tls.Certificate, error) {
	present, _, err := r.advance()
	return &present, err
}

// Hashes returns those of the present certificate and the next.
func (r *Rotation) Hashes() ([]CertificateHash, error) {
	present, next, err := r.advance()
	if err != nil {
		return nil, err
	}
	return []CertificateHash{sha256.Sum256(present.Certificate[0]), sha256.Sum256(next.Certificate[0])}, nil
}

func (r *Rotation) advance() (present, next tls.Certificate, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	period := time.Now().Truncate(rotationPeriod)
	if period.Equal(r.period) {
		return r.present, r.next, nil
	}
	if period.Equal(r.period.Add(rotationPeriod)) {
		present = r.next // signing it again would change its hash
	} else if present, err = r.key.certificateFrom(period.Add(-rotationMargin)); err != nil {
		return present, next, err
	}
	if next, err = r.key.certificateFrom(period.Add(rotationPeriod - rotationMargin)); err != nil {
		return present, next, err
	}
	r.period, r.present, r.next = period, present, next
	return present, next, nil
}
