package webpage

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"

	"example.com/headstart/net/fault"
)

const (
	indexFile = "index.html"
	gameFile  = "game.wasm"
	// maxPage is the most bytes in a page's folder, all of which are held in memory.
	maxPage = 256 << 20
)

// ErrNoPage matches the error for a folder that lacks index.html or game.wasm.
var ErrNoPage = fault.Errorf("webpage.unbuilt", "the page has to be built first")

// mediaTypes does not ask the system, whose table may lack wasm or, on Windows, be wrong about scripts.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".txt": "text/plain; charset=utf-8",
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8",
	".wasm": "application/wasm", ".json": "application/json", ".woff2": "font/woff2", ".otf": "font/otf",
	".svg": "image/svg+xml", ".png": "image/png", ".ico": "image/x-icon",
}

// files are a page, by the path of each. They are read once, so no request touches
// the disk or can name anything else on it, and a build under way is never served.
type files map[string]*file

type file struct {
	mediaType string
	plain     body
	packed    []body // the best first
}

// A body is a file in one content coding.
type body struct {
	coding string // empty for none
	bytes  []byte
	etag   string
}

func newBody(coding string, content []byte) body {
	hash := sha256.Sum256(content)
	return body{coding, content, fmt.Sprintf(`"%x"`, hash[:12])}
}

// readPage returns the page that the options name, for browsers that find it under a base path.
func readPage(o Options, base string) (files, error) {
	tree := o.Files
	if o.Dir != "" {
		root, err := os.OpenRoot(o.Dir) // so that a link which leads out of it is an error
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no %s in %s: %w", indexFile, o.Dir, ErrNoPage)
		} else if err != nil {
			return nil, err
		}
		defer root.Close()
		tree = root.FS()
	}
	if tree == nil {
		return files{"/" + indexFile: newFile(indexFile, unbuilt(o.Build), nil, nil)}, nil
	}
	contents, err := readTree(tree)
	if err != nil {
		return nil, err
	}
	for name, content := range contents { // compressed siblings may be left from an older build
		if gzipped, ok := contents[name+".gz"]; ok && !unzipsTo(gzipped, content) {
			delete(contents, name+".gz")
			delete(contents, name+".br") // the two are made together
		}
	}
	// The game may be there only compressed, which keeps small a program that has it built in.
	if packed, ok := contents[gameFile+".gz"]; ok && contents[gameFile] == nil {
		if contents[gameFile], err = unzip(packed, maxPage); err != nil {
			return nil, fmt.Errorf("%s.gz: %w", gameFile, err)
		}
	}
	for _, name := range []string{indexFile, gameFile} {
		if _, ok := contents[name]; !ok {
			return nil, fmt.Errorf("there is no %s in %s: %w", name, cmp.Or(o.Dir, "the page's files"), ErrNoPage)
		}
	}
	if base != "/" {
		contents[indexFile] = withBase(contents[indexFile], base)
		delete(contents, indexFile+".gz")
		delete(contents, indexFile+".br")
	}
	page := files{}
	for name, content := range contents {
		if extension := path.Ext(name); extension != ".gz" && extension != ".br" {
			page["/"+name] = newFile(name, content, contents[name+".gz"], contents[name+".br"])
		}
	}
	return page, nil
}

// readTree returns the files of a tree, but for hidden ones.
func readTree(tree fs.FS) (map[string][]byte, error) {
	contents, size := map[string][]byte{}, int64(0)
	return contents, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		info, err := fs.Stat(tree, name)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		if size += info.Size(); size > maxPage {
			return fmt.Errorf("it holds over %d MiB: give the page a folder of its own", maxPage>>20)
		}
		contents[name], err = fs.ReadFile(tree, name)
		return err
	})
}

// newFile takes the compressed siblings of a file, where it has them.
func newFile(name string, content, gzipped, brotli []byte) *file {
	f := &file{mediaType: cmp.Or(mediaTypes[strings.ToLower(path.Ext(name))], "application/octet-stream"), plain: newBody("", content)}
	if brotli != nil {
		f.packed = append(f.packed, newBody("br", brotli))
	}
	if gzipped == nil {
		gzipped = zip(content)
	}
	if len(gzipped) < len(content) {
		f.packed = append(f.packed, newBody("gzip", gzipped))
	}
	return f
}

func zip(content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(content) // a Buffer takes everything
	_ = w.Close()
	return packed.Bytes()
}

// unzip fails rather than return more than limit bytes.
func unzip(gzipped []byte, limit int) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(http.MaxBytesReader(nil, r, int64(limit)))
}

func unzipsTo(gzipped, content []byte) bool {
	unpacked, err := unzip(gzipped, len(content))
	return err == nil && bytes.Equal(unpacked, content)
}
