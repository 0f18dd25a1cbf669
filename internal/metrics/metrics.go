// Package metrics serves a host's figures to Prometheus.
package metrics

import (
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/headstart/net/host"
)

// NewServer returns a server of /metrics and /healthz. stats is called for each request.
func NewServer(stats func() host.Stats) *http.Server {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(stats), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))

	const patience, scrapes = 10 * time.Second, 4
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: scrapes}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		stats() // it takes the lobby's lock, so a host that is stuck does not answer
		fmt.Fprintln(w, "ok")
	})
	return &http.Server{Handler: routes, ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10}
}

var (
	clients  = describe("clients", "Clients that are connected.")
	rooms    = describe("rooms", "Rooms that are open.")
	matches  = describe("matches", "Matches that are being played.")
	ticks    = describe("ticks_total", "Steps taken, over all matches.")
	tickTime = describe("tick_seconds", "Time taken by a step and its snapshots.")
	bytes    = describe("bytes_total", "UDP payload.", "direction")
	late     = describe("late_orders_total", "Predicted orders that arrived after their tick.")
	refusals = describe("refusals_total", "Connections and requests that were refused.", "cause")
	panics   = describe("match_panics_total", "Matches ended by a fault in the host.")
)

func describe(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("headstart_"+name, help, labels, nil)
}

type collector func() host.Stats

func (c collector) Describe(out chan<- *prometheus.Desc) { prometheus.DescribeByCollect(c, out) }

func (c collector) Collect(out chan<- prometheus.Metric) {
	gauge := func(d *prometheus.Desc, n int) {
		out <- prometheus.MustNewConstMetric(d, prometheus.GaugeValue, float64(n))
	}
	counter := func(d *prometheus.Desc, n int64, labels ...string) {
		out <- prometheus.MustNewConstMetric(d, prometheus.CounterValue, float64(n), labels...)
	}
	s := c()
	gauge(clients, s.Clients)
	gauge(rooms, s.Rooms)
	gauge(matches, s.Matches)
	counter(ticks, s.Ticks)
	counter(bytes, s.BytesSent, "sent")
	counter(bytes, s.BytesReceived, "received")
	counter(late, s.LateOrders)
	counter(panics, s.Panics)
	for cause, n := range s.Refusals {
		counter(refusals, n, string(cause))
	}
	buckets := map[float64]uint64{}
	for bound, n := range s.TicksWithin {
		buckets[bound.Seconds()] = uint64(n)
	}
	out <- prometheus.MustNewConstHistogram(tickTime, uint64(s.Ticks), s.TickTime.Seconds(), buckets)
}
