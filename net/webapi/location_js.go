package webapi

import (
	"cmp"
	"syscall/js"
)

// Server returns the host and port that the page came from.
func Server() string {
	usual := "80"
	if location("protocol") == "https:" {
		usual = "443"
	}
	return location("hostname") + ":" + cmp.Or(location("port"), usual)
}

// Query returns the end of the page's address, from its question mark or its hash, if it has either.
func Query() string { return location("search") + location("hash") }

// Folder returns the URL against which the page's own links are resolved.
func Folder() string {
	return js.Global().Get("URL").New(".", js.Global().Get("document").Get("baseURI")).Get("href").String()
}

// DropFragment takes the hash, and what follows it, off the page's address.
func DropFragment() {
	js.Global().Get("history").Call("replaceState", nil, "", location("pathname")+location("search"))
}

func location(part string) string { return js.Global().Get("location").Get(part).String() }
