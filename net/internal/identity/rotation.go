package identity

import (
	"crypto/sha256"
	"crypto/tls"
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
type Rotation struct{ key *Key }

// NewRotation returns a rotation with a key of its own: browsers pin nothing for long.
func NewRotation() (*Rotation, error) {
	key, err := NewKey()
	return &Rotation{key: key}, err
}

// Certificate returns the certificate to show now.
func (r *Rotation) Certificate() (*tls.Certificate, error) {
	present, err := r.certificateAt(time.Now())
	return &present, err
}

// Hashes returns those of the present certificate and the next.
func (r *Rotation) Hashes() (hashes []CertificateHash, err error) {
	now := time.Now()
	for _, t := range []time.Time{now, now.Add(rotationPeriod)} {
		certificate, err := r.certificateAt(t)
		if err != nil {
			return nil, err
		}
		hashes = append(hashes, sha256.Sum256(certificate.Certificate[0]))
	}
	return hashes, nil
}

func (r *Rotation) certificateAt(t time.Time) (tls.Certificate, error) {
	return r.key.certificateFrom(t.Truncate(rotationPeriod).Add(-rotationMargin))
}
