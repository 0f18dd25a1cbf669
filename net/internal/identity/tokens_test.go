package identity

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func wantTokens(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("tokens = %q, want %q", got, want)
	}
}

// age makes every file in a folder older.
func age(t *testing.T, dir string, by time.Duration) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		info, err := os.Stat(file)
		if err == nil {
			err = os.Chtimes(file, time.Time{}, info.ModTime().Add(-by))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestTokensAreKeptByHostNewestFirstUntilTheyExpire(t *testing.T) {
	dir := t.TempDir()
	tokens, stranger := Tokens(dir), filepath.Join(dir, "notes")
	if err := os.WriteFile(stranger, nil, fileMode); err != nil {
		t.Fatal(err)
	}
	tokens.Replace("b:1", "", "elsewhere")
	for _, token := range []string{"renewed", "old", "given up", "new"} {
		age(t, dir, time.Minute)
		tokens.Replace("a:1", "", token)
	}
	tokens.Replace("a:1", "given up", "")
	wantTokens(t, tokens.For("A:1", 8), "new", "old", "renewed")
	wantTokens(t, tokens.For("a:1", 1), "new")

	age(t, dir, tokenLife)
	tokens.Replace("a:1", "renewed", "renewed")
	wantTokens(t, tokens.For("a:1", 8), "renewed")
	if left, _ := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("the folder holds %v, want one token and %s", left, stranger)
	}
}

// A token is a host's text, and anybody may have put a file beside it.
func FuzzTokens(f *testing.F) {
	f.Add("a:1", "../../escape", "0123456789abcdef-abc")
	f.Add("[::1]:7777", "\x00/", "notes")
	f.Fuzz(func(t *testing.T, address, token, stray string) {
		if token == "" || len(token) > 64 {
			t.Skip()
		}
		parent := t.TempDir()
		dir := filepath.Join(parent, "seats")
		tokens := Tokens(dir)
		tokens.Replace(address, "", token)
		_ = os.WriteFile(filepath.Join(dir, filepath.Base(stray)), nil, fileMode) // not every string is a name
		if got := tokens.For(address, 8); !slices.Contains(got, token) {
			t.Errorf("tokens = %q, want %q", got, token)
		}
		if outside, _ := os.ReadDir(parent); len(outside) != 1 {
			t.Errorf("%v was written beside the folder", outside)
		}
	})
}
