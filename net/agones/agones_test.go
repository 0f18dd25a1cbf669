package agones

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/host"
)

// standIn answers as Agones's "REST Game Server Client API" says that the sidecar does.
type standIn struct {
	mu     sync.Mutex
	up     bool
	status string
	states []string
	pings  int
}

func (s *standIn) with(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *standIn) RoundTrip(r *http.Request) (*http.Response, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.up {
		return nil, errors.New("connection refused")
	}
	w := httptest.NewRecorder()
	body, err := io.ReadAll(r.Body)
	answer := "{}"
	switch route := r.Method + " " + r.URL.String(); {
	case route == "GET http://localhost:9358/gameserver":
		answer = `{"object_meta": {"name": "local", "generation": "1"}, "status": ` + s.status + "}"
	case err != nil || string(body) != "{}" || r.Header.Get("Content-Type") != "application/json":
		w.WriteHeader(http.StatusBadRequest)
	case route == "POST http://localhost:9358/health":
		s.pings++
	case r.Method == http.MethodPost && slices.Contains([]string{"/ready", "/allocate", "/shutdown"}, r.URL.Path):
		s.states = append(s.states, r.URL.Path[1:])
	default:
		w.WriteHeader(http.StatusNotFound)
	}
	_, err = w.WriteString(answer)
	return w.Result(), err
}

func newStandIn(t *testing.T) (*standIn, *Sidecar) {
	t.Helper()
	t.Setenv(PortVariable, "9358")
	sidecar, err := FromEnv(slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	s := new(standIn)
	sidecar.client.Transport = s
	return s, sidecar
}

func TestAHostIsReadyThenAllocatedWhileInUseAndHealthyUntilItShutsDown(t *testing.T) {
	s, sidecar := newStandIn(t)
	synctest.Test(t, func(t *testing.T) {
		var stats host.Stats
		var draining atomic.Bool
		shutDown := sidecar.Report(Source{Draining: draining.Load, Stats: func() (now host.Stats) {
			s.with(func() { now = stats })
			return now
		}})
		for _, step := range []struct {
			do   func()
			want string
		}{
			{func() {}, ""},
			{func() { s.up = true }, "ready"},
			{func() { stats.Clients = 2 }, "allocate"},
			{func() { stats.Clients, stats.Rooms = 0, 1 }, ""},
			{func() { stats.Rooms = 0 }, "ready"},
			{func() { s.up, stats.Clients = false, 1 }, ""},
			{func() { s.up = true }, "allocate"},
			{func() { draining.Store(true); stats.Clients = 0 }, ""},
		} {
			s.with(func() { s.states, s.pings = nil, 0; step.do() })
			time.Sleep(10*time.Second + time.Millisecond)
			s.with(func() {
				if got := strings.Join(s.states, " "); got != step.want || s.up && (s.pings < 9 || s.pings > 11) {
					t.Errorf("with %+v, Agones was told %q with %d pings in 10 s; want %q", stats, got, s.pings, step.want)
				}
			})
		}
		if shutDown(); !slices.Equal(s.states, []string{"shutdown"}) {
			t.Errorf("at the end, Agones was told %q", s.states)
		}
	})
}

func TestTheAddressIsWaitedForButNotForEver(t *testing.T) {
	s, sidecar := newStandIn(t)
	synctest.Test(t, func(t *testing.T) {
		if _, err := sidecar.Address(t.Context()); err == nil || !strings.Contains(err.Error(), "refused") {
			t.Errorf("with no sidecar, the error is %v", err)
		}
		sidecar.Report(Source{Stats: func() host.Stats { return host.Stats{} }, Draining: func() bool { return false }})()

		go func() {
			for _, status := range []string{`{"state": "Starting", "address": "", "ports": []}`, `{"state": "Scheduled", "address": "2001:db8::7", "ports": [{"name": "default", "port": 7614}]}`} {
				time.Sleep(5 * time.Second)
				s.with(func() { s.up, s.status = true, status })
			}
		}()
		if address, err := sidecar.Address(t.Context()); address != "[2001:db8::7]:7614" {
			t.Errorf("the address is %q, %v", address, err)
		}
	})
}
