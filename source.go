// Package headstart identifies the source that a host and its clients must share.
package headstart

import (
	"crypto/sha256"
	"embed"
	"encoding/binary"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// shared is the rules, the messages and their coding, with all of this module that they import.
//
//go:embed game/*.go game/internal assets/*.go predict/*.go
//go:embed net/internal/wire/*.go net/internal/snapshot/*.go net/internal/bitio/*.go net/replicate/*.go
//go:embed net/lobby/code.go net/lobby/room.go net/lobby/rules.go net/lobby/setup.go net/lobby/text.go
//go:embed net/internal/transport/frame.go net/internal/transport/closing.go
var shared embed.FS

// Protocol returns a number that differs between any two builds whose rules or
// messages do. It is a hash of their source, so nobody has to remember to change it,
// and it is the same on every platform.
func Protocol() int64 { return protocol() }

var protocol = sync.OnceValue(func() int64 { return digest(shared) })

// digest hashes the Go files in a tree, but for tests. The result is positive.
func digest(tree fs.FS) int64 {
	sum := sha256.New()
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(tree, name)
		writeTokens(sum, source)
		return err
	})
	if err != nil {
		panic(err) // embedded files can always be read
	}
	return int64(binary.BigEndian.Uint32(sum.Sum(nil))) + 1
}

// writeTokens writes Go source without its comments and spacing, so that neither
// a better comment nor a checkout with CRLF keeps two builds apart.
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
