package identity

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// tokenLife is longer than any match for which a seat is kept.
const tokenLife = time.Hour

// tokenFile matches the name of a file that is ours to read and to clear out.
var tokenFile = regexp.MustCompile(`^([0-9a-f]{16}-)([0-9a-f]+)$`)

// Tokens is a client's memory of its seats. Each is an empty file, named for the
// host and the token, so several clients can share the folder without a lock.
//
// It is only a convenience: a client whose folder cannot be read or written plays
// on, and is just not offered its seat after a restart. So no method fails.
type Tokens struct{ dir string }

// NewTokens returns the memory kept in a folder. With none, it remembers nothing.
func NewTokens(dir string) Tokens { return Tokens{dir} }

func tokenPrefix(address string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(address)))
	return hex.EncodeToString(sum[:8]) + "-"
}

// For returns the newest tokens for a host, up to a number, and clears out any that have expired.
func (t Tokens) For(address string, most int) []string {
	type dated struct {
		token string
		at    time.Time
	}
	var found []dated
	entries, _ := os.ReadDir(t.dir)
	for _, entry := range entries {
		info, err := entry.Info()
		name := tokenFile.FindStringSubmatch(entry.Name())
		if err != nil || name == nil || info.Size() > 0 || !info.Mode().IsRegular() {
			continue
		}
		if time.Since(info.ModTime()) > tokenLife {
			_ = os.Remove(filepath.Join(t.dir, entry.Name()))
		} else if token, err := hex.DecodeString(name[2]); name[1] == tokenPrefix(address) && err == nil {
			found = append(found, dated{string(token), info.ModTime()})
		}
	}
	slices.SortFunc(found, func(a, b dated) int { return b.at.Compare(a.at) })
	var tokens []string
	for _, f := range found[:min(len(found), most)] {
		tokens = append(tokens, f.token)
	}
	return tokens
}

// Forget forgets every token for a host.
func (t Tokens) Forget(address string) {
	for _, token := range t.For(address, math.MaxInt) {
		t.Replace(address, token, "")
	}
}

// Replace forgets one token for a host and remembers another. Either may be empty,
// and if they are the same its life begins again.
func (t Tokens) Replace(address, old, token string) {
	// A token is the host's text, so it is never a file's name as it stands.
	path := func(token string) string {
		return filepath.Join(t.dir, tokenPrefix(address)+hex.EncodeToString([]byte(token)))
	}
	if t.dir != "" && old != "" {
		_ = os.Remove(path(old))
	}
	if t.dir != "" && token != "" && os.MkdirAll(t.dir, folderMode) == nil {
		_ = os.WriteFile(path(token), nil, fileMode)
	}
}
