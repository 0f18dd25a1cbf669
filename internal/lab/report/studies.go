package report

import (
	"time"

	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
)

// study is one table and its plot: how some figures change with one quantity.
type study struct {
	name           string // of its files
	title, method  string
	xLabel         string
	quantity, unit string // of what is plotted
	xs             []float64
	// arms make the runs for each x, and columns read them.
	arms    []arm
	columns []column
}

type arm func(x float64) (*draft, knob.Settings)

// column is one figure of one arm. If it has a line's name, it is plotted.
type column struct {
	heading  string
	line     string
	arm      int
	decimals int
	read     reading
}

// A reading's second result is false if the run gave no occasion to measure it.
type reading func(*measure.Figures) (float64, bool)

var studies = []*study{&response, &accuracy, &traffic, &hits}

var response = study{
	name: "response", title: "From the click until the unit moves",
	method: "Median over the orders to eight Darts at rest. No jitter or loss; 60 frames a second.",
	xLabel: "Round trip (ms)", quantity: "Response", unit: "ms", xs: []float64{0, 50, 100, 150, 200, 300, 400},
	arms: []arm{stepping(true), stepping(false)},
	columns: []column{
		{heading: "Prediction on (ms)", line: "Prediction on", read: median(responseMillis)},
		{heading: "Prediction off (ms)", line: "Prediction off", arm: 1, read: median(responseMillis)},
		{heading: "On (frames)", read: median(responseFrames)},
		{heading: "Off (frames)", arm: 1, read: median(responseFrames)},
	},
}

var accuracy = study{
	name: "error", title: "How far from the truth a moving unit is drawn",
	method: "99th percentile, for 96 Darts on the march. 150 ms round trip, 10 ms jitter.",
	xLabel: "Loss each way (%)", quantity: "Error", unit: "tiles", xs: []float64{0, 2, 5, 10, 15, 20, 30},
	arms: []arm{func(loss float64) (*draft, knob.Settings) {
		return armies(96, false), on(link.Conditions{RTT: millis(150), Jitter: millis(10), Loss: link.Share(loss / 100)})
	}},
	columns: []column{
		{heading: "Own units (tiles)", line: "Own, predicted", decimals: 3, read: p99(func(f *measure.Figures) *measure.Spread { return f.OwnError })},
		{heading: "Others (tiles)", line: "Others, interpolated", decimals: 3, read: p99(func(f *measure.Figures) *measure.Spread { return f.RemoteError })},
		{heading: "Others' median age (ms)", read: median(func(f *measure.Figures) *measure.Spread { return f.RemoteAge })},
		{heading: "Late orders", read: count(func(f *measure.Figures) int { return f.LateOrders })},
		{heading: "Hard corrections", read: count(func(f *measure.Figures) int { return f.Corrections.Hard })},
	},
}

var traffic = study{
	name: "bytes", title: "What the host sends to one client",
	method: "UDP payload, QUIC's overhead included. Two armies of Darts, all in sight; 150 ms round trip.",
	xLabel: "Units", quantity: "Down", unit: "kB/s", xs: []float64{16, 96, 200, 400, 600, 800},
	arms: []arm{fielding(false), fielding(true)},
	columns: []column{
		{heading: "March, down (kB/s)", line: "On the march", decimals: 1, read: kilobytes(down)},
		{heading: "Battle, down (kB/s)", line: "In battle", arm: 1, decimals: 1, read: kilobytes(down)},
		{heading: "March, up (kB/s)", decimals: 1, read: kilobytes(up)},
		{heading: "Battle, up (kB/s)", arm: 1, decimals: 1, read: kilobytes(up)},
	},
}

var hits = study{
	name: "hits", title: "Rails that hit the runner they were aimed at",
	method: "Each is aimed at where a runner is drawn, as it crosses 7 tiles away. No jitter or loss.",
	xLabel: "Round trip (ms)", quantity: "Hit rate", unit: "%", xs: []float64{0, 25, 50, 100, 150, 200, 300, 400},
	arms: []arm{shooting(true), shooting(false)},
	columns: []column{
		{heading: "Lag compensation on (%)", line: "Lag compensation on", read: hitRate},
		{heading: "Lag compensation off (%)", line: "Lag compensation off", arm: 1, read: hitRate},
		{heading: "Shots, on", read: count(shots)},
		{heading: "Shots, off", arm: 1, read: count(shots)},
	},
}

func stepping(predicting bool) arm {
	return func(rtt float64) (*draft, knob.Settings) {
		s := on(link.Conditions{RTT: millis(rtt)})
		s.Predicting = predicting
		return steppers(), s
	}
}

func fielding(battle bool) arm {
	return func(units float64) (*draft, knob.Settings) {
		return armies(int(units), battle), on(link.Conditions{RTT: millis(150)})
	}
}

func shooting(lagComp bool) arm {
	return func(rtt float64) (*draft, knob.Settings) {
		s := on(link.Conditions{RTT: millis(rtt)})
		s.Sync.LagComp = lagComp
		return gallery(), s
	}
}

// on returns the default settings, on a link.
func on(conditions link.Conditions) knob.Settings {
	s := knob.Default()
	s.Link = conditions
	return s
}

func millis(n float64) time.Duration { return time.Duration(n * float64(time.Millisecond)) }
