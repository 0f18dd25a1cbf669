package metrics

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/host"
)

func TestEachFigureIsServedUnderItsName(t *testing.T) {
	server := NewServer(Source{DroppedLogLines: func() int64 { return 6 }, Stats: func() host.Stats {
		return host.Stats{
			Clients: 5, Rooms: 3, Matches: 2, Ticks: host.Histogram{Count: 90, Sum: time.Second / 4, Within: map[time.Duration]int64{time.Millisecond: 80}},
			BytesSent: 700, BytesReceived: 600, LateOrders: 7, Panics: 1, Refusals: map[host.Cause]int64{"full": 4},
		}
	}})
	response := httptest.NewRecorder()
	server.Handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	for _, want := range []string{
		"clients 5", "rooms 3", "matches 2", "ticks_total 90", "late_orders_total 7", "match_panics_total 1", "log_lines_dropped_total 6",
		`tick_seconds_bucket{le="0.001"} 80`, "tick_seconds_sum 0.25", "tick_seconds_count 90",
		`bytes_total{direction="sent"} 700`, `bytes_total{direction="received"} 600`, `refusals_total{cause="full"} 4`,
	} {
		if !strings.Contains(response.Body.String(), "\nheadstart_"+want+"\n") {
			t.Errorf("no line is headstart_%s", want)
		}
	}
}

func fleetServer(fault error) *http.Server {
	return NewServer(Source{
		DroppedLogLines: func() int64 { return 0 }, Fault: func() error { return nil }, Draining: func() bool { return false },
		Stats: func() host.Stats {
			return host.Stats{Refusals: map[host.Cause]int64{"full": 0}, Fleet: &host.FleetStats{
				Hosts: 3, Fault: fault, Unstored: 1500 * time.Millisecond, Stored: 40, StoredBytes: 9000, Failures: 2, Moves: 4, Arrivals: 5, Takeovers: 6, Fenced: 7,
				Delay: host.Histogram{Count: 40, Sum: time.Second, Within: map[time.Duration]int64{time.Millisecond: 8}},
			}}
		},
	})
}

func get(server *http.Server, route string) (int, string) {
	response := httptest.NewRecorder()
	server.Handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, route, nil))
	return response.Code, response.Body.String()
}

func TestEachFigureOfAFleetIsServedUnderItsName(t *testing.T) {
	_, body := get(fleetServer(nil), "/metrics")
	for _, want := range []string{
		"hosts 3", "store_up 1", "unstored_seconds 1.5", "stored_states_total 40", "stored_bytes_total 9000", "store_failures_total 2",
		`store_seconds_bucket{le="0.001"} 8`, "store_seconds_sum 1", "moves_total 4", "arrivals_total 5", "takeovers_total 6", "fenced_total 7",
	} {
		if !strings.Contains(body, "\nheadstart_"+want+"\n") {
			t.Errorf("no line is headstart_%s", want)
		}
	}
}

func TestAHostWhoseStoreFailsIsHealthyButNotReady(t *testing.T) {
	failing := fleetServer(errors.New("NATS is full"))
	if code, body := get(failing, "/readyz"); code != http.StatusServiceUnavailable || !strings.Contains(body, "NATS is full") {
		t.Errorf("/readyz: %d, %q", code, body)
	}
	if code, _ := get(failing, "/healthz"); code != http.StatusOK {
		t.Errorf("/healthz: %d", code)
	}
	if _, body := get(failing, "/metrics"); !strings.Contains(body, "\nheadstart_store_up 0\n") {
		t.Error("the metrics do not say that the store is down")
	}
	if code, _ := get(fleetServer(nil), "/readyz"); code != http.StatusOK {
		t.Errorf("/readyz with a sound store: %d", code)
	}
}
