package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"example.com/headstart/net/certs"
)

// keeper returns what holds the host's certificate, or nil if it shows its own key, which is in keyFile.
func (f *flags) keeper(keyFile string) (keeper *certs.Keeper, err error) {
	switch domain := f.given.Changed("domain"); {
	case (f.cert == "") != (f.key == ""):
		return nil, errors.New("--cert and --key go together")
	case domain && f.cert != "":
		return nil, errors.New("--domain gets its own certificate, so it takes no --cert")
	case !domain && f.given.Changed("acme-directory"):
		return nil, errors.New("--acme-directory needs --domain, the name to get a certificate for")
	case domain:
		options := certs.ACMEOptions{Domain: f.domain, Directory: f.acmeDirectory, Folder: filepath.Join(filepath.Dir(keyFile), "acme"), KeyFile: keyFile}
		if keeper, err = certs.ACME(options); err != nil {
			return nil, fmt.Errorf("--domain and --acme-directory: %w", err)
		}
	case f.cert != "":
		if keeper, err = certs.Files(f.cert, f.key); err != nil {
			return nil, fmt.Errorf("--cert %s and --key %s: %w", f.cert, f.key, err)
		}
	}
	return keeper, nil
}
