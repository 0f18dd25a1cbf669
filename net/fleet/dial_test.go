package fleet

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

const secret = "hunter2"

// file saves text as an editor on Windows would.
func file(t *testing.T, text []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, []byte("\uFEFF"+strings.ReplaceAll(string(text)+"\n", "\n", "\r\n")), 0o600))
	return path
}

func newKey(t *testing.T, kind nkeys.PrefixByte) (pair nkeys.KeyPair, public string, seed []byte) {
	t.Helper()
	pair, err := nkeys.CreatePair(kind)
	check(t, err)
	public, err = pair.PublicKey()
	check(t, err)
	seed, err = pair.Seed()
	check(t, err)
	return pair, public, seed
}

// operated returns the options of a NATS that goes by JWTs, and a user's file for it.
func operated(t *testing.T) (server.Options, string) {
	t.Helper()
	operator, operatorID, _ := newKey(t, nkeys.PrefixByteOperator)
	account, accountID, _ := newKey(t, nkeys.PrefixByteAccount)
	_, systemID, _ := newKey(t, nkeys.PrefixByteAccount)
	_, userID, seed := newKey(t, nkeys.PrefixByteUser)
	resolver, claims := new(server.MemAccResolver), jwt.NewAccountClaims(accountID)
	claims.Limits.DiskStorage, claims.Limits.Streams = jwt.NoLimit, jwt.NoLimit
	for _, c := range []*jwt.AccountClaims{claims, jwt.NewAccountClaims(systemID)} {
		token, err := c.Encode(operator)
		check(t, err)
		check(t, resolver.Store(c.Subject, token))
	}
	token, err := jwt.NewUserClaims(userID).Encode(account)
	check(t, err)
	creds, err := jwt.FormatUserConfig(token, seed)
	check(t, err)
	return server.Options{TrustedKeys: []string{operatorID}, AccountResolver: resolver, SystemAccount: systemID}, file(t, creds)
}

// selfSigned returns a certificate for loopback that serves as its own authority, and its files.
func selfSigned(t *testing.T) (config *tls.Config, certFile, keyFile string) {
	t.Helper()
	public, key, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: rand.Text()}, IPAddresses: []net.IP{{127, 0, 0, 1}}, NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, key)
	check(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	check(t, err)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	config = &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: x509.NewCertPool()}
	config.ClientCAs.AppendCertsFromPEM(certPEM)
	return config, file(t, certPEM), file(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))
}

