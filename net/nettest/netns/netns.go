//go:build linux

// Package netns gives a test a home network of its own, with a router and the internet behind that, made of
// Linux network namespaces. It needs root, iproute2 and nftables. No packet leaves them, and no process outlives the test.
package netns

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// The addresses. The public ones are not those for documentation, which miniupnpd takes for private.
const (
	Own       = "192.168.1.5"
	Neighbour = "192.168.1.6"
	Gateway   = "192.168.1.1"
	Public    = "11.0.0.1"
	Stranger  = "11.0.0.2"
)

// A Machine is a network namespace.
type Machine string

// The test itself runs at Here, which has the address Own.
const (
	Here     Machine = "here"
	NextDoor Machine = "next-door"
	Router   Machine = "router"
	Outside  Machine = "outside"
)

const insideVariable = "NETNS_TEST"

const layout = `
mount -t tmpfs none /run
ip netns attach here $$
for m in next-door router outside; do ip netns add $m; done
for m in here next-door router outside; do ip -n $m link set lo up; done
ip -n router link add lan type bridge mcast_snooping 0
plug() { ip -n router link add $1 type veth peer eth0 netns $2; ip -n router link set $1 up; ip -n $2 link set eth0 up; ip -n $2 address add $3/24 dev eth0; }
plug port1 here ` + Own + `; plug port2 next-door ` + Neighbour + `; plug wan outside ` + Stranger + `
for port in port1 port2; do ip -n router link set $port master lan; done
ip -n router link set lan up
ip -n router address add ` + Gateway + `/24 dev lan
ip -n router address add ` + Public + `/24 dev wan
for m in here next-door; do ip -n $m route add default via ` + Gateway + `; done
ip netns exec router sh -c 'mount -t proc none /proc; echo 1 >/proc/sys/net/ipv4/ip_forward'
`

// Run runs the body of a test in a process of its own, on the machine Here. Tests that use it run in parallel.
func Run(t *testing.T, body func()) {
	t.Helper()
	if os.Getenv(insideVariable) == t.Name() {
		run(t, exec.Command("sh", "-ec", layout))
		body()
		return
	}
	t.Parallel()
	pattern := "^" + strings.ReplaceAll(t.Name(), "/", "$/^") + "$"
	test := exec.Command("unshare", "--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child",
		os.Args[0], "-test.v", "-test.timeout=2m", "-test.run="+pattern)
	test.Env = append(os.Environ(), insideVariable+"="+t.Name())
	if output := run(t, test); !strings.Contains(output, "--- PASS: "+t.Name()+" ") {
		t.Fatalf("it did not run:\n%s", output)
	}
}

func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command.Args[0], err, output)
	}
	return string(output)
}

func (m Machine) command(args []string) *exec.Cmd {
	return exec.Command("ip", append([]string{"netns", "exec", string(m)}, args...)...)
}

// Run runs a program to its end, and returns its output.
func (m Machine) Run(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, m.command(args))
}

// Do calls f, whose sockets are the machine's if it opens them on its own goroutine.
func (m Machine) Do(t *testing.T, f func()) {
	t.Helper()
	done := make(chan error)
	go func() {
		runtime.LockOSThread() // for good, so the thread ends with the goroutine
		namespace, err := os.Open("/run/netns/" + string(m))
		if err == nil {
			defer namespace.Close()
			if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
				f()
			}
		}
		done <- err
	}()
	if err := <-done; err != nil {
		t.Error(err)
	}
}

// A Process is a program that runs until it is stopped, or the test ends.
type Process struct {
	command *exec.Cmd
	mu      sync.Mutex
	output  bytes.Buffer
}

// Start starts a program.
func (m Machine) Start(t *testing.T, args ...string) *Process {
	t.Helper()
	p := &Process{command: m.command(args)}
	p.command.Stdout, p.command.Stderr = p, p
	if err := p.command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if p.Stop(syscall.SIGKILL); t.Failed() {
			t.Logf("%s said:\n%s", args[0], p.Output())
		}
	})
	return p
}

func (p *Process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

// Output returns what it has written so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Await waits for it to write something.
func (p *Process) Await(t *testing.T, words string) {
	t.Helper()
	Await(t, words, func() bool { return strings.Contains(p.Output(), words) })
}

// Stop signals it, and waits for its end.
func (p *Process) Stop(signal syscall.Signal) {
	_, _ = p.command.Process.Signal(signal), p.command.Wait() // it may have been stopped before
}

// Await waits for a condition.
func Await(t *testing.T, what string, met func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !met(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func file(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
