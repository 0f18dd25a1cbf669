package identity

import (
	"crypto/sha256"
	"encoding/hex"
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

// Tokens is a client's memory of its seats, in this folder if it names one. Each is an empty
// file, named for the host and the token, so several clients can share the folder without a lock.
//
// It is only a convenience: a client whose folder cannot be read or written plays
// on, and is just not offered its seat after a restart. So no method fails.
type Tokens string

func tokenPrefix(address string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(address)))
	return hex.EncodeToString(sum[:8]) + "-"
}

// For returns the newest tokens for a host, up to a number, and clears out any that have expired.
func (t Tokens) For(address string, most int) []string {
	var tokens []string
	written := map[string]time.Time{}
	entries, _ := os.ReadDir(string(t))
	for _, entry := range entries {
		info, err := entry.Info()
		name := tokenFile.FindStringSubmatch(entry.Name())
		if err != nil || name == nil || info.Size() > 0 || !info.Mode().IsRegular() {
			continue
		}
		if time.Since(info.ModTime()) > tokenLife {
			_ = os.Remove(filepath.Join(string(t), entry.Name()))
		} else if token, err := hex.DecodeString(name[2]); name[1] == tokenPrefix(address) && err == nil {
			tokens, written[string(token)] = append(tokens, string(token)), info.ModTime()
		}
	}
	slices.SortFunc(tokens, func(a, b string) int { return written[b].Compare(written[a]) })
	return tokens[:min(len(tokens), most)]
}

// Replace forgets one token for a host and remembers another. Either may be empty,
// and if they are the same its life begins again.
func (t Tokens) Replace(address, old, token string) {
	// A token is the host's text, so it is never a file's name as it stands.
	path := func(token string) string {
		return filepath.Join(string(t), tokenPrefix(address)+hex.EncodeToString([]byte(token)))
	}
	if t != "" && old != "" {
		_ = os.Remove(path(old))
	}
	if t != "" && token != "" && os.MkdirAll(string(t), folderMode) == nil {
		_ = os.WriteFile(path(token), nil, fileMode)
	}
}
