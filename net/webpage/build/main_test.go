package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// enter makes the current folder a module with one file.
func enter(t *testing.T, source string) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "go.mod", "module game\n")
	write(t, "game.go", source)
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantPage(t *testing.T, files map[string]string) {
	t.Helper()
	if err := build("page"); err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join("page", name)); !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %q (%v)", name, want, err)
		}
	}
}

func TestAPageIsMadeAndTheGamesOwnIndexIsKept(t *testing.T) {
	enter(t, "package main\nfunc main() {}\n")
	wantPage(t, map[string]string{"game.wasm": "\x00asm", "wasm_exec.js": "globalThis.Go", "start.js": "game.wasm", "index.html": "start.js"})
	write(t, "page/index.html", "my own")
	wantPage(t, map[string]string{"index.html": "my own"})
}

func TestALibraryIsNotAGame(t *testing.T) {
	enter(t, "package rules\n")
	if err := build("page"); err == nil || !strings.Contains(err.Error(), "package rules") {
		t.Errorf("the error is %v", err)
	}
}
