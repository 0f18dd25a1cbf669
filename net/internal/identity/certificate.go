package identity

import (
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"math/big"
	"time"
)

// A key has a run of short-lived certificates, for the sake of browsers; native clients
// look only at the key. The run goes by the calendar, and not by a timer, which would
// stand still while the machine sleeps.
const (
	// certificateLife is under the 14 days that browsers allow a certificate which they know by its hash.
	certificateLife = 13 * 24 * time.Hour
	// rotationPeriod is how long one certificate is shown.
	rotationPeriod = 6 * 24 * time.Hour
	// rotationMargin is how long it is valid before its period and after it, and so
	// how far wrong a browser's clock may be.
	rotationMargin = (certificateLife - rotationPeriod) / 2
)

// A CertificateHash is the SHA-256 of a whole certificate, by which a browser knows it.
type CertificateHash = [sha256.Size]byte

// Certificate returns the self-signed certificate to show now.
// Every certificate of one key has the same [Fingerprint].
func (k *Key) Certificate() (tls.Certificate, error) { return k.certificateAt(time.Now()) }

// Hashes returns those of the present certificate and the next. So each is announced a whole
// period before it is shown, and hashes that a page fetched just before a change hold after it.
func (k *Key) Hashes() (hashes []CertificateHash, err error) {
	now := time.Now()
	for _, t := range []time.Time{now, now.Add(rotationPeriod)} {
		certificate, err := k.certificateAt(t)
		if err != nil {
			return nil, err
		}
		hashes = append(hashes, sha256.Sum256(certificate.Certificate[0]))
	}
	return hashes, nil
}

// certificateAt gives the same bytes throughout a period: with no source of
// randomness, ECDSA signs deterministically (RFC 6979).
func (k *Key) certificateAt(t time.Time) (tls.Certificate, error) {
	start := t.Truncate(rotationPeriod).Add(-rotationMargin)
	serial := sha256.Sum256(fmt.Append(nil, k.fingerprint, start.Unix())) // Firefox refuses one that it has seen on another
	template := &x509.Certificate{
		SerialNumber: new(big.Int).SetBytes(serial[:16]),
		Subject:      pkix.Name{CommonName: "headstart"},
		NotBefore:    start,
		NotAfter:     start.Add(certificateLife),
		KeyUsage:     x509.KeyUsageDigitalSignature,
		ExtKeyUsage:  []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(nil, template, template, &k.private.PublicKey, k.private)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("sign the host's certificate: %w", err)
	}
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: k.private}, nil
}
