package launchtest

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Check ends the test if err is not nil.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// WantMention fails unless text has all the words.
func WantMention(tb testing.TB, text string, words ...string) {
	tb.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			tb.Errorf("%q does not mention %q", text, word)
		}
	}
}

// File writes a temporary file, and returns its path.
func File(tb testing.TB, name, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	Check(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// Entry is a line of a tick log or a frame log.
type Entry struct {
	Tick    int          `json:"tick"`
	Ordered []int        `json:"ordered"`
	Units   [][5]float64 `json:"units"` // id, player, x, y, hull
}

// ReadLog reads a finished log, and fails if it is empty or any line is cut short.
func ReadLog(tb testing.TB, path string) (entries []Entry) {
	tb.Helper()
	text, err := os.ReadFile(path)
	Check(tb, err)
	if !bytes.HasSuffix(text, []byte("\n")) {
		tb.Fatalf("%s does not end with a whole line", path)
	}
	for line := range bytes.Lines(text) {
		var e Entry
		Check(tb, json.Unmarshal(line, &e))
		entries = append(entries, e)
	}
	return entries
}

// AwaitText waits until the file at path holds text.
func AwaitText(tb testing.TB, path, text string) {
	tb.Helper()
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		if held, _ := os.ReadFile(path); bytes.Contains(held, []byte(text)) { // it may not exist yet
			return
		}
	}
	tb.Fatalf("%s never held %q", path, text)
}
