package transport

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/net/internal/identity"
)

func TestOnlyACertificateThatIsGoodForTheAddressIsVouchedFor(t *testing.T) {
	for name, c := range map[string]struct {
		ip          string
		life        time.Duration
		known, want bool
	}{
		"good":              {"192.0.2.1", time.Hour, true, true},
		"for another host":  {"192.0.2.9", time.Hour, true, false},
		"expired":           {"192.0.2.1", -time.Hour, true, false},
		"unknown authority": {"192.0.2.1", time.Hour, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
				template := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(c.ip)}, NotAfter: time.Now().Add(c.life)}
				der := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
				w := newWorld(t, usualRTT)
				listen(t, ListenOptions{
					Socket:      simnet.NewBlockingSimConn(must(net.ResolveUDPAddr("udp", simulatedHost)), w),
					Certificate: &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key},
				})

				options := w.clientOptions()
				if options.Roots = x509.NewCertPool(); c.known {
					options.Roots.AddCert(must(x509.ParseCertificate(der)))
				}
				vouched := !c.want
				options.Trust = func(_ identity.Fingerprint, v bool) error { vouched = v; return nil }
				if dial(t, options); vouched != c.want {
					t.Errorf("vouched for: %t", vouched)
				}
			})
		})
	}
}
