package client

import "example.com/headstart/net/webapi"

// pageHost returns the address of the host that served the page.
func pageHost() string { return webapi.Server() }

// pageQuery returns the end of the page's own address, from its question mark or its hash.
func pageQuery() string { return webapi.Query() }

// ownPage returns the URL of the page's folder.
func ownPage() string { return webapi.Folder() }

// forgetPageInvite takes the invite out of the page's address, so that the next try does without.
func forgetPageInvite() { webapi.DropFragment() }
