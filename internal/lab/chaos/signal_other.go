//go:build !unix

package chaos

import "os"

// There are no such signals here.
var freeze, thaw os.Signal
