// Package agones tells Agones how a host is, over the REST interface of the sidecar in its pod.
package agones

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"example.com/headstart/net/host"
)

// PortVariable is set by Agones, to the sidecar's port on localhost.
const PortVariable = "AGONES_SDK_HTTP_PORT"

const (
	healthInterval = time.Second
	// pollInterval is between looks at the host, and between tries of a sidecar that is starting.
	pollInterval = 200 * time.Millisecond
	requestLimit = 2 * time.Second
	startLimit   = time.Minute
)

// Sidecar is the Agones SDK server beside this process.
type Sidecar struct {
	url    string
	client http.Client
	log    *slog.Logger
}

// FromEnv returns the sidecar that [PortVariable] names, or nil if the process is not under Agones.
func FromEnv(log *slog.Logger) (*Sidecar, error) {
	port := os.Getenv(PortVariable)
	if port == "" {
		return nil, nil
	}
	if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
		return nil, fmt.Errorf("%s is %q, which is not a port", PortVariable, port)
	}
	return &Sidecar{url: "http://localhost:" + port, client: http.Client{Timeout: requestLimit}, log: log}, nil
}

// Address returns where players reach this game server: its node's address, and the first of
// its ports. It waits up to a minute for the sidecar to start, and for Agones to assign them.
func (s *Sidecar) Address(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	for first := true; ; first = false {
		address, err := s.address(ctx)
		if err == nil {
			return address, nil
		} else if first {
			s.log.Info("waiting for Agones to give this host's address", "cause", err)
		}
		if !sleep(ctx, pollInterval) {
			return "", fmt.Errorf("asking Agones for this host's address: %w", err)
		}
	}
}

func (s *Sidecar) address(ctx context.Context) (string, error) {
	body, err := s.request(ctx, http.MethodGet, "/gameserver", nil)
	if err != nil {
		return "", err
	}
	var server struct {
		Status struct {
			Address string
			Ports   []struct{ Port uint16 }
		}
	}
	if err := json.Unmarshal(body, &server); err != nil {
		return "", fmt.Errorf("/gameserver: %w", err)
	}
	status := server.Status
	if status.Address == "" || len(status.Ports) == 0 {
		return "", errors.New("the game server has no address and port yet")
	}
	return net.JoinHostPort(status.Address, strconv.Itoa(int(status.Ports[0].Port))), nil
}

// Source is the host that is reported on.
type Source struct {
	Stats    func() host.Stats
	Draining func() bool
}

// Report keeps Agones told until shutDown is called, which tells it that too. The host is
// allocated while it has clients or rooms, so that Agones does not scale it away, and ready otherwise.
func (s *Sidecar) Report(source Source) (shutDown func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var reporter sync.WaitGroup
	reporter.Go(func() { s.report(ctx, source) })
	return func() {
		cancel()
		reporter.Wait()
		ctx, cancel := context.WithTimeout(context.Background(), requestLimit)
		defer cancel()
		for err := s.post(ctx, "/shutdown"); err != nil; err = s.post(ctx, "/shutdown") {
			if !sleep(ctx, pollInterval) {
				s.log.Warn("cannot tell Agones that the host has shut down", "cause", err)
				return
			}
		}
	}
}

// report sends a state only when it changes, so a host that a matchmaker has allocated stays so while its players come.
func (s *Sidecar) report(ctx context.Context, source Source) {
	const ready, allocate = "/ready", "/allocate"
	var told string
	var pinged time.Time
	for failing := false; ; {
		stats := source.Stats() // it takes the lobby's lock, so a host that is stuck sends no health
		state := ready
		if told != "" && stats.Clients+stats.Rooms > 0 { // Agones wants a game server to be ready first
			state = allocate
		}
		var stateErr, healthErr error
		if state != told && !source.Draining() {
			if stateErr = s.post(ctx, state); stateErr == nil {
				told = state
			}
		}
		if time.Since(pinged) >= healthInterval {
			if healthErr = s.post(ctx, "/health"); healthErr == nil {
				pinged = time.Now()
			}
		}
		err := cmp.Or(stateErr, healthErr)
		if !sleep(ctx, pollInterval) {
			return
		}
		if err != nil && !failing {
			s.log.Warn("cannot report to Agones, and will keep trying", "cause", err)
		} else if err == nil && failing {
			s.log.Info("Agones is answering")
		}
		failing = err != nil
	}
}

func (s *Sidecar) post(ctx context.Context, path string) error {
	_, err := s.request(ctx, http.MethodPost, path, []byte("{}"))
	return err
}

func (s *Sidecar) request(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", path, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, 1<<20))
}

// sleep says whether ctx lasted that long.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
