package webpage

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
)

// prologue is what must stay at the start of an HTML file.
var prologue = regexp.MustCompile(`(?is)^\x{FEFF}?(\s|<!--.*?-->)*(<!doctype[^>]*>)?(\s*<html[^>]*>)?(\s*<head(\s[^>]*)?>)?`)

// withBase has an index find its files under a path even at an address that lacks the last
// slash. No redirect could add that, since a proxy that strips the path hides whether it was there.
func withBase(index []byte, base string) []byte {
	at := len(prologue.Find(index))
	return slices.Concat(index[:at], fmt.Appendf(nil, `<base href="%s">`, html.EscapeString((&url.URL{Path: base}).EscapedPath())), index[at:])
}

// unbuilt returns the index of a host that has no page.
func unbuilt(command string) []byte {
	return fmt.Appendf(nil, `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<title>This host has no page</title>
<body style="font: 18px/1.5 system-ui, sans-serif; max-width: 36em; margin: 15vh auto; padding: 0 1em">
<h1>This host has no page</h1>
<p>It is running, and the desktop game can join it at this address.
<p>For browsers to play, its owner must build the page, and start the host again with that folder:
<pre style="white-space: pre-wrap">%s</pre>
`, html.EscapeString(cmp.Or(command, "go run example.com/headstart/net/webpage/build page")))
}
