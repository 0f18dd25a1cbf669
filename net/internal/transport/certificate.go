package transport

import (
	"crypto/tls"

	"example.com/headstart/net/internal/identity"
)

// SetCertificate has new connections shown a renewed certificate. Those that are open carry on.
func (l *Listener) SetCertificate(renewed *tls.Certificate) { l.shown.Store(renewed) }

// certificate returns what a native client is shown, whatever carries its connection.
func (l *Listener) certificate() *tls.Certificate { return l.shown.Load() }

// signsItself reports whether the host has been given no certificate, and so shows its Key's own.
func (l *Listener) signsItself() bool { return l.certificate() == l.own }

// Fingerprint returns that of the key which clients are shown now.
func (l *Listener) Fingerprint() identity.Fingerprint {
	if l.signsItself() {
		return l.options.Key.Fingerprint()
	}
	return identity.FingerprintOf(l.certificate().Leaf)
}

// BrowserHashes returns the hashes by which a browser is to know the host's
// certificate. There are none if it is to ask an authority, or is not let in.
func (l *Listener) BrowserHashes() ([]identity.CertificateHash, error) {
	if l.web == nil || !l.signsItself() {
		return nil, nil
	}
	return l.options.Key.Hashes()
}
