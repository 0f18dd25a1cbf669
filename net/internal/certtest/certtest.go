// Package certtest is a certificate authority for tests.
package certtest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"testing"
	"time"
)

// An Authority signs certificates.
type Authority struct {
	// Root is its own certificate, as PEM.
	Root string

	tb   testing.TB
	root *x509.Certificate
	key  *ecdsa.PrivateKey
}

// A Pair is a chain and its private key, as PEM.
type Pair struct {
	Chain, Key  string
	Certificate *tls.Certificate
}

// New returns an authority that nobody trusts yet.
func New(tb testing.TB) *Authority {
	tb.Helper()
	a := &Authority{tb: tb, root: &x509.Certificate{
		Subject: pkix.Name{CommonName: "a test's authority"}, IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().AddDate(1, 0, 0),
	}}
	a.key = a.newKey()
	a.Root = a.sign(a.root, a.key)
	return a
}

// Issue returns a certificate for a name and a new key, valid from and until so long from now.
func (a *Authority) Issue(name string, from, until time.Duration) Pair {
	key := a.newKey()
	private, err := x509.MarshalPKCS8PrivateKey(key)
	a.check(err)
	leaf := a.sign(&x509.Certificate{DNSNames: []string{name}, NotBefore: time.Now().Add(from), NotAfter: time.Now().Add(until)}, key)
	p := Pair{Chain: leaf + a.Root, Key: string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))}
	certificate, err := tls.X509KeyPair([]byte(p.Chain), []byte(p.Key))
	a.check(err)
	p.Certificate = &certificate
	return p
}

func (a *Authority) newKey() *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	a.check(err)
	return key
}

func (a *Authority) sign(template *x509.Certificate, key *ecdsa.PrivateKey) string {
	der, err := x509.CreateCertificate(rand.Reader, template, a.root, key.Public(), a.key)
	a.check(err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}))
}

func (a *Authority) check(err error) {
	if err != nil {
		a.tb.Fatal(err)
	}
}
