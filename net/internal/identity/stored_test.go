package identity

import (
	"os"
	"path/filepath"
	"testing"
)

// The folder was written by the first release, as a client played on a host at
// 127.0.0.1:7777. Users have files like these, and every later version must read them.
func TestTheFilesOfVersion1StillOpen(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/version1")); err != nil {
		t.Fatal(err)
	}
	const address = "127.0.0.1:7777"
	key := must(LoadOrCreateKey(filepath.Join(dir, "host.key"))).Fingerprint()
	if key.String() != "chfj3mlw7vwseuha4mki3cflyglw7rg56ts4357stn3tmjlgih5a" {
		t.Errorf("the host's key has become %v", key)
	}
	wantOnly(t, KnownHosts(filepath.Join(dir, "known_hosts")), address, key)
	wantTokens(t, Tokens(filepath.Join(dir, "seats")).For(address, 8), "X3F4QKVMVSR4N7RSSU3A447LCQ")
}
