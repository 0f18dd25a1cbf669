package say_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"example.com/headstart/internal/say"
)

// literal is a string in the source, but for tests.
type literal struct {
	text, file, where string
	// within names the calls that it is inside, the innermost first: "say.Text", or ".Call" for a method.
	within []string
	// call is the one whose first argument it is, or nil.
	call *ast.CallExpr
}

var readSource = sync.OnceValues(func() (all []literal, err error) {
	root, positions := os.DirFS("../.."), token.NewFileSet()
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		isGo, isPage := path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"), path.Dir(name) == "web" && slices.Contains([]string{".js", ".html"}, path.Ext(name))
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case !isGo && !isPage:
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		if isPage {
			for _, id := range regexp.MustCompile(`"(page\.\w+)"`).FindAllStringSubmatch(string(text), -1) {
				all = append(all, literal{text: id[1], file: name, where: name})
			}
			return nil
		}
		file, err := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
		if err == nil {
			all = append(all, literalsOf(file, positions)...)
		}
		return err
	})
	return all, err
})

func source(t *testing.T) []literal {
	t.Helper()
	all, err := readSource()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d strings were found in the source: %v", len(all), err)
	}
	return all
}

func literalsOf(file *ast.File, positions *token.FileSet) (all []literal) {
	ast.PreorderStack(file, nil, func(n ast.Node, outer []ast.Node) bool {
		switch n := n.(type) {
		case *ast.ImportSpec, *ast.Field: // paths and tags
			return false
		case *ast.BasicLit:
			if n.Kind != token.STRING {
				break
			}
			at := positions.Position(n.Pos())
			l := literal{text: constant(n), file: at.Filename, where: at.String()}
			for _, o := range slices.Backward(outer) {
				if _, ok := o.(*ast.FuncLit); ok {
					break
				} else if call, ok := o.(*ast.CallExpr); ok {
					if l.within = append(l.within, nameOf(call.Fun)); len(call.Args) > 0 && call.Args[0] == n {
						l.call = call
					}
				}
			}
			all = append(all, l)
		}
		return true
	})
	return all
}

func nameOf(function ast.Expr) string {
	switch f := function.(type) {
	case *ast.Ident:
		return f.Name
	case *ast.SelectorExpr:
		return nameOf(f.X) + "." + f.Sel.Name
	}
	return ""
}

// constant returns the value of a string, or of a sum of them.
func constant(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(e.Value) // the parser has checked it
		return text
	case *ast.BinaryExpr:
		return constant(e.X) + constant(e.Y)
	}
	return ""
}

// lookUp returns which function the literal is the ID for, if it is given straight to one that takes an ID.
func (l literal) lookUp() (function string, ok bool) {
	if l.call == nil {
		return "", false
	}
	function = l.within[0]
	if path.Dir(l.file) == "internal/say" {
		function = "say." + function
	}
	return function, slices.Contains([]string{"say.Text", "say.Count", "say.Error", "fault.Errorf"}, function)
}

func messagesOf(t *testing.T, l say.Language) map[say.ID]string {
	t.Helper()
	c, err := say.Load(l)
	if err != nil {
		t.Fatal(err)
	}
	return c.Messages
}
