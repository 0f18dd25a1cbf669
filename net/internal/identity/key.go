package identity

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"math/big"
	"time"
)

const (
	// certificateLife is under the 14 days that browsers allow a certificate
	// which they know by its hash. Native clients look only at the key.
	certificateLife = 13 * 24 * time.Hour
	// clockSlack backdates a certificate, for peers whose clocks run behind.
	clockSlack = time.Hour
	// resetLabel keeps the reset key apart from any other use of the secret.
	resetLabel = "headstart stateless reset"
)

// A Key is a host's lasting identity: an ECDSA P-256 private key.
// It is safe for concurrent use.
type Key struct {
	private     *ecdsa.PrivateKey
	fingerprint Fingerprint
	reset       ResetKey
}

// A ResetKey is the secret behind QUIC's stateless resets (RFC 9000, 10.3).
type ResetKey [32]byte

// NewKey returns a random key that is stored nowhere.
func NewKey() (*Key, error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("generate a host key: %w", err)
	}
	return keyFrom(private)
}

func keyFrom(private *ecdsa.PrivateKey) (*Key, error) {
	public, err := x509.MarshalPKIXPublicKey(&private.PublicKey)
	if err != nil {
		return nil, err
	}
	secret, err := private.Bytes()
	if err != nil {
		return nil, err
	}
	reset, err := hkdf.Key(sha256.New, secret, nil, resetLabel, len(ResetKey{}))
	if err != nil {
		return nil, err
	}
	return &Key{private: private, fingerprint: sha256.Sum256(public), reset: ResetKey(reset)}, nil
}

// Fingerprint returns the name by which clients know this key.
func (k *Key) Fingerprint() Fingerprint { return k.fingerprint }

// ResetKey returns a secret derived from the key. It outlives the process, so
// a restarted host can prove to old clients that their connections are gone.
func (k *Key) ResetKey() ResetKey { return k.reset }

// Certificate returns a new self-signed certificate, valid from now.
// Every certificate of one key has the same [Fingerprint].
func (k *Key) Certificate() (tls.Certificate, error) {
	return k.certificateFrom(time.Now().Add(-clockSlack))
}

// certificateFrom always gives the same bytes for the same start: with no source
// of randomness, ECDSA signs deterministically (RFC 6979).
func (k *Key) certificateFrom(start time.Time) (tls.Certificate, error) {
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
