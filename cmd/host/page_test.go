package main

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/quic-go/webtransport-go"

	"example.com/headstart/internal/launch/launchtest"
)

func builtPage(t *testing.T) string {
	t.Helper()
	dir := filepath.Dir(launchtest.File(t, "index.html", "<p>Headstart"))
	launchtest.Check(t, os.WriteFile(filepath.Join(dir, "game.wasm"), nil, 0o600))
	return dir
}

// playFrom does as the page at url does, but gives an origin of its choosing. With no roots it goes by the hashes.
func playFrom(t *testing.T, url, origin string, roots *x509.CertPool) error {
	t.Helper()
	security := &tls.Config{RootCAs: roots}
	response, err := (&http.Client{Transport: &http.Transport{TLSClientConfig: security.Clone(), DisableKeepAlives: true}}).Get(url + "join.json")
	launchtest.Check(t, err)
	defer response.Body.Close()
	var join struct {
		Host   string
		Port   int
		Hashes [][]byte
	}
	launchtest.Check(t, json.NewDecoder(response.Body).Decode(&join))
	if security.InsecureSkipVerify = len(join.Hashes) > 0; security.InsecureSkipVerify == (roots != nil) {
		t.Errorf("join.json has %d hashes", len(join.Hashes))
	}

	web := webtransport.Transport{TLSClientConfig: security}
	_, session, err := web.Dial(t.Context(), fmt.Sprintf("https://%s:%d/play", join.Host, join.Port), http.Header{"Origin": {origin}})
	if err != nil {
		return err
	}
	shown := sha256.Sum256(session.SessionState().ConnectionState.TLS.PeerCertificates[0].Raw)
	if roots == nil && [sha256.Size]byte(join.Hashes[0]) != shown && [sha256.Size]byte(join.Hashes[1]) != shown {
		t.Error("the certificate is not in join.json")
	}
	return session.CloseWithError(0, "")
}

func TestThePageAloneMayJoinItsHost(t *testing.T) {
	p, _ := start(t, "--metrics", "127.0.0.1:0", "--http", "127.0.0.1:0", "--web", builtPage(t))
	after(t, p, "metrics on ")
	url := after(t, p, "web on ")
	launchtest.WantMention(t, get(t, url), "Headstart")
	origin := strings.TrimSuffix(url, "/")
	launchtest.Check(t, playFrom(t, url, origin, nil))
	if playFrom(t, url, strings.Replace(origin, "127.0.0.1", "example.com", 1), nil) == nil {
		t.Error("another site's page was let in")
	}
}

// certificateFile returns a file with a new key and its certificate for 127.0.0.1, and roots that vouch for that.
func certificateFile(t *testing.T, life time.Duration) (string, *x509.CertPool) {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	launchtest.Check(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(life)}
	der, certErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, keyErr := x509.MarshalPKCS8PrivateKey(key)
	launchtest.Check(t, errors.Join(certErr, keyErr))
	chain, roots := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), x509.NewCertPool()
	roots.AppendCertsFromPEM(chain)
	return launchtest.File(t, "both.pem", string(chain)+string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))), roots
}

func TestWithACertificateThePageIsHTTPS(t *testing.T) {
	both, roots := certificateFile(t, time.Hour)
	p, _ := start(t, "--http", "127.0.0.1:0", "--web", builtPage(t), "--cert", both, "--key", both)
	origin := "https://" + strings.TrimSuffix(after(t, p, "web on https://"), "/")
	launchtest.Check(t, playFrom(t, origin+"/", origin, roots))
}

func TestABusyPortForThePageExitsWithOne(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	launchtest.Check(t, err)
	defer taken.Close()
	launchtest.Start(t, "--listen", "127.0.0.1:0", "--http", taken.Addr().String(), "--web", builtPage(t)).
		WantFailure(1, "--http", taken.Addr().String())
}
