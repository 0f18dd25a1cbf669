package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
)

const day = 24 * time.Hour

// period is from and until so long from now.
type period struct{ from, until time.Duration }

// chainFlags returns the flags for a chain with a certificate for each period, the leaf first.
func chainFlags(t *testing.T, periods ...period) []string {
	t.Helper()
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	private, err := x509.MarshalPKCS8PrivateKey(key)
	var chain []byte
	for _, p := range periods {
		template := &x509.Certificate{NotBefore: time.Now().Add(p.from), NotAfter: time.Now().Add(p.until)}
		der, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
		chain, err = append(chain, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...), errors.Join(err, certErr)
	}
	launchtest.Check(t, err)
	return []string{
		"--cert", launchtest.File(t, "chain.pem", string(chain)),
		"--key", launchtest.File(t, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))),
	}
}

// wantProbe asks for a route beside /metrics, which is to fail with the words or, given none, to succeed.
func wantProbe(t *testing.T, metrics, route, words string) {
	t.Helper()
	response, err := http.Get(strings.TrimSuffix(metrics, "metrics") + route)
	launchtest.Check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	launchtest.Check(t, err)
	want := http.StatusOK
	if words != "" {
		want = http.StatusServiceUnavailable
	}
	if response.StatusCode != want || !strings.Contains(string(body), words) {
		t.Errorf("/%s: %s, %q; want %d and %q", route, response.Status, body, want, words)
	}
}

func TestACertificateOutOfItsTimeFailsTheProbesAndIsWarnedOf(t *testing.T) {
	good, over := period{-day, 60 * day}, period{-2 * day, -day}
	for name, c := range map[string]struct {
		chain          []period
		fault, warning string
	}{
		"good":                  {[]period{good, good}, "", ""},
		"nearly over":           {[]period{{-day, day}}, "", "expires soon"},
		"expired":               {[]period{over}, "expired at", "expired at"},
		"not begun":             {[]period{{day, 60 * day}}, "not valid until", "not valid until"},
		"its issuer's expired":  {[]period{good, over}, "expired at", "expired at"},
		"an old root's expired": {[]period{good, good, over}, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := start(t, append(chainFlags(t, c.chain...), "--metrics", "127.0.0.1:0")...)
			url := after(t, p, "metrics on ")
			wantProbe(t, url, "healthz", c.fault)
			wantProbe(t, url, "readyz", c.fault)
			p.Signal(syscall.SIGTERM)
			if log := p.WantSuccess().Stderr; strings.Contains(log, "WARN") != (c.warning != "") || !strings.Contains(log, c.warning) {
				t.Errorf("the log is %q, want the warning %q", log, c.warning)
			}
		})
	}
}

func TestADrainingHostIsHealthyButNotReady(t *testing.T) {
	p, address := start(t, "--metrics", "127.0.0.1:0", "--drain", "1h")
	url, c := after(t, p, "metrics on "), join(t, address)
	playAlone(t, c)
	wantProbe(t, url, "readyz", "")
	p.Signal(syscall.SIGTERM)
	await(t, c, "the warning", func(*online.View) bool { return c.Lobby().Heard > 0 })
	wantProbe(t, url, "readyz", "draining")
	wantProbe(t, url, "healthz", "")
}

func TestARenewedCertificateIsTakenUpWithNoRestart(t *testing.T) {
	expired, _ := certificateFile(t, -time.Minute)
	p, _ := start(t, "--cert", expired, "--key", expired, "--metrics", "127.0.0.1:0", "--http", "127.0.0.1:0")
	metrics, page, old := after(t, p, "metrics on "), after(t, p, "web on "), after(t, p, "join with ")
	wantProbe(t, metrics, "healthz", "expired at")

	renewed, roots := certificateFile(t, 90*day)
	launchtest.Check(t, os.Rename(renewed, expired))
	address := after(t, p, "join with ")
	c, err := online.Dial(t.Context(), client.Options{Address: address})
	launchtest.Check(t, err)
	c.Close()
	if address == old {
		t.Error("the join string names the old key")
	}
	wantProbe(t, metrics, "healthz", "")
	launchtest.Check(t, playFrom(t, page, strings.TrimSuffix(page, "/"), roots))
}
