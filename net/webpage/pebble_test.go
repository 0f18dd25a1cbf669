//go:build peers && linux

package webpage

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/certs"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/internal/certtest"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/nettest/netns"
)

type pebble struct {
	*netns.Process
	roots   *x509.CertPool // of what it issues
	options certs.ACMEOptions
}

// startPebble starts an authority whose certificates last so long.
func startPebble(t *testing.T, life time.Duration) *pebble {
	t.Helper()
	useDomain(t)
	ca, dir := certtest.New(t), t.TempDir()
	own := ca.Issue("localhost", -time.Hour, time.Hour)
	t.Setenv("SSL_CERT_FILE", save(t, "root.pem", ca.Root))
	config := save(t, "pebble.json", fmt.Sprintf(`{"pebble": {"listenAddress": "127.0.0.1:14000", "managementListenAddress": "127.0.0.1:15000",
		"certificate": %q, "privateKey": %q, "httpPort": 80, "tlsPort": 443, "certificateValidityPeriod": %d}}`,
		save(t, "chain.pem", own.Chain), save(t, "key.pem", own.Key), life/time.Second))
	p := &pebble{
		Process: netns.Here.Start(t, "env", "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "pebble", "-config", config),
		roots:   x509.NewCertPool(),
		options: certs.ACMEOptions{Domain: domain, Directory: "https://localhost:14000/dir", Folder: dir, KeyFile: filepath.Join(dir, "host.key")},
	}
	awaitPort(t, "127.0.0.1:14000")
	awaitPort(t, "127.0.0.1:15000")
	_, root := fetch(t, nil, "https://localhost:15000/roots/0")
	p.roots.AppendCertsFromPEM([]byte(root))
	return p
}

func (p *pebble) serve(t *testing.T, address string) (keeper *certs.Keeper, log *netns.Process, stop func()) {
	t.Helper()
	keeper, err := certs.ACME(p.options)
	check(t, err)
	log, stop = serve(t, address, Options{HTTPS: keeper}, host.Options{KeyFile: p.options.KeyFile})
	return keeper, log, stop
}

// shown returns the certificate that both the page and the game have, which must be one that Pebble vouches for.
func (p *pebble) shown(t *testing.T) *x509.Certificate {
	t.Helper()
	response, _ := fetch(t, p.roots, "https://"+domain)
	game := webTransport(t, &tls.Config{RootCAs: p.roots}, "https://"+domain, domain+":7777")
	equal(t, "the game has the page's certificate", game.Equal(response.TLS.PeerCertificates[0]), true)
	return game
}

func TestACertificateIsIssuedAndRenewedAndNobodyNotices(t *testing.T) {
	netns.Run(t, func() {
		p := startPebble(t, 12*time.Second)
		keeper, log, _ := p.serve(t, ":443")
		key, err := identity.LoadOrCreateKey(p.options.KeyFile)
		check(t, err)
		joining := client.Options{Address: key.Fingerprint().String() + "@" + domain + ":7777"}
		player, err := client.Dial(t.Context(), counting, joining)
		check(t, err)
		defer player.Close()

		log.Await(t, "new certificate")
		first := p.shown(t)
		netns.Await(t, "a renewal", func() bool {
			player.Frame()
			check(t, keeper.Check())
			return strings.Count(log.Output(), "new certificate") > 1
		})
		equal(t, "the new one lasts longer", p.shown(t).NotAfter.After(first.NotAfter), true)
		equal(t, "the player has stayed", player.Err() == nil && strings.Count(log.Output(), "client joined") == 1, true)
		again, err := client.Dial(t.Context(), counting, joining)
		check(t, err)
		again.Close()
	})
}

func TestPort443AloneIsEnoughAndARestartAsksForNothing(t *testing.T) {
	netns.Run(t, func() {
		taken, err := net.Listen("tcp", ":80")
		check(t, err)
		defer taken.Close()
		p := startPebble(t, time.Hour)
		_, log, stop := p.serve(t, ":443")
		log.Await(t, "must reach it on port 443")
		log.Await(t, "new certificate")
		first := p.shown(t)
		stop()

		_, log, stop = p.serve(t, ":443")
		equal(t, "it is the same certificate", p.shown(t).Equal(first), true)
		stop()
		equal(t, "it asked", strings.Contains(log.Output(), "asking"), false)
	})
}

func TestAFailureSaysWhyAndIsTriedAgainAndPort80LeadsToThePage(t *testing.T) {
	netns.Run(t, func() {
		p := startPebble(t, time.Hour)
		netns.Here.Run(t, "nft", "add table inet wall { chain in { type filter hook input priority 0; tcp dport 80 reject with tcp reset; }; }")
		keeper, log, _ := p.serve(t, ":8443")
		netns.Await(t, "the failure", func() bool { return strings.Contains(keeper.Check().Error(), netns.Own) })
		log.Await(t, "check that "+domain+" leads to this machine")

		netns.Here.Run(t, "nft", "delete table inet wall")
		log.Await(t, "new certificate")
		check(t, keeper.Check())
		response, _ := fetch(t, p.roots, "http://"+domain+"/?room=ABC")
		equal(t, "where it leads", response.Request.URL.String(), "https://"+domain+":8443/?room=ABC")
	})
}
