// Package instrument is what the netcode's overlays remember: ten seconds of
// figures, the trails of units, and one rollback. It draws nothing.
package instrument

import (
	"time"

	"example.com/headstart/net/client"
)

// A [History] covers so many samples, this far apart.
const (
	Samples  = 100
	Interval = 100 * time.Millisecond
)

// rateSamples is how many samples bytes are averaged over. Fewer would show only which ones held a snapshot.
const rateSamples = 10

// Sample is the client's figures over one interval.
type Sample struct {
	RoundTrip, Lead time.Duration
	Age, Buffer     time.Duration // the worst of the interval, which a mean would hide
	Loss            float64       // a share
	Down, Budget    float64       // bytes a second
	Depth           int           // ticks
	// These are counted in the interval.
	Late        int
	Corrections client.Corrections
}

// History is the last samples. The zero value is empty.
type History struct {
	// Recent ends with the newest. Only the last Taken of it are real.
	Recent [Samples]Sample
	Taken  int

	open    Sample
	opened  time.Time
	frames  int
	before  client.Stats // at the end of the last sample
	traffic []traffic    // at the end of each of the last rateSamples, and the one before
}

type traffic struct {
	at    time.Time
	bytes int64
}

// Recount says that the counts have started again, as they do with a new match or
// a new connection. The samples that have been taken stay.
func (h *History) Recount() { h.opened = time.Time{} }

// Add takes in one frame's figures.
func (h *History) Add(s *client.Stats, now time.Time) {
	if h.opened.IsZero() {
		h.opened, h.before, h.traffic = now, *s, append(h.traffic[:0], traffic{now, s.BytesDown})
	}
	if h.frames++; h.frames == 1 {
		h.open = Sample{Age: s.SnapshotAge, Buffer: s.Buffer}
	}
	h.open.Age, h.open.Buffer = max(h.open.Age, s.SnapshotAge), min(h.open.Buffer, s.Buffer)
	h.open.Depth = max(h.open.Depth, int(s.ReplayDepth))
	passed := int(now.Sub(h.opened) / Interval)
	if passed == 0 {
		return
	}

	level, first := h.open, h.traffic[0]
	level.RoundTrip, level.Lead, level.Loss, level.Budget = s.RoundTrip, s.Lead, s.Loss, float64(s.Budget)
	level.Down = float64(s.BytesDown-first.bytes) / now.Sub(first.at).Seconds()
	// A slow frame stands for every interval that it spans, but what it counted happened once.
	for range min(passed, Samples) {
		copy(h.Recent[:], h.Recent[1:])
		h.Recent[Samples-1], h.Taken = level, min(h.Taken+1, Samples)
	}
	newest, was := &h.Recent[Samples-1], h.before.Corrections
	newest.Late = s.LateOrders - h.before.LateOrders
	newest.Corrections = client.Corrections{
		Accepted: s.Corrections.Accepted - was.Accepted, Smooth: s.Corrections.Smooth - was.Smooth, Hard: s.Corrections.Hard - was.Hard,
	}

	h.opened, h.frames, h.before = h.opened.Add(time.Duration(passed)*Interval), 0, *s
	h.traffic = append(h.traffic[max(len(h.traffic)+1-rateSamples, 0):], traffic{now, s.BytesDown})
}
