// Package metrics serves a host's figures to Prometheus, and its health to whatever runs it.
package metrics

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/headstart/net/host"
)

// Source is the host that is reported on. Its functions are called for each request.
type Source struct {
	Stats           func() host.Stats
	DroppedLogLines func() int64
	// Fault says what keeps players out until somebody mends it, if anything does.
	Fault    func() error
	Draining func() bool
}

// healthy says why the host needs attention, if it does.
func (s Source) healthy() error {
	s.Stats() // it takes the lobby's lock, so a host that is stuck does not answer
	return s.Fault()
}

// ready says why newcomers should go elsewhere, if they should.
func (s Source) ready() error {
	if s.Draining() {
		return errors.New("the host is draining, and takes no newcomers")
	}
	// A restart would not mend the store, and would lose what is not yet in it, so this is no matter of health.
	if fleet := s.Stats().Fleet; fleet != nil && fleet.Fault != nil {
		return fmt.Errorf("rooms are not being stored: %w", fleet.Fault)
	}
	return s.Fault()
}

func probe(check func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if err := check(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}

// NewServer returns a server of /metrics, /healthz and /readyz.
func NewServer(source Source) *http.Server {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(source), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	const timeout, scrapes = 10 * time.Second, 4
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: scrapes}))
	routes.Handle("GET /healthz", probe(source.healthy))
	routes.Handle("GET /readyz", probe(source.ready))
	return &http.Server{Handler: routes, ReadTimeout: timeout, WriteTimeout: timeout, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10}
}

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("headstart_"+name, help, labels, nil)
}

type collector Source

func (c collector) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(c, out) }

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	s, out := c.Stats(), sink(metrics)
	out.gauge("clients", "Clients that are connected.", float64(s.Clients))
	out.gauge("rooms", "Rooms that are open.", float64(s.Rooms))
	out.gauge("matches", "Matches that are being played.", float64(s.Matches))
	out.counter(describe("ticks_total", "Steps taken, over all matches."), s.Ticks.Count)
	out.counter(describe("late_orders_total", "Predicted orders that arrived after their tick."), s.LateOrders)
	out.counter(describe("match_panics_total", "Matches ended by a fault in the host."), s.Panics)
	out.counter(describe("log_lines_dropped_total", "Lines of the log that standard error did not take."), c.DroppedLogLines())
	bytes := describe("bytes_total", "UDP payload.", "direction")
	out.counter(bytes, s.BytesSent, "sent")
	out.counter(bytes, s.BytesReceived, "received")
	for cause, n := range s.Refusals {
		out.counter(describe("refusals_total", "Connections and requests that were refused.", "cause"), n, string(cause))
	}
	out.histogram("tick_seconds", "Time taken by a step and its snapshots.", s.Ticks)
	if s.Fleet != nil {
		out.fleet(s.Fleet)
	}
}

type sink chan<- prometheus.Metric

func (out sink) fleet(s *host.FleetStats) {
	up := 0.0
	if s.Fault == nil {
		up = 1
	}
	out.gauge("hosts", "Hosts that this one knows to be running, itself included.", float64(s.Hosts))
	out.gauge("store_up", "1 while rooms are being stored in good time, or else 0.", up)
	out.gauge("unstored_seconds", "The most play that a match would lose if the host died now.", s.Unstored.Seconds())
	out.counter(describe("stored_states_total", "States of rooms that were stored."), s.Stored)
	out.counter(describe("stored_bytes_total", "The size of those states."), s.StoredBytes)
	out.counter(describe("store_failures_total", "Writes to the store that failed."), s.Failures)
	out.histogram("store_seconds", "Time taken by a write to the store that succeeded.", s.Delay)
	out.counter(describe("moves_total", "Rooms that this host handed to another."), s.Moves)
	out.counter(describe("arrivals_total", "Rooms that another host handed to this one."), s.Arrivals)
	out.counter(describe("takeovers_total", "Rooms taken from the store, since their host did not answer."), s.Takeovers)
	out.counter(describe("fenced_total", "Rooms that another host took from this one in that way."), s.Fenced)
}

func (out sink) gauge(name, help string, value float64) {
	out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.GaugeValue, value)
}

func (out sink) counter(d *prometheus.Desc, n int64, labels ...string) {
	out <- prometheus.MustNewConstMetric(d, prometheus.CounterValue, float64(n), labels...)
}

func (out sink) histogram(name, help string, h host.Histogram) {
	buckets := map[float64]uint64{}
	for bound, n := range h.Within {
		buckets[bound.Seconds()] = uint64(n)
	}
	out <- prometheus.MustNewConstHistogram(describe(name, help), uint64(h.Count), h.Sum.Seconds(), buckets)
}
