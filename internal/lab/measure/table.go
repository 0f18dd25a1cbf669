package measure

import (
	"fmt"
	"io"
	"strings"
)

// absent stands for a figure that the run gave no occasion to measure.
const absent = "-"

// WriteTable writes the figures for a person to read.
func (f *Figures) WriteTable(w io.Writer) error {
	var t table
	t.columns("", "median", "95%", "99%", "most", "samples", "on screen")
	t.spread("round trip, ms", "%.0f", nil, f.Shown.RoundTrip)
	t.spread("response, ms", "%.0f", f.Response, f.Shown.Response)
	t.spread("response, frames", "%.0f", f.ResponseFrames, nil)
	t.spread("own lead, ms", "%.0f", f.Lead, f.Shown.Lead)
	t.spread("remote age, ms", "%.0f", f.RemoteAge, f.Shown.RemoteAge)
	t.spread("own error, tiles", "%.3f", f.OwnError, nil)
	t.spread("remote error, tiles", "%.3f", f.RemoteError, nil)
	t.WriteByte('\n')

	if e := f.FinalError; e != nil && e.AtRest {
		t.line("final error", "%.3f tiles", e.Tiles)
	} else if e != nil {
		t.line("final error", "%.3f tiles, with units still moving", e.Tiles)
	}
	if b := f.Bytes; b != nil {
		t.line("bytes a second", "%d down, %d up", b.Down, b.Up)
	}
	t.line("corrections", "%d accepted, %d smooth, %d hard", f.Corrections.Accepted, f.Corrections.Smooth, f.Corrections.Hard)
	t.line("rollbacks", "%d", f.Rollbacks)
	t.line("late orders", "%d", f.LateOrders)
	t.rails("own Rails", f.Rails)
	t.rails("others' Rails", f.OthersRails)
	if f.WarmUp > 0 {
		t.line("played", "%.1f s, the first %g as warm-up", f.Seconds, f.WarmUp)
	} else {
		t.line("played", "%.1f s, too short to leave out a warm-up", f.Seconds)
	}
	if f.FrameRate > 0 {
		t.line("pace", "%.1f ticks and %.1f frames a second", f.TickRate, f.FrameRate)
	}
	if f.Delay != nil {
		t.delay(f.Delay)
	}
	_, err := io.WriteString(w, t.String())
	return err
}

type table struct{ strings.Builder }

func (t *table) line(label, format string, values ...any) {
	fmt.Fprintf(t, "%-21s%s\n", label, fmt.Sprintf(format, values...))
}

func (t *table) columns(label, median, p95, p99, most, samples, shown string) {
	t.line(label, "%6s%8s%8s%8s%9s%11s", median, p95, p99, most, samples, shown)
}

func (t *table) spread(label, format string, measured, shown *Spread) {
	number := func(value float64) string { return fmt.Sprintf(format, value) }
	estimate := absent
	if shown != nil {
		estimate = number(shown.P50)
	}
	if s := measured; s != nil {
		t.columns(label, number(s.P50), number(s.P95), number(s.P99), number(s.Max), fmt.Sprint(s.Samples), estimate)
	} else {
		t.columns(label, absent, absent, absent, absent, absent, estimate)
	}
}

func (t *table) rails(label string, r Rails) {
	if r.Shots > 0 {
		t.line(label, "%d of %d hit", r.Hits, r.Shots)
	}
}

func (t *table) delay(d *Delay) {
	const barLength = 40 // of the whole
	t.WriteByte('\n')
	t.line("click to answer", "%6.1f ms on average (orders: %d)", d.Whole, d.Orders)
	for _, part := range []struct {
		label  string
		millis float64
	}{
		{"click to packet", d.Click}, {"uplink", d.Uplink}, {"wait for its tick", d.Wait}, {"tick to snapshot", d.Tick},
		{"downlink", d.Downlink}, {"buffer", d.Buffer}, {"frame", d.Frame},
	} {
		bar := strings.Repeat("#", max(int(barLength*part.millis/d.Whole+0.5), 0))
		t.line("  "+part.label, "%s", strings.TrimRight(fmt.Sprintf("%6.1f %s", part.millis, bar), " "))
	}
}
