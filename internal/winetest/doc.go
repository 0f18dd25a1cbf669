// Package winetest plays the Windows builds of the host and the headless client under Wine:
//
//	go test -tags wine ./internal/winetest
//
// It needs wine and GNU ld on PATH.
package winetest
