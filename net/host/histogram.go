package host

import (
	"slices"
	"sync/atomic"
	"time"
)

// Histogram counts how long something has taken.
type Histogram struct {
	Count int64
	Sum   time.Duration
	// Within counts, for each of some durations, the times that it took no longer.
	Within map[time.Duration]int64
}

// stopwatch gathers a Histogram from any number of goroutines.
type stopwatch struct {
	bounds []time.Duration
	counts []atomic.Int64 // one more than bounds
	sum    atomic.Int64
}

func newStopwatch(bounds ...time.Duration) *stopwatch {
	return &stopwatch{bounds: bounds, counts: make([]atomic.Int64, len(bounds)+1)}
}

func (w *stopwatch) add(took time.Duration) {
	i, _ := slices.BinarySearch(w.bounds, took)
	w.counts[i].Add(1)
	w.sum.Add(int64(took))
}

func (w *stopwatch) read() Histogram {
	h := Histogram{Sum: time.Duration(w.sum.Load()), Within: map[time.Duration]int64{}}
	for i := range w.counts {
		if h.Count += w.counts[i].Load(); i < len(w.bounds) {
			h.Within[w.bounds[i]] = h.Count
		}
	}
	return h
}
