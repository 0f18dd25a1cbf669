package client

import "example.com/headstart/net/webapi"

// pageHost returns the address of the host that served the page.
func pageHost() string { return webapi.Server() }

// pageQuery returns the end of the page's own address, from its question mark.
func pageQuery() string { return webapi.Query() }
