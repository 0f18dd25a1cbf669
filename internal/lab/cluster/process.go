package cluster

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// stopTimeout is how long a process has to stop by itself when the cluster closes.
const stopTimeout = 3 * time.Second

// Process is a node or a host. Once it has exited it can be started again, with the same ports, key and data.
type Process struct {
	Name string
	// Address is a node's URL or a host's join string, and Monitor is the URL of its figures.
	Address, Monitor string

	args, env  []string
	probe, log string
	onLog      func(Entry)

	mu       sync.Mutex
	process  *os.Process
	exited   chan struct{}
	state    *os.ProcessState
	lastLine string
	join     string
}

// Start starts the process, and does not wait for it to be ready.
func (p *Process) Start() error {
	log, err := os.OpenFile(p.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	cmd := exec.Command(p.args[0], p.args[1:]...)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), p.env...), apart()
	output, err := cmd.StdoutPipe()
	if cmd.Stderr = cmd.Stdout; err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot start %s: %w", p.Name, err), log.Close())
	}
	exited := make(chan struct{})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.process, p.exited = cmd.Process, exited
	go func() {
		defer close(exited)
		defer log.Close()
		p.read(output, log)
		_ = cmd.Wait() // the state says how it ended
		p.mu.Lock()
		defer p.mu.Unlock()
		p.state = cmd.ProcessState
	}()
	return nil
}

// read takes in all that the process writes.
func (p *Process) read(output io.Reader, log io.Writer) {
	for lines := bufio.NewReader(output); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		_, _ = io.WriteString(log, line) // a full disk must not stop the process
		line = strings.TrimSpace(line)
		p.mu.Lock()
		if join, ok := strings.CutPrefix(line, "join with "); ok {
			p.join = join
		}
		p.lastLine = line
		p.mu.Unlock()
		if entry, ok := parseEntry(p.Name, line); ok && p.onLog != nil {
			p.onLog(entry)
		}
	}
}

// joinString waits for a host to print its own.
func (p *Process) joinString(ctx context.Context) (string, error) {
	for {
		p.mu.Lock()
		join := p.join
		p.mu.Unlock()
		if join != "" {
			return join, nil
		}
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-p.Exited():
			return "", fmt.Errorf("%s has exited: %s", p.Name, p.lastWords())
		case <-time.After(readyPoll):
		}
	}
}

// ID returns the process's id, since it was last started.
func (p *Process) ID() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.process.Pid
}

// Signal sends the process one.
func (p *Process) Signal(signal os.Signal) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.process.Signal(signal); err != nil {
		return fmt.Errorf("cannot signal %s: %w", p.Name, err)
	}
	return nil
}

// Exited returns a channel that is closed once the process has, and all its log has been read.
func (p *Process) Exited() <-chan struct{} {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.exited
}

// State returns how the process last exited.
func (p *Process) State() *os.ProcessState {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

func (p *Process) lastWords() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lastLine
}

// stop asks the process to exit, and kills one that is slow to, or is frozen.
func (p *Process) stop() {
	exited := p.Exited()
	if exited == nil {
		return
	}
	if p.Signal(syscall.SIGTERM) == nil { // which Windows does not have
		select {
		case <-exited:
		case <-time.After(stopTimeout):
		}
	}
	_ = p.Signal(os.Kill) // this fails if it has exited
	<-exited
}
