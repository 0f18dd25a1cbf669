package chaos

import (
	"context"
	"fmt"
	"os"
	"syscall"
	"time"

	"example.com/headstart/internal/lab/cluster"
)

// exitTimeout is how long a process may take over a SIGTERM.
const exitTimeout = 30 * time.Second

func (f Fault) victims(c *cluster.Cluster) []*cluster.Process {
	switch f.Kind {
	case KillHost, StopHost, FreezeHost:
		return c.Hosts[f.Target : f.Target+1]
	case Outage:
		return c.Nodes
	default:
		return c.Nodes[f.Target : f.Target+1]
	}
}

func (f Fault) signal() os.Signal {
	switch f.Kind {
	case StopHost, StopNode:
		return syscall.SIGTERM
	case FreezeHost, FreezeNode:
		return freeze
	default:
		return os.Kill
	}
}

// inflict does the harm, and undoes it when its time is up.
func (f Fault) inflict(ctx context.Context, c *cluster.Cluster) error {
	victims, signal := f.victims(c), f.signal()
	for _, p := range victims {
		if err := p.Signal(signal); err != nil {
			return err
		}
	}
	if err := sleep(ctx, f.Lasts); err != nil {
		return err
	}
	for _, p := range victims {
		if signal == freeze {
			return p.Signal(thaw)
		}
		select {
		case <-p.Exited():
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(exitTimeout):
			return fmt.Errorf("%s is still running %v after it was told to stop", p.Name, f.Lasts+exitTimeout)
		}
		if signal == syscall.SIGTERM && !p.State().Success() {
			return fmt.Errorf("%s was told to stop, and ended with %v", p.Name, p.State())
		}
		if err := p.Start(); err != nil {
			return err
		}
	}
	return nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
