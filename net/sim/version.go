package sim

import (
	"crypto/sha256"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"path"
	"strings"
)

// SourceVersion returns a [Game.Version] that nobody has to remember to change: a hash of the Go files
// in a tree, which a game can embed. Tests, comments and line endings make no difference to it.
func SourceVersion(tree fs.FS) (string, error) {
	sum := sha256.New()
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(tree, name)
		writeTokens(sum, source)
		return err
	})
	return fmt.Sprintf("%.8x", sum.Sum(nil)), err
}

// writeTokens writes Go source without its comments and spacing.
func writeTokens(w io.Writer, source []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if !kind.IsLiteral() {
			text = kind.String()
		}
		fmt.Fprintln(w, text)
	}
}
