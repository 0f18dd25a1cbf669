//go:build !js

package client

// pageHost returns no address: outside a browser, no host has served this program.
func pageHost() string { return "" }

func pageQuery() string { return "" }

func ownPage() string { return "" }

func forgetPageInvite() {}
