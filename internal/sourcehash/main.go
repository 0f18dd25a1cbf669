// Sourcehash prints the hash that the handshake compares, for scripts/build-web to build into the page.
package main

import (
	"fmt"

	"example.com/headstart"
)

func main() { fmt.Println(headstart.Version()) }
