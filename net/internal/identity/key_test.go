package identity

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

const bom = "\ufeff"

// must unwraps the result of a step that only sets a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), fileMode); err != nil {
		t.Fatal(err)
	}
	return path
}

func contents(path string) string { return string(must(os.ReadFile(path))) }

func wantMention(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("error = %v, want one that mentions %q", err, word)
		}
	}
}

func keyText(curve elliptic.Curve) string {
	der := must(x509.MarshalPKCS8PrivateKey(must(ecdsa.GenerateKey(curve, rand.Reader))))
	return string(pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: der}))
}

func TestKeySurvivesARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "host.key")
	first, second := must(LoadOrCreateKey(path)), must(LoadOrCreateKey(path))
	if first.Fingerprint() != second.Fingerprint() || first.ResetKey() != second.ResetKey() {
		t.Error("the second start has another identity")
	}
	if other := must(NewKey()); other.Fingerprint() == first.Fingerprint() || other.ResetKey() == first.ResetKey() {
		t.Error("two keys share an identity")
	}
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("mode = %v, want 0600", mode)
	}
}

func TestHostsStartingTogetherShareOneKey(t *testing.T) {
	folder := t.TempDir()
	keys := make([]*Key, 16)
	var hosts sync.WaitGroup
	for i := range keys {
		hosts.Go(func() { keys[i] = must(LoadOrCreateKey(filepath.Join(folder, "host.key"))) })
	}
	hosts.Wait()
	for i, key := range keys {
		if key.Fingerprint() != keys[0].Fingerprint() {
			t.Errorf("host %d has a key of its own", i)
		}
	}
	if files := must(os.ReadDir(folder)); len(files) != 1 {
		t.Errorf("the folder holds %v, want the key alone", files)
	}
}

func TestKeyFileMayPassThroughAWindowsEditor(t *testing.T) {
	text := keyText(elliptic.P256())
	clean := must(LoadOrCreateKey(fileWith(t, text)))
	edited := must(LoadOrCreateKey(fileWith(t, bom+strings.ReplaceAll(strings.TrimSpace(text), "\n", "\r\n"))))
	if clean.Fingerprint() != edited.Fingerprint() {
		t.Error("the edited file holds another key")
	}
}

func TestBrokenKeyFileIsReportedAndKept(t *testing.T) {
	good := keyText(elliptic.P256())
	for name, text := range map[string]string{
		"empty":       "",
		"cut short":   good[:len(good)/2],
		"not PKCS #8": string(pem.EncodeToMemory(&pem.Block{Type: pemType, Bytes: []byte("junk")})),
		"other curve": keyText(elliptic.P384()),
		"too large":   good + strings.Repeat("\n", maxKeyFile),
	} {
		t.Run(name, func(t *testing.T) {
			path := fileWith(t, text)
			_, err := LoadOrCreateKey(path)
			wantMention(t, err, path, "move it away")
			if contents(path) != text {
				t.Error("the file was changed")
			}
		})
	}
}

func TestFolderInPlaceOfTheKeyIsReported(t *testing.T) {
	path := t.TempDir()
	_, err := LoadOrCreateKey(path)
	wantMention(t, err, path, "not a regular file")
}

func TestCertificateCarriesTheKeyAndIsValidNow(t *testing.T) {
	key := must(NewKey())
	certificate := must(x509.ParseCertificate(must(key.Certificate()).Certificate[0]))
	if got := FingerprintOf(certificate); got != key.Fingerprint() {
		t.Errorf("fingerprint = %v, want %v", got, key.Fingerprint())
	}
	if now := time.Now(); now.Before(certificate.NotBefore) || now.After(certificate.NotAfter) {
		t.Errorf("valid from %v to %v", certificate.NotBefore, certificate.NotAfter)
	}
}

func TestFingerprintIsOneWordThatReadsBack(t *testing.T) {
	want := must(NewKey()).Fingerprint()
	text := want.String()
	if !regexp.MustCompile(`^[a-z2-7]{52}$`).MatchString(text) {
		t.Errorf("text = %q", text)
	}
	for _, good := range []string{text, strings.ToUpper(text)} {
		if got, err := ParseFingerprint(good); err != nil || got != want {
			t.Errorf("ParseFingerprint(%q) = %v, %v", good, got, err)
		}
	}
	for _, bad := range []string{"", text[1:], text + "a", text + "\n", text[:51] + "b", "1" + text[1:]} {
		if _, err := ParseFingerprint(bad); err == nil {
			t.Errorf("ParseFingerprint accepted %q", bad)
		}
	}
}

func FuzzParseFingerprint(f *testing.F) {
	f.Add(Fingerprint{1}.String())
	f.Fuzz(func(t *testing.T, text string) {
		if got, err := ParseFingerprint(text); err == nil && got.String() != strings.ToLower(text) {
			t.Errorf("%q was read as %v", text, got)
		}
	})
}

func FuzzKeyFile(f *testing.F) {
	f.Add([]byte(keyText(elliptic.P256())))
	f.Add([]byte(bom + keyText(elliptic.P384())))
	f.Fuzz(func(t *testing.T, text []byte) {
		path := fileWith(t, string(text))
		if key, err := LoadOrCreateKey(path); err != nil {
			wantMention(t, err, path)
		} else if _, err := key.Certificate(); err != nil {
			t.Errorf("the key loaded but cannot sign: %v", err)
		}
		if !bytes.Equal(must(os.ReadFile(path)), text) {
			t.Error("the file was changed")
		}
	})
}
