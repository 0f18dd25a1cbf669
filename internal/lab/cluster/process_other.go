//go:build !linux

package cluster

import "syscall"

// apart leaves a process with this one's terminal, since nothing else here would end it if this one were killed.
func apart() *syscall.SysProcAttr { return nil }
