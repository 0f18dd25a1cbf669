package certs

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/internal/certtest"
)

// Package webpage tests issue and renewal, against Pebble.

func TestADomainIsReadAsACertificateHasIt(t *testing.T) {
	for text, want := range map[string]string{
		"Play.Example.com.\r\n": "play.example.com", "bücher.example": "xn--bcher-kva.example",
		"": "", "https://a.test": "", "a.test:443": "", "*.a.test": "", "../a": "", "a..test": "", "192.0.2.1": "",
	} {
		if got, err := parseDomain(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q is %q, %v; want %q", text, got, err, want)
		}
	}
}

// refusing returns the options for an authority that refuses everything.
func refusing(t *testing.T) ACMEOptions {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(http.StatusTooManyRequests)
		_, _ = w.Write([]byte(`{"type": "urn:ietf:params:acme:error:rateLimited", "detail": "too many\u001b[2J"}`))
	}))
	t.Cleanup(server.Close)
	dir := t.TempDir()
	return ACMEOptions{Domain: "a.test", Directory: server.URL, Folder: dir, KeyFile: filepath.Join(dir, "host.key")}
}

func TestARefusalIsQuotedAndTriedAgainEverLessOften(t *testing.T) {
	k, err := ACME(refusing(t))
	check(t, err)
	var waits []time.Duration
	for range 8 {
		_, wait, err := k.source.renew(t.Context(), slog.New(slog.DiscardHandler), nil)
		if waits = append(waits, wait/time.Second); err == nil || !strings.Contains(err.Error(), `says "too many\x1b[2J"`) {
			t.Fatalf("the error is %v", err)
		}
	}
	if !slices.Equal(waits, []time.Duration{5, 15, 45, 135, 405, 1215, 3600, 3600}) {
		t.Errorf("the waits are %d s", waits)
	}
}

func TestAStoredCertificateThatIsDamagedOrForAnotherKeyIsNotUsed(t *testing.T) {
	options := refusing(t)
	k, err := ACME(options)
	check(t, err)
	file, issued := k.source.(*authority).file, certtest.New(t).Issue("a.test", 0, day)
	for _, c := range []struct {
		chain, key string
		used       bool
	}{{issued.Chain, "", false}, {issued.Chain[:200], issued.Key, false}, {issued.Chain, issued.Key, true}} {
		if check(t, os.WriteFile(file, []byte(c.chain), 0o600)); c.key != "" {
			check(t, os.WriteFile(options.KeyFile, []byte(c.key), 0o600))
		}
		k, err := ACME(options)
		if check(t, err); (k.Check() == nil) != c.used {
			t.Errorf("the check says %v, want the certificate used: %v", k.Check(), c.used)
		}
	}
}