func TestCredentialsAreTakenAsNATSToolsTakeThemAndWrongOnesAreRefusedUnquoted(t *testing.T) {
	at := func(o server.Options) string { return serve(t, o).Addr().String() }
	_, nkey, seed := newKey(t, nkeys.PrefixByteUser)
	_, _, otherSeed := newKey(t, nkeys.PrefixByteUser)
	operator, creds := operated(t)
	_, otherCreds := operated(t)
	mutual, cert, key := selfSigned(t)
	_, otherCert, otherKey := selfSigned(t)
	open, down := at(server.Options{}), urlAt(freePort(t))
	password, token := at(server.Options{Username: "ada", Password: secret + ",/"}), at(server.Options{Authorization: secret})
	keyed, signed := at(server.Options{Nkeys: []*server.NkeyUser{{Nkey: nkey}}}), at(operator)
	secure := at(server.Options{TLSConfig: mutual, TLSVerify: true, TLSTimeout: 10})
	bare := run(t, &server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, NoSigs: true}).ClientURL()

	type env map[string]string
	for name, c := range map[string]struct {
		urls    string
		env     env
		refusal string
	}{
		"a password in the URL":  {"nats://ada:" + secret + "%2C%2F@" + password, nil, ""},
		"a password":             {password, env{"USER": "ada", "PASSWORD": secret + ",/"}, ""},
		"a token in the URL":     {"nats://" + secret + "@" + token, nil, ""},
		"a token":                {token, env{"TOKEN": secret}, ""},
		"a token as the user":    {token, env{"USER": secret}, ""},
		"an nkey":                {keyed, env{"NKEY": file(t, seed)}, ""},
		"a JWT":                  {signed, env{"CREDS": creds}, ""},
		"a certificate":          {"tls://" + secure, env{"CA": cert, "CERT": cert, "KEY": key}, ""},
		"a loose list":           {" " + down + ", NATS://" + open + "/ ,", nil, ""},
		"no password":            {password, nil, "credentials"},
		"a wrong password":       {"nats://ada:" + secret + "@" + password + "," + down, nil, "credentials"},
		"a wrong token":          {token, env{"TOKEN": secret + "x"}, "credentials"},
		"a wrong nkey":           {keyed, env{"NKEY": file(t, otherSeed)}, "credentials"},
		"a wrong JWT":            {signed, env{"CREDS": otherCreds}, "credentials"},
		"a wrong authority":      {secure, env{"CA": otherCert, "CERT": cert, "KEY": key}, "certificate"},
		"no certificate":         {secure, env{"CA": cert}, "tls"},
		"a wrong certificate":    {secure, env{"CA": cert, "CERT": otherCert, "KEY": otherKey}, "tls"},
		"TLS to a plain node":    {"tls://" + open, nil, "secure"},
		"no JetStream":           {bare, nil, "--jetstream"},
		"half a certificate":     {down, env{"CERT": cert}, "NATS_KEY"},
		"another's key":          {down, env{"CERT": cert, "KEY": otherKey}, "NATS_KEY"},
		"a key for an authority": {down, env{"CA": key}, "NATS_CA"},
		"a secret for a file":    {down, env{"CREDS": secret}, "NATS_CREDS"},
		"no seed":                {down, env{"NKEY": file(t, []byte(secret))}, "NATS_NKEY"},
		"a password alone":       {down, env{"PASSWORD": secret}, "NATS_USER"},
		"no URL":                 {" , ", nil, "no URL"},
		"another scheme":         {down + ",http://ada:" + secret + "@" + open, nil, "number 2"},
		"a bad port":             {"nats://127.0.0.1:99999", nil, "number 1"},
		"a bare slash":           {"nats://ada:1/" + secret + "@" + open, nil, "%2F"},
		"a bare comma":           {"nats://" + secret + ",x@" + open, nil, "%2C"},
		"a name that cannot be":  {"nats://ada:" + secret + "@a..b", nil, "a..b"},
	} {
		t.Run(name, func(t *testing.T) {
			for variable := range strings.FieldsSeq("USER PASSWORD TOKEN CREDS NKEY CERT KEY CA") {
				t.Setenv("NATS_"+variable, c.env[variable])
			}
			f, err := Connect(t.Context(), game, c.urls, CredentialsFromEnv())
			if c.refusal == "" {
				check(t, err)
				defer f.Close()
				eventually(t, overwrite(f, "room.1"))
			} else if wantError(t, err, c.refusal); strings.Contains(err.Error(), secret) {
				t.Errorf("the error holds the secret: %v", err)
			}
		})
	}
}

func TestAUserThatMayNotUseJetStreamIsToldSo(t *testing.T) {
	t.Parallel()
	only := &server.Permissions{Publish: &server.SubjectPermission{Deny: []string{"$JS.>"}}}
	f := join(t, "ada:x@"+serve(t, server.Options{Users: []*server.User{{Username: "ada", Password: "x", Permissions: only}}}).Addr().String())
	_, _, err := f.Store.Get(within(t, 2*patience), "room.1")
	wantError(t, err, "Permissions Violation")
}

func FuzzURLsAreRefusedOrMeanTheSameWhenWrittenAgain(f *testing.F) {
	f.Add("nats://ada:x%2Cy@a:4222, tls://[::1],b")
	f.Add("nats://ada:x@a,b:1")
	f.Fuzz(func(t *testing.T, list string) {
		nodes, _ := parseURLs(list)
		for _, node := range nodes {
			again, err := parseURLs(format(node))
			if err != nil || len(again) != 1 || again[0].Host != node.Host || again[0].User.String() != node.User.String() {
				t.Errorf("%q is read again as %q, %v", node, again, err)
			}
		}
	})
}
