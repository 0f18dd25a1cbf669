// Package browser is what the game needs of a web page, in Go's terms: promises
// that block, exceptions that are errors, storage, and the page round the game.
// It is empty except in WebAssembly.
package browser
