package certs

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"
)

// pollPeriod is how often the files are read. Unlike watching them, that sees through links and mounts that are replaced.
const pollPeriod = 500 * time.Millisecond

// Files reads a certificate chain and its private key from PEM files, and takes up whatever they are renewed to.
// It keeps the old certificate while they are half written or do not match, or if the new one is out of its time.
func Files(chainFile, keyFile string) (*Keeper, error) {
	f := &files{chainFile: chainFile, keyFile: keyFile}
	text, err := f.read()
	if err != nil {
		return nil, err
	}
	certificate, err := text.parse()
	if err != nil {
		return nil, err
	}
	f.taken = text
	return &Keeper{source: f, current: certificate}, nil
}

type files struct {
	chainFile, keyFile string
	taken, seen        pair   // what is in use, and what the last reading found
	complaint          string // the last that was logged
}

// A pair is the text of the two files.
type pair struct{ chain, key string }

func (f *files) read() (pair, error) {
	chain, chainErr := os.ReadFile(f.chainFile)
	key, keyErr := os.ReadFile(f.keyFile)
	mark := []byte("\uFEFF") // which an editor may have added
	return pair{string(bytes.ReplaceAll(chain, mark, nil)), string(bytes.ReplaceAll(key, mark, nil))}, cmp.Or(chainErr, keyErr)
}

func (f *files) renew(_ context.Context, log *slog.Logger, current *tls.Certificate) (next *tls.Certificate, _ time.Duration, err error) {
	text, err := f.read()
	// Two readings must agree, since a chain that is written as far as its leaf looks whole.
	settled := text == f.seen
	if f.seen = text; !settled || text == f.taken {
		f.complaint = ""
		return nil, pollPeriod, nil
	}
	if err == nil {
		next, err = text.parse()
	}
	if err == nil && validityOf(current).check() == nil {
		err = validityOf(next).check()
	}
	if err != nil {
		if f.complaint != err.Error() {
			f.complaint = err.Error()
			log.Warn("the certificate's files have changed and cannot be used, so the old one stays", "file", f.chainFile, "cause", err)
		}
		return nil, pollPeriod, err
	}
	f.taken = text
	return next, 0, nil
}

func (p pair) parse() (*tls.Certificate, error) {
	certificate, err := tls.X509KeyPair([]byte(p.chain), []byte(p.key))
	if err != nil {
		return nil, err
	}
	// The parser passes over a block that it cannot read.
	last := p.chain[strings.LastIndex(p.chain, "-----END"):]
	if strings.Count(p.chain, "-----BEGIN CERTIFICATE") != len(certificate.Certificate) || strings.Contains(last, "\n-") {
		return nil, errors.New("a certificate in the chain is cut short or damaged")
	}
	for _, issuer := range certificate.Certificate[1:] {
		if _, err := x509.ParseCertificate(issuer); err != nil {
			return nil, fmt.Errorf("a certificate in the chain is damaged: %w", err)
		}
	}
	return &certificate, nil
}
