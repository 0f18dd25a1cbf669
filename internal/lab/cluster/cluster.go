// Package cluster runs three NATS nodes and three hosts on loopback, each in a process of its own.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Size is how many nodes there are, and how many hosts.
const Size = 3

const (
	// readyTimeout allows for a few elections on a busy machine.
	readyTimeout = time.Minute
	readyPoll    = 100 * time.Millisecond
	// probeTimeout allows for a load in this process that leaves it little time.
	probeTimeout = 10 * time.Second
)

// Options say what a cluster runs.
type Options struct {
	// Host is the host's program. If it is empty, the go command builds one from the checkout.
	Host string
	// Node is the start of a command line that calls [ServeNode] on the file which is added to it.
	Node []string
	// Logs is an existing folder, in which each process has a file.
	Logs string
	// OnLog, if set, is given each line of a host's log. It is called from several goroutines.
	OnLog func(Entry)
}

// Cluster is the processes, and the folder that has their keys and data.
type Cluster struct {
	Nodes, Hosts []*Process

	dir string
}

// Start returns a cluster whose processes are all ready. Close it afterwards.
func Start(ctx context.Context, options Options) (_ *Cluster, err error) {
	c := new(Cluster)
	if c.dir, err = os.MkdirTemp("", "headstart-fleet-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, c.Close())
		}
	}()
	if options.Host == "" {
		if options.Host, err = buildHost(ctx, c.dir); err != nil {
			return nil, err
		}
	}
	ports, err := freePorts(5 * Size)
	if err != nil {
		return nil, err
	}
	addresses := slices.Collect(slices.Chunk(ports, Size))
	clients, routes, monitors, players, metrics := addresses[0], addresses[1], addresses[2], addresses[3], addresses[4]

	for i := range Size {
		name := fmt.Sprint("nats-", i+1)
		file := filepath.Join(c.dir, name+".conf")
		if err := os.WriteFile(file, nodeConfig(name, filepath.Join(c.dir, name), clients[i], routes[i], monitors[i], routes), 0o600); err != nil {
			return nil, err
		}
		c.Nodes = append(c.Nodes, &Process{
			Name: name, Address: "nats://" + clients[i], Monitor: "http://" + monitors[i] + "/varz", probe: "http://" + monitors[i] + "/healthz",
			args: append(slices.Clone(options.Node), file), log: filepath.Join(options.Logs, name+".log"),
		})
	}
	for i := range Size {
		name := fmt.Sprint("host-", i+1)
		home := filepath.Join(c.dir, name) // which is where each system keeps settings, and so the host's key
		c.Hosts = append(c.Hosts, &Process{
			Name: name, Monitor: "http://" + metrics[i] + "/metrics", probe: "http://" + metrics[i] + "/readyz",
			args: []string{options.Host, "--listen", players[i], "--metrics", metrics[i], "--nats", List(c.Nodes), "--log-format", "json"},
			env:  []string{"XDG_CONFIG_HOME=" + home, "HOME=" + home, "AppData=" + home},
			log:  filepath.Join(options.Logs, name+".log"), onLog: options.OnLog,
		})
	}
	for _, group := range [][]*Process{c.Nodes, c.Hosts} {
		for _, p := range group {
			if err := p.Start(); err != nil {
				return nil, err
			}
		}
		if err := await(ctx, group); err != nil {
			return nil, err
		}
	}
	for _, host := range c.Hosts {
		if host.Address, err = host.joinString(ctx); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func buildHost(ctx context.Context, dir string) (string, error) {
	bin := filepath.Join(dir, "bin")
	build := exec.CommandContext(ctx, "go", "build", "-o", bin+string(filepath.Separator), "example.com/headstart/cmd/host")
	build.Env = append(os.Environ(), "GOTMPDIR="+dir) // so that a build which is cut short leaves nothing
	if output, err := build.CombinedOutput(); ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("cannot build the host, which takes Go and a checkout to run in: %w: %s", err, strings.TrimSpace(string(output)))
	}
	return filepath.Join(bin, "host"), nil
}

// List returns the addresses of some processes, with commas between.
func List(processes []*Process) string {
	var addresses []string
	for _, p := range processes {
		addresses = append(addresses, p.Address)
	}
	return strings.Join(addresses, ",")
}

// All returns the nodes, and then the hosts.
func (c *Cluster) All() []*Process { return slices.Concat(c.Nodes, c.Hosts) }

// Await waits until every process says that it is ready. It fails if one has exited.
func (c *Cluster) Await(ctx context.Context) error { return await(ctx, c.All()) }

func await(ctx context.Context, processes []*Process) error {
	limit := time.Now().Add(readyTimeout)
	for _, p := range processes {
		for !p.ready(ctx) {
			if time.Now().After(limit) {
				return fmt.Errorf("%s is not ready after %v: %s", p.Name, readyTimeout, p.lastWords())
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-p.Exited():
				return fmt.Errorf("%s has exited: %s", p.Name, p.lastWords())
			case <-time.After(readyPoll):
			}
		}
	}
	return nil
}

func (p *Process) ready(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.probe, nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Close stops the hosts, then the nodes, and removes all but the logs.
func (c *Cluster) Close() error {
	for _, group := range [][]*Process{c.Hosts, c.Nodes} {
		var stopping sync.WaitGroup
		for _, p := range group {
			stopping.Go(p.stop)
		}
		stopping.Wait()
	}
	return os.RemoveAll(c.dir)
}
