// Package browser is what the game needs of the web page round it: its stages, its
// address, its visibility and its sound. It is empty except in WebAssembly.
package browser
