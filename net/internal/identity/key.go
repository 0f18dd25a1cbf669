package identity

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"fmt"
)

// These keep each use of the secret apart from any other.
const (
	resetLabel = "headstart stateless reset"
	passLabel  = "headstart browser pass"
)

// A Key is a host's lasting identity: an ECDSA P-256 private key.
// It is safe for concurrent use.
type Key struct {
	private     *ecdsa.PrivateKey
	fingerprint Fingerprint
	reset       [32]byte
	pass        string
}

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
	reset, err := hkdf.Key(sha256.New, secret, nil, resetLabel, len(Key{}.reset))
	if err != nil {
		return nil, err
	}
	pass, err := hkdf.Key(sha256.New, secret, nil, passLabel, 16)
	return &Key{private: private, fingerprint: sha256.Sum256(public), reset: [32]byte(reset), pass: fingerprintEncoding.EncodeToString(pass)}, err
}

// Fingerprint returns the name by which clients know this key.
func (k *Key) Fingerprint() Fingerprint { return k.fingerprint }

// Signer returns the private key, for an authority to certify.
func (k *Key) Signer() crypto.Signer { return k.private }

// ResetKey returns the secret behind QUIC's stateless resets (RFC 9000, 10.3). It is derived
// from the key, so a restarted host can prove to old clients that their connections are gone.
func (k *Key) ResetKey() [32]byte { return k.reset }

// Pass returns what lets in a browser whose page came from another host of the fleet. It is
// told only to clients that a host has let in, which the pages of other sites are not.
func (k *Key) Pass() string { return k.pass }
