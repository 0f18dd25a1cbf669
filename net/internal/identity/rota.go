package identity

import (
	"crypto/sha256"
	"crypto/tls"
	"sync"
	"time"
)

const (
	// shiftLength is how long one certificate is shown to browsers.
	shiftLength = 6 * 24 * time.Hour
	// shiftMargin is how long it is valid before its shift and after it, and so
	// how far wrong a browser's clock may be.
	shiftMargin = (certificateLife - shiftLength) / 2
)

// A CertificateHash is the SHA-256 of a whole certificate, by which a browser knows it.
type CertificateHash = [sha256.Size]byte

// A Rota is the run of short-lived certificates that a host shows to browsers.
// Each is announced a whole shift before it is shown, so hashes that a page
// fetched just before a change still hold after it. It is safe for concurrent use.
//
// It goes by the calendar whenever it is asked, and not by a timer, which would
// stand still while the machine sleeps.
type Rota struct {
	key *Key

	mu            sync.Mutex
	shift         time.Time // when that of present began
	present, next tls.Certificate
}

// NewRota returns a rota with a key of its own: browsers pin nothing for long.
func NewRota() (*Rota, error) {
	key, err := NewKey()
	return &Rota{key: key}, err
}

// Certificate returns the certificate to show now.
func (r *Rota) Certificate() (*tls.Certificate, error) {
	present, _, err := r.advance()
	return &present, err
}

// Hashes returns those of the present certificate and the next.
func (r *Rota) Hashes() ([]CertificateHash, error) {
	present, next, err := r.advance()
	if err != nil {
		return nil, err
	}
	return []CertificateHash{sha256.Sum256(present.Certificate[0]), sha256.Sum256(next.Certificate[0])}, nil
}

func (r *Rota) advance() (present, next tls.Certificate, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	shift := time.Now().Truncate(shiftLength)
	if shift.Equal(r.shift) {
		return r.present, r.next, nil
	}
	if shift.Equal(r.shift.Add(shiftLength)) {
		present = r.next // signing it again would change its hash
	} else if present, err = r.key.certificateFrom(shift.Add(-shiftMargin)); err != nil {
		return present, next, err
	}
	if next, err = r.key.certificateFrom(shift.Add(shiftLength - shiftMargin)); err != nil {
		return present, next, err
	}
	r.shift, r.present, r.next = shift, present, next
	return present, next, nil
}
