package predict

import "time"

const (
	// maxStretch is how much faster or slower than real time a timeline runs
	// to close a small gap. A few percent goes unnoticed.
	maxStretch = 0.05
	// closingTime is how long it plans to take over that, so that it eases in.
	closingTime = 250 * time.Millisecond
	// stretchBound is the largest gap that is closed by stretching.
	stretchBound = 120 * time.Millisecond
	// waitingPace is its pace once it is further ahead than that.
	waitingPace = 0.5
)

// Timeline is the time at which something is drawn. It follows a target that is
// only an estimate, and wobbles, yet it runs evenly and never backward.
//
// A small gap is closed by stretching time. From far behind the timeline jumps, as
// it does after a stop, which leaves no evenness to keep. From far ahead it runs
// at half speed until the gap is closed.
type Timeline struct {
	now     time.Duration
	stretch float64
	stopped bool // by its limit, in the last frame
}

// NewTimeline returns a timeline that stands at start.
func NewTimeline(start time.Duration) *Timeline { return &Timeline{now: start} }

// Now returns where the timeline stands.
func (t *Timeline) Now() time.Duration { return t.now }

// Advance lets a frame's worth of real time pass, but does not go beyond limit.
func (t *Timeline) Advance(frame, limit time.Duration) {
	next := t.now + frame + time.Duration(float64(frame)*t.stretch)
	t.now, t.stopped = max(t.now, min(next, limit)), next > limit
}

// Steer sets the pace for the frames to come, and reports whether it jumped
// instead. It does not jump beyond limit.
func (t *Timeline) Steer(target, limit time.Duration) (jumped bool) {
	switch gap := target - t.now; {
	case (gap > stretchBound || gap > 0 && t.stopped) && limit > t.now:
		t.now, t.stretch = min(target, limit), 0
		return true
	case gap < -stretchBound, gap < 0 && t.stretch == waitingPace-1:
		t.stretch = waitingPace - 1
	default:
		t.stretch = min(max(float64(gap)/float64(closingTime), -maxStretch), maxStretch)
	}
	return false
}
