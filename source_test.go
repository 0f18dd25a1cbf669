package headstart

import (
	"go/parser"
	"go/token"
	"io/fs"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

func TestOnlyAChangeOfCodeChangesTheProtocol(t *testing.T) {
	const source = "package game\n\nconst speed = 3 // tiles\n\ntype Order struct {\n\tTo int `msgpack:\"to\"`\n}\n"
	with := func(old, replacement string) fstest.MapFS {
		return fstest.MapFS{"game/unit.go": {Data: []byte(strings.ReplaceAll(source, old, replacement))}}
	}
	and := func(name string) fstest.MapFS {
		tree := with("", "")
		tree[name] = &fstest.MapFile{Data: []byte("package game\n")}
		return tree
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
			t.Errorf("with %s, the protocol differs: %t", name, differs)
		}
	}
}

func TestAllThatTheSharedSourceImportsIsSharedToo(t *testing.T) {
	imports := 0
	err := fs.WalkDir(shared, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := shared.ReadFile(name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if dir, ours := strings.CutPrefix(imported, "example.com/headstart/"); ours {
				imports++
				if files, _ := fs.Glob(shared, dir+"/*.go"); len(files) == 0 {
					t.Errorf("%s imports %s: add that to the go:embed lines in source.go", name, dir)
				}
			}
		}
		return err
	})
	if err != nil || imports == 0 {
		t.Errorf("found %d imports: %v", imports, err)
	}
}
