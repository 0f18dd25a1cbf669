package identity

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"

	"example.com/headstart/net/fault"
)

const (
	maxKeyFile = 16 << 10 // bytes; a key takes about 240
	pemType    = "PRIVATE KEY"
)

// ErrKeyNotSaved matches the error of a host that has no key yet, and cannot store one.
var ErrKeyNotSaved = fault.Errorf("identity.key_not_saved", "cannot create the host key")

// LoadOrCreateKey returns the key stored at path as PEM PKCS #8, first making
// the file and its folder if need be. Hosts that start together all get the
// same key. A file that exists is never overwritten, even if it is broken.
func LoadOrCreateKey(path string) (*Key, error) {
	key, err := loadKey(path)
	if missing(err) {
		if err := createKey(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return nil, fault.Errorf("identity.key_not_saved_at", "%w %s: %w; make sure that its folder can be written to, and has room", ErrKeyNotSaved, path, err)
		}
		key, err = loadKey(path) // ours, or that of a host which got there first
	}
	if err != nil {
		return nil, fault.Errorf("identity.key_unusable", "cannot use the host key %s: %w; restore the file, or move it away to get a new key, "+
			"which players who have joined before will be warned about", path, err)
	}
	return key, nil
}

func loadKey(path string) (*Key, error) {
	text, err := readFile(path, maxKeyFile)
	if err != nil {
		return nil, err
	}
	block, _ := pem.Decode(bytes.TrimPrefix(text, []byte("\uFEFF")))
	if block == nil || block.Type != pemType {
		return nil, fault.Errorf("identity.not_pem", "expected a PEM block of type %q", pemType)
	}
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	if err != nil {
		return nil, fault.Errorf("identity.key_damaged", "the key is damaged, or is not PKCS #8") // the parser's own words are an ASN.1 dump
	}
	private, ok := parsed.(*ecdsa.PrivateKey)
	if !ok || private.Curve != elliptic.P256() {
		return nil, fault.Errorf("identity.key_kind", "the key is not ECDSA P-256")
	}
	return keyFrom(private)
}

// createKey stores a new key, or fails with fs.ErrExist if path is taken.
func createKey(path string) error {
	key, err := NewKey()
	if err != nil {
		return err
	}
	der, err := x509.MarshalPKCS8PrivateKey(key.private)
	if err != nil {
		return err
	}
	return publish(path, pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: der}))
}

// publish makes a file appear whole or not at all. It links a finished file
// into place, because a rename would replace a rival's file and a link cannot.
func publish(path string, text []byte) error {
	temp, err := writeTemp(path, text)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	if err := os.Link(temp, path); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}

	// FAT and some shared folders have no links. There is still one winner
	// here, though a rival may catch the file empty and have to start again.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, fileMode)
	if err != nil {
		return err
	}
	if err := writeAndClose(file, text); err != nil {
		return errors.Join(err, os.Remove(path)) // half a key would stop every later start
	}
	return nil
}
