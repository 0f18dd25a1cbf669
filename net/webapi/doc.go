// Package webapi puts a browser's JavaScript APIs into Go's terms: promises that
// block, exceptions that are errors, and storage. It is empty except in WebAssembly.
package webapi
