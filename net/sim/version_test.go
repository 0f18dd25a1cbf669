package sim

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestOnlyAChangeOfCodeChangesTheVersion(t *testing.T) {
	const source = "package game\n\nconst speed = 3 // tiles\n\ntype Order struct {\n\tTo int `msgpack:\"to\"`\n}\n"
	with := func(old, replacement string) fstest.MapFS {
		return fstest.MapFS{"game/unit.go": {Data: []byte(strings.ReplaceAll(source, old, replacement))}}
	}
	and := func(name string) fstest.MapFS {
		tree := with("", "")
		tree[name] = &fstest.MapFile{Data: []byte("package game\n")}
		return tree
	}
	digest := func(tree fs.FS) string {
		version, err := SourceVersion(tree)
		if err != nil {
			t.Fatal(err)
		}
		return version
	}
	for name, c := range map[string]struct {
		tree    fs.FS
		differs bool
	}{
		"a number":      {with("3", "4"), true},
		"a type":        {with("int", "int8"), true},
		"a field's tag": {with(`"to"`, `"at"`), true},
		"a new file":    {and("game/internal/route/way.go"), true},
		"a comment":     {with("tiles", "in tiles"), false},
		"CRLF":          {with("\n", "\r\n"), false},
		"a byte order":  {with("package", "\uFEFFpackage"), false},
		"a test":        {and("game/unit_test.go"), false},
		"a stray file":  {and("game/internal/notes.txt"), false},
	} {
		if differs := digest(c.tree) != digest(with("", "")); differs != c.differs {
			t.Errorf("with %s, the version differs: %t", name, differs)
		}
	}
}
