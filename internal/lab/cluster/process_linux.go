package cluster

import "syscall"

// apart keeps the terminal's Ctrl-C from a process, so that [Cluster.Close] chooses the
// order in which they stop. The process dies with this one, even if that is killed.
func apart() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
