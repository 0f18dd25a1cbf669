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

// Query returns the end of the page's address, from its question mark, if it has one.
func Query() string { return location("search") }

func location(part string) string { return js.Global().Get("location").Get(part).String() }
