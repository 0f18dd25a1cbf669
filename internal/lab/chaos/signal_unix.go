//go:build unix

package chaos

import (
	"os"
	"syscall"
)

var freeze, thaw os.Signal = syscall.SIGSTOP, syscall.SIGCONT
