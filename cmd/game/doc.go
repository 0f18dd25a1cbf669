// Command game is the Headstart window. Unless it is told to join a host, it runs one of its own.
//
// Built for WebAssembly, it takes its flags from the page's address, and joins the host that served it.
package main
