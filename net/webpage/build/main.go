// Command build makes a game's page, for package webpage to serve. Run it in the
// folder of the game's main package, and name the folder for the page:
//
//	go run example.com/headstart/net/webpage/build page
//
// It writes game.wasm, and the scripts wasm_exec.js and start.js, which run it.
// It also writes a plain index.html, unless there is one already.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var (
	//go:embed index.html
	index string
	//go:embed start.js
	start []byte
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: build FOLDER\n\nIt compiles the main package in the current folder, and makes a page of it in FOLDER.")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "cannot build the page:", err)
		os.Exit(1)
	}
}

func build(dir string) error {
	if name, err := goTool("list", "-f", "{{.Name}}"); err != nil {
		return err
	} else if name != "main" {
		return fmt.Errorf("the current folder has package %s, and a game is a package main", name)
	}
	if _, err := goTool("build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(dir, "game.wasm")); err != nil {
		return err
	}
	// This script must be from the release of Go that compiled the game.
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	support, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	files := map[string][]byte{"wasm_exec.js": support, "start.js": start}
	if _, err := os.Stat(filepath.Join(dir, "index.html")); errors.Is(err, fs.ErrNotExist) {
		here, err := os.Getwd()
		if err != nil {
			return err
		}
		files["index.html"] = []byte(strings.Replace(index, "TITLE", html.EscapeString(filepath.Base(here)), 1))
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// goTool runs the go command for browsers, and returns what it prints.
func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}
