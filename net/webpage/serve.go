package webpage

import (
	"bytes"
	"net/http"
	"strconv"
	"strings"
	"time"
)

func (page files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if name == "/" {
		name += indexFile
	}
	f, ok := page[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header, chosen := w.Header(), f.bodyFor(r)
	if chosen.coding != "" {
		header.Set("Content-Encoding", chosen.coding)
		header.Set("X-Uncompressed-Length", strconv.Itoa(len(f.plain.bytes))) // a loading bar counts the bytes after unpacking
		header.Set("Content-Length", strconv.Itoa(len(chosen.bytes)))
	}
	header.Set("Content-Type", f.mediaType)
	header.Set("ETag", chosen.etag)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache") // kept, but checked each time: the game must match its host
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(chosen.bytes))
}

// bodyFor returns the smallest body that a request accepts. A range is of the plain file.
func (f *file) bodyFor(r *http.Request) body {
	for _, packed := range f.packed {
		if r.Header.Get("Range") == "" && accepts(r.Header.Get("Accept-Encoding"), packed.coding) {
			return packed
		}
	}
	return f.plain
}

// accepts reads an Accept-Encoding header, such as "gzip, br;q=0".
func accepts(header, coding string) bool {
	for item := range strings.SplitSeq(strings.ToLower(header), ",") {
		name, weight, weighted := strings.Cut(item, ";")
		if strings.TrimSpace(name) == coding {
			q, _ := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return !weighted || q > 0
		}
	}
	return false
}
