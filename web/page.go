// Package web is Headstart's page: the files that load the game in a browser.
package web

import (
	"embed"
	"io/fs"
)

// Build is how the page is made from a checkout.
const Build = "scripts/build-web bin/web"

// In a checkout this holds only a note. scripts/release lays the page over it.
//
//go:embed built
var built embed.FS

// Built returns the page that is built into this program, or nil if it has none.
func Built() fs.FS {
	page, _ := fs.Sub(built, "built") // it fails only for a name that is not valid
	if _, err := fs.Stat(page, "index.html"); err != nil {
		return nil
	}
	return page
}
