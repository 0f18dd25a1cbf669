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
	"os"
	"path"
	"strings"
)

const (
	indexFile = "index.html"
	gameFile  = "game.wasm"
	// maxPage is the most bytes in a page's folder, all of which are held in memory.
	maxPage = 256 << 20
)

// ErrNoPage matches the error for a folder that lacks index.html or game.wasm.
var ErrNoPage = errors.New("the page has to be built first")

// mediaTypes does not ask the system, whose table may lack wasm or, on Windows, be wrong about scripts.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".txt": "text/plain; charset=utf-8",
	".js": "text/javascript; charset=utf-8", ".mjs": "text/javascript; charset=utf-8",
	".wasm": "application/wasm", ".json": "application/json", ".woff2": "font/woff2",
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

func readFiles(dir string) (files, error) {
	for _, name := range []string{indexFile, gameFile} {
		if _, err := os.Stat(path.Join(dir, name)); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("there is no %s in %s: %w", name, dir, ErrNoPage)
		}
	}
	contents, err := readTree(dir)
	if err != nil {
		return nil, err
	}
	page := files{}
	for name, content := range contents {
		if extension := path.Ext(name); extension != ".gz" && extension != ".br" {
			page["/"+name] = newFile(name, content, contents[name+".gz"], contents[name+".br"])
		}
	}
	return page, nil
}

// readTree returns the files under dir, but for hidden ones. A link that leads out of dir is an error.
func readTree(dir string) (map[string][]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	contents, size := map[string][]byte{}, int64(0)
	return contents, fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		info, err := root.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		if size += info.Size(); size > maxPage {
			return fmt.Errorf("it holds over %d MiB: give the page a folder of its own", maxPage>>20)
		}
		contents[name], err = root.ReadFile(name)
		return err
	})
}

// newFile takes the compressed siblings of a file, where it has them, unless they are left from an older build.
func newFile(name string, content, gzipped, brotli []byte) *file {
	f := &file{mediaType: cmp.Or(mediaTypes[strings.ToLower(path.Ext(name))], "application/octet-stream"), plain: newBody("", content)}
	if gzipped != nil && !unzipsTo(gzipped, content) {
		gzipped, brotli = nil, nil // the two are made together
	}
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

func unzipsTo(gzipped, content []byte) bool {
	r, err := gzip.NewReader(bytes.NewReader(gzipped))
	if err != nil {
		return false
	}
	unpacked, err := io.ReadAll(io.LimitReader(r, int64(len(content))+1))
	return err == nil && bytes.Equal(unpacked, content)
}
