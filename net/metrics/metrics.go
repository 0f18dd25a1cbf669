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
	return s.healthy()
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

func (c collector) Collect(out chan<- prometheus.Metric) {
	gauge := func(name, help string, n int) {
		out <- prometheus.MustNewConstMetric(describe(name, help), prometheus.GaugeValue, float64(n))
	}
	counter := func(d *prometheus.Desc, n int64, labels ...string) {
		out <- prometheus.MustNewConstMetric(d, prometheus.CounterValue, float64(n), labels...)
	}
	s := c.Stats()
	gauge("clients", "Clients that are connected.", s.Clients)
	gauge("rooms", "Rooms that are open.", s.Rooms)
	gauge("matches", "Matches that are being played.", s.Matches)
	counter(describe("ticks_total", "Steps taken, over all matches."), s.Ticks.Count)
	counter(describe("late_orders_total", "Predicted orders that arrived after their tick."), s.LateOrders)
	counter(describe("match_panics_total", "Matches ended by a fault in the host."), s.Panics)
	counter(describe("log_lines_dropped_total", "Lines of the log that standard error did not take."), c.DroppedLogLines())
	bytes := describe("bytes_total", "UDP payload.", "direction")
	counter(bytes, s.BytesSent, "sent")
	counter(bytes, s.BytesReceived, "received")
	for cause, n := range s.Refusals {
		counter(describe("refusals_total", "Connections and requests that were refused.", "cause"), n, string(cause))
	}
	tickTime := describe("tick_seconds", "Time taken by a step and its snapshots.")
	buckets := map[float64]uint64{}
	for bound, n := range s.Ticks.Within {
		buckets[bound.Seconds()] = uint64(n)
	}
	out <- prometheus.MustNewConstHistogram(tickTime, uint64(s.Ticks.Count), s.Ticks.Sum.Seconds(), buckets)
}
