package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base32"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
)

// await runs a client's frames until done.
func await(t *testing.T, c *online.Client, what string, done func(*online.View) bool) {
	t.Helper()
	for began := time.Now(); !done(c.Frame()); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("waited in vain for %s: %v, %q", what, c.Err(), c.Lobby().Messages)
		}
	}
}

func playAlone(t *testing.T, c *online.Client) {
	t.Helper()
	c.Lobby().CreateRoom("")
	c.Lobby().SetReady(true)
	await(t, c, "a match", func(v *online.View) bool { return v != nil })
}

// after returns the next line of the output, which must begin with prefix, without it.
func after(t *testing.T, p *launchtest.Process, prefix string) string {
	t.Helper()
	rest, ok := strings.CutPrefix(p.Line(), prefix)
	if !ok {
		t.Fatalf("the line is %q, want one that begins %q", rest, prefix)
	}
	return rest
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	launchtest.Check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if launchtest.Check(t, err); response.StatusCode != http.StatusOK {
		t.Errorf("%s: %s", url, response.Status)
	}
	return string(body)
}

func TestMetricsAndTheLogFollowWhatHappens(t *testing.T) {
	t.Setenv(cli.PasswordVariable, "swordfish")
	p, _ := start(t, "--metrics", "127.0.0.1:0", "--log-format", "json")
	url := after(t, p, "metrics on ")
	options := client.Options{Address: after(t, p, "join with "), Name: `"Ada"`}
	launchtest.WantMention(t, get(t, strings.TrimSuffix(url, "metrics")+"healthz"), "ok")
	launchtest.WantMention(t, get(t, url), "\nheadstart_clients 0\n", "\nheadstart_ticks_total 0\n")

	if _, err := online.Dial(t.Context(), options); !errors.Is(err, client.ErrPassword) {
		t.Errorf("with no password, the error is %v", err)
	}
	options.Password = "swordfish"
	c, err := online.Dial(t.Context(), options)
	launchtest.Check(t, err)
	defer c.Close()
	playAlone(t, c)
	launchtest.WantMention(t, get(t, url), "\nheadstart_clients 1\n", "\nheadstart_matches 1\n", `{cause="password"} 1`)

	p.Signal(syscall.SIGTERM)
	type entry struct{ Msg, Name string }
	var log []entry
	for line := range strings.Lines(p.WantSuccess().Stderr) {
		var e entry
		launchtest.Check(t, json.Unmarshal([]byte(line), &e))
		log = append(log, e)
	}
	if !slices.Contains(log, entry{"client joined", options.Name}) {
		t.Errorf("the log is %q, want the client's joining", log)
	}
}

func TestACertificateIsServedAndItsKeyIsInTheJoinString(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	template := &x509.Certificate{DNSNames: []string{"play.example.com"}}
	certificate, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, privateErr := x509.MarshalPKCS8PrivateKey(key)
	public, publicErr := x509.MarshalPKIXPublicKey(key.Public())
	launchtest.Check(t, errors.Join(certErr, privateErr, publicErr))
	fromWindows := func(kind string, der []byte) string {
		text := string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
		return launchtest.File(t, "file.pem", "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"))
	}

	p, _ := start(t, "--cert", fromWindows("CERTIFICATE", certificate), "--key", fromWindows("PRIVATE KEY", private))
	address, sum := after(t, p, "join with "), sha256.Sum256(public)
	launchtest.WantMention(t, strings.ToUpper(address), base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(sum[:])+"@")
	c, err := online.Dial(t.Context(), client.Options{Address: address})
	launchtest.Check(t, err)
	c.Close()
}

func TestADrainEndsWithTheLastMatchOrAtItsLimit(t *testing.T) {
	for limit, finishes := range map[string]bool{"1h": true, "300ms": false} {
		t.Run(limit, func(t *testing.T) {
			p, address := start(t, "--drain", limit)
			c := join(t, address)
			playAlone(t, c)
			p.Signal(syscall.SIGTERM)
			if finishes {
				await(t, c, "the warning", func(*online.View) bool { return c.Lobby().Heard > 0 })
				c.Resign()
				await(t, c, "the result", func(v *online.View) bool { return v.Status.Result.Over() })
			}
			launchtest.WantMention(t, p.WantSuccess().Stderr, "draining", "room stored")
		})
	}
}
