//go:build !js

package headstart

import (
	"go/parser"
	"go/token"
	"io/fs"
	"strconv"
	"strings"
	"testing"
)

func TestAllThatTheSharedSourceImportsIsSharedToo(t *testing.T) {
	imports := 0
	err := fs.WalkDir(shared, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "game/online/") {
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
