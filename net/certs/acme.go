package certs

import (
	"cmp"
	"context"
	"crypto"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/mholt/acmez/v3"
	"github.com/mholt/acmez/v3/acme"
	"golang.org/x/net/idna"

	"example.com/headstart/net/internal/identity"
)

// LetsEncrypt is the directory of the usual authority.
const LetsEncrypt = "https://acme-v02.api.letsencrypt.org/directory"

const (
	// After a failure the wait is firstRetry, and then three times as long each time. Authorities limit failures by the hour.
	firstRetry, lastRetry = 5 * time.Second, time.Hour
	// clockCheck is how often the calendar is looked at, since a timer stands still while the machine sleeps.
	clockCheck  = time.Minute
	requestTime = 30 * time.Second
	orderTime   = 5 * time.Minute
)

// ACMEOptions say whom to ask for a certificate, and for what.
type ACMEOptions struct {
	// Domain is the host's name. The authority checks it on TCP port 443 or 80: see [Keeper.TLSConfig] and [Keeper.Challenges].
	Domain string
	// Directory is the URL of the authority's, such as [LetsEncrypt]. To ask is to agree to its terms.
	Directory string
	// Folder keeps the account and the certificate, so that a restart asks for neither.
	Folder string
	// KeyFile is the host's own, as in its options. The certificate is for that key,
	// so no join string or remembered key is outdated by the first one, or by a renewal.
	KeyFile string
}

// ACME returns a Keeper that asks an authority for a certificate, and for another when
// a third of its life is left. It reads what is stored, and asks nothing before [Keeper.Keep].
func ACME(o ACMEOptions) (*Keeper, error) {
	domain, err := parseDomain(o.Domain)
	if err != nil {
		return nil, err
	}
	directory, err := url.Parse(o.Directory)
	if err != nil || directory.Scheme != "https" && directory.Scheme != "http" || directory.Hostname() == "" {
		return nil, fmt.Errorf("%.100q is not the URL of an ACME directory, such as %s", o.Directory, LetsEncrypt)
	}
	if o.Folder == "" || o.KeyFile == "" {
		return nil, errors.New("a certificate by ACME needs a Folder and a KeyFile")
	}
	// Each authority has a folder, so that a trial's certificate is never taken for a real one.
	folder := filepath.Join(o.Folder, fmt.Sprintf("%.6x", sha256.Sum256([]byte(o.Directory))))
	a := &authority{directory: o.Directory, file: filepath.Join(folder, domain+".pem"), challenges: &challenges{domain: domain}}
	if a.key, err = signer(o.KeyFile); err != nil {
		return nil, err
	}
	if a.account, err = signer(filepath.Join(folder, "account.key")); err != nil {
		return nil, fmt.Errorf("the ACME account: %w", err)
	}
	chain, err := os.ReadFile(a.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	stored, _ := a.parse(chain) // one that is damaged, or is for another key, is as good as none
	return &Keeper{source: a, challenges: a.challenges, current: stored}, nil
}

// parseDomain returns a name as certificates have it.
func parseDomain(text string) (string, error) {
	name, err := idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true)).ToASCII(strings.TrimSuffix(strings.TrimSpace(text), "."))
	if _, notIP := netip.ParseAddr(name); err != nil || notIP == nil {
		return "", fmt.Errorf("%.100q is not a domain name: write it like play.example.com, with no https:// and no port", text)
	}
	return name, nil
}

func signer(keyFile string) (crypto.Signer, error) {
	key, err := identity.LoadOrCreateKey(keyFile)
	if err != nil {
		return nil, err
	}
	return key.Signer(), nil
}

// An authority is a source that issues certificates by ACME (RFC 8555).
type authority struct {
	directory    string
	file         string // of the chain
	key, account crypto.Signer
	challenges   *challenges

	retry     time.Duration // the wait after the last failure; zero after a success
	restUntil time.Time     // or a clock that is far ahead would have it ask without end
}

func (a *authority) renew(ctx context.Context, log *slog.Logger, current *tls.Certificate) (*tls.Certificate, time.Duration, error) {
	if current != nil {
		due := current.Leaf.NotAfter.Add(-life(current) / 3)
		if wait := max(time.Until(due), time.Until(a.restUntil)); wait > 0 {
			return nil, min(wait, clockCheck), nil
		}
	}
	log.Info("asking for a certificate", "domain", a.challenges.domain, "authority", a.directory)
	chain, err := a.order(ctx)
	var next *tls.Certificate
	if err == nil {
		next, err = a.parse(chain)
	}
	if err != nil {
		a.retry, err = min(max(3*a.retry, firstRetry), lastRetry), a.explain(err)
		if ctx.Err() == nil {
			log.Error("cannot get a certificate", "domain", a.challenges.domain, "cause", err, "retry", a.retry.String())
		}
		return nil, a.retry, err
	}
	a.retry, a.restUntil = 0, time.Now().Add(life(next)/10)
	if err := identity.ReplaceFile(a.file, chain); err != nil {
		log.Warn("the certificate cannot be stored, so a restart will ask for another", "cause", err)
	}
	return next, 0, nil
}

func life(c *tls.Certificate) time.Duration { return c.Leaf.NotAfter.Sub(c.Leaf.NotBefore) }

// order returns a new chain, as PEM.
func (a *authority) order(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, orderTime)
	defer cancel()
	client := acmez.Client{
		Client:           &acme.Client{Directory: a.directory, HTTPClient: &http.Client{Timeout: requestTime}, UserAgent: "headstart"},
		ChallengeSolvers: a.challenges.solvers(),
	}
	// For a key that it knows, an authority returns the account that it has.
	account, err := client.NewAccount(ctx, acme.Account{PrivateKey: a.account, TermsOfServiceAgreed: true})
	if err != nil {
		return nil, err
	}
	chains, err := client.ObtainCertificateForSANs(ctx, account, a.key, []string{a.challenges.domain})
	if err != nil {
		return nil, err
	}
	if len(chains) == 0 {
		return nil, errors.New("the authority sent no certificate")
	}
	return chains[0].ChainPEM, nil
}

// parse returns a chain with the host's key, if it is for that key and the host's name.
func (a *authority) parse(chain []byte) (*tls.Certificate, error) {
	key, err := x509.MarshalPKCS8PrivateKey(a.key)
	if err != nil {
		return nil, err
	}
	certificate, err := pair{string(chain), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))}.parse()
	if err == nil {
		err = certificate.Leaf.VerifyHostname(a.challenges.domain)
	}
	if err != nil {
		return nil, err
	}
	return certificate, nil
}

// explain puts an authority's refusal in its own words, with what the host's owner can do about it.
func (a *authority) explain(err error) error {
	problem, refused := errors.AsType[acme.Problem](err)
	if !refused {
		return err
	}
	said := fmt.Sprintf("the authority says %.400q", cmp.Or(problem.Detail, problem.Type))
	switch problem.Type {
	case acme.ProblemTypeConnection, acme.ProblemTypeDNS, acme.ProblemTypeTLS, acme.ProblemTypeUnauthorized, acme.ProblemTypeIncorrectResponse:
		return fmt.Errorf("%s: check that %s leads to this machine, and that TCP port 443 or 80 reaches this host", said, a.challenges.domain)
	}
	return errors.New(said)
}
