package predict

import "time"

// MaxRewind is the furthest that [Allowance.Behind] looks back, however bad the link.
const MaxRewind = time.Second

// Frames says what a client was drawing: a share of the way between two samples.
type Frames struct {
	From, To Tick
	Share    float64
}

// Moment returns the time that f shows.
func (f Frames) Moment() Moment {
	if !(f.Share > 0) { // written so as to catch NaN, since a client may send anything
		return Moment(f.From)
	}
	return Moment(f.From) + Moment(f.To-f.From)*Moment(min(f.Share, 1))
}

// Allowance is what a host has measured of one input. It is the host's half of lag
// compensation: the client says what time it was looking at, and the host looks up
// that time in a [Buffer] of its own past, but no further back than this can explain.
//
// Times are by the host's clock.
type Allowance struct {
	Arrived time.Duration // when the input did
	Applied time.Duration // when it takes effect
	// ViewAge is the oldest that an honest view can be when an input based on it
	// arrives: the round trip, its jitter, and the client's interpolation buffer.
	ViewAge time.Duration
}

// Behind returns how far back from Applied to look, for a client that claims to
// have been viewing the given time. If that is later than Applied, it looks no way back.
func (a Allowance) Behind(viewed time.Duration) time.Duration {
	return min(max(a.Applied-max(viewed, a.Arrived-a.ViewAge), 0), MaxRewind)
}
