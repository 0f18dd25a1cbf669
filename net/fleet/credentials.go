package fleet

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"
)

// Credentials say who a host is to NATS, and which NATS it trusts. Each may be empty, and
// errors call each by its variable. A user and password, or a token, in a URL come first.
// Files other than NKey are read again for each connection, so they can be renewed in place.
type Credentials struct {
	User, Password string // NATS_USER, NATS_PASSWORD. A user with no password is a token
	Token          string // NATS_TOKEN
	Creds          string // NATS_CREDS: a file with a user's JWT and seed
	NKey           string // NATS_NKEY: a file with a seed
	Cert, Key      string // NATS_CERT, NATS_KEY: PEM files of a client's certificate
	CA             string // NATS_CA: a PEM file of the authorities to trust, in place of the system's
}

// CredentialsFromEnv reads the variables that the nats command reads.
func CredentialsFromEnv() Credentials {
	return Credentials{
		User: os.Getenv("NATS_USER"), Password: os.Getenv("NATS_PASSWORD"), Token: os.Getenv("NATS_TOKEN"),
		Creds: os.Getenv("NATS_CREDS"), NKey: os.Getenv("NATS_NKEY"),
		Cert: os.Getenv("NATS_CERT"), Key: os.Getenv("NATS_KEY"), CA: os.Getenv("NATS_CA"),
	}
}

// options checks every file now, so that a bad one is found even while NATS is down.
func (c Credentials) options() (options []nats.Option, err error) {
	switch {
	case c.Password != "" && c.User == "":
		return nil, errors.New("NATS_PASSWORD needs NATS_USER")
	case (c.Cert == "") != (c.Key == ""):
		return nil, errors.New("NATS_CERT and NATS_KEY go together")
	case c.Password != "":
		options = append(options, nats.UserInfo(c.User, c.Password))
	default:
		options = append(options, nats.Token(cmp.Or(c.Token, c.User)))
	}
	if c.Creds != "" {
		if _, err := readSeed("NATS_CREDS", c.Creds); err != nil {
			return nil, err
		}
		options = append(options, nats.UserCredentials(c.Creds))
	} else if c.NKey != "" {
		pair, err := readSeed("NATS_NKEY", c.NKey)
		if err != nil {
			return nil, err
		}
		public, err := pair.PublicKey()
		if err != nil {
			return nil, err
		}
		options = append(options, nats.Nkey(public, pair.Sign))
	}
	var certificate nats.TLSCertHandler
	var authorities nats.RootCAsHandler
	if c.Cert != "" {
		certificate = c.certificate
	}
	if c.CA != "" {
		authorities = c.authorities
	}
	if certificate == nil && authorities == nil {
		return options, nil
	}
	secure := nats.ClientTLSConfig(certificate, authorities)
	return append(options, secure), secure(new(nats.Options)) // which reads the files
}

func (c Credentials) certificate() (tls.Certificate, error) {
	chain, chainErr := readFile("NATS_CERT", c.Cert)
	key, keyErr := readFile("NATS_KEY", c.Key)
	if err := cmp.Or(chainErr, keyErr); err != nil {
		return tls.Certificate{}, err
	}
	certificate, err := tls.X509KeyPair(chain, key)
	if err != nil {
		err = fmt.Errorf("NATS_CERT and NATS_KEY: %w", err)
	}
	return certificate, err
}

func (c Credentials) authorities() (*x509.CertPool, error) {
	text, err := readFile("NATS_CA", c.CA)
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("NATS_CA: %s holds no PEM certificate", c.CA)
	}
	return pool, nil
}

func readSeed(variable, path string) (nkeys.KeyPair, error) {
	text, err := readFile(variable, path)
	if err != nil {
		return nil, err
	}
	pair, err := nkeys.ParseDecoratedUserNKey(bytes.TrimSpace(bytes.ReplaceAll(text, []byte("\r"), nil)))
	if err != nil {
		return nil, fmt.Errorf("%s: %s holds no user's seed", variable, path)
	}
	return pair, nil
}

// readFile leaves the path out of its error, in case the variable was given the secret itself.
func readFile(variable, path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the file that %s names cannot be read: %w", variable, failed.Err)
	}
	return bytes.ReplaceAll(text, []byte("\uFEFF"), nil), err
}
