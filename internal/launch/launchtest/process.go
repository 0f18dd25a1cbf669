// Package launchtest runs a command as a user would: in a process of its own,
// with real arguments, signals and exit codes.
package launchtest

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	// commandSwitch, in the environment, makes a test binary act as its command.
	commandSwitch = "HEADSTART_TEST_COMMAND"
	// patience only keeps a hung test from hanging for ever.
	patience = time.Minute
)

// Main is the TestMain of a command. The test binary doubles as the command, so
// nothing needs building.
func Main(m *testing.M, command func()) {
	if os.Getenv(commandSwitch) != "" {
		command()
		return
	}
	m.Run()
}

// Command returns the command, not yet started, with a settings folder of its own.
func Command(ctx context.Context, t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	Check(t, err)
	home := t.TempDir()
	cmd := exec.CommandContext(ctx, self, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "NATS_") || strings.HasPrefix(v, "AGONES_") })
	cmd.Env = append(cmd.Env, commandSwitch+"=1", "XDG_CONFIG_HOME="+home, "HOME="+home, "AppData="+home)
	return cmd
}

// Process is a running command.
type Process struct {
	t      *testing.T
	cmd    *exec.Cmd
	stdout *bufio.Reader
	stderr bytes.Buffer
}

// Result is how a command ended. Stdout leaves out what Line has read.
type Result struct {
	Code           int
	Stdout, Stderr string
}

// Start runs the command with a settings folder of its own. It is killed if it outlives the test.
func Start(t *testing.T, args ...string) *Process {
	t.Helper()
	return StartWith(t, func(*exec.Cmd) {}, args...)
}

// StartWith is [Start], but lets adjust change the command first: to send its output elsewhere, say.
func StartWith(t *testing.T, adjust func(*exec.Cmd), args ...string) *Process {
	t.Helper()
	ctx, kill := context.WithTimeout(context.Background(), patience)
	p := &Process{t: t, cmd: Command(ctx, t, args...)}
	p.cmd.Stderr = &p.stderr
	t.Cleanup(func() {
		kill()
		_ = p.cmd.Wait() // it has ended already, or has just been killed
	})
	stdout, err := p.cmd.StdoutPipe()
	Check(t, err)
	p.stdout = bufio.NewReader(stdout)
	adjust(p.cmd)
	Check(t, p.cmd.Start())
	return p
}

// Line waits for the next line of standard output.
func (p *Process) Line() string {
	p.t.Helper()
	line, err := p.stdout.ReadString('\n')
	if err != nil {
		p.t.Fatalf("the command ended without a line: %+v", p.Wait())
	}
	return strings.TrimSuffix(line, "\n")
}

// Signal sends a signal, or skips the test where that cannot be done.
func (p *Process) Signal(signal os.Signal) {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows cannot signal one process")
	}
	Check(p.t, p.cmd.Process.Signal(signal))
}

// Wait waits for the command to end.
func (p *Process) Wait() Result {
	p.t.Helper()
	stdout, err := io.ReadAll(p.stdout)
	Check(p.t, err)
	_ = p.cmd.Wait() // the exit code says the same
	return Result{p.cmd.ProcessState.ExitCode(), string(stdout), p.stderr.String()}
}

// WantFailure waits for the command to exit with code, having written nothing
// but one line on standard error that has all the words.
func (p *Process) WantFailure(code int, words ...string) {
	p.t.Helper()
	r := p.Wait()
	if r.Code != code || r.Stdout != "" || strings.Count(r.Stderr, "\n") != 1 {
		p.t.Errorf("got %+v, want code %d and one message", r, code)
	}
	WantMention(p.t, r.Stderr, words...)
}

// WantSuccess waits for the command to exit with 0.
func (p *Process) WantSuccess() Result {
	p.t.Helper()
	r := p.Wait()
	if r.Code != 0 {
		p.t.Fatalf("got %+v, want code 0", r)
	}
	return r
}
