package metrics

import (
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
